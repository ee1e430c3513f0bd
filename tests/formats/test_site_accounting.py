"""Nothing vanishes from a site, a Text Mapper map, a key sheet or a list of speeds, and every form reads alike."""

import json
import re
from itertools import count, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats import read_key, read_site, read_terrain, write_key, write_terrain
from bot.formats.sites.text import reader as site_text
from rules.basics.map_graph import Box, Line, MapGraph
from rules.state.site_plan import Area, SitePlan, Way
from tests.formats import files

quick = settings(max_examples=25)
WORDS = ["zq" + "".join(letters) for letters in product("bcfgjklpv", repeat=3)]

# Each `@` becomes a word that is nowhere else in the file, and each `^` a new hex.
SITE_TEXT = [
    *("gate - @", "- **@** ? hall # @", "hall - @ (way: @, locked)", "hall - @ (secret, @)", "@ (hidden) - gate"),
    *("# @", "#3 @", "<!-- @ -->", "![@](a.png)", "> @", "```@", "\n@\n===", "gate: @ # @", 'hall: "@" #@'),
    *("hall: (aloud) @ # @", "hall - gate (way: @)", "hall - hall (way: @)", "@: @", "gate - @ (hidden @) - hall"),
]
MERMAID = [
    *(
        "A --> @",
        "B -->|@| A",
        "B -. @ .-> @",
        "A -->|@| A",
        "A ~~~|@| B",
        "A[@]",
        'B["@<br>@"]',
        "%% @",
        "A --> B %% @",
    ),
    *('click A "@"', "accTitle: @", "A:::@", "class B @", "style A fill:red %% @", "subgraph @\nend", "C@{ label: @ }"),
    *('subgraph s["@<br>@"]\nD --> E\nend', "subgraph @\nsubgraph @\n@\nend\nend", "s[@] --> A", "A -->|5m, @| B"),
]
TEXT_MAPPER = [
    *('^ forest "@"', "^ @", "^ hill @", "^ hill # @", "0101 @", "# @", '0101-0102 road "@"', "include @.txt", "@"),
    *('@ attributes fill="red"', '^ tower "@ #2" # @', '^ sea link="@"'),
]
SHEET = ["^,@,@,,", "^,Hills,,@,", "0101,@,,,", ",,@,,", "@,,@,,", '^,"Moor, @",,,', "# @", "^,,,,@", "^,,@,@,@"]
SPEEDS = ["@: 1/2", "- **@** 2 # @", "# @", "#@", '"@ #a": 1 #@']


def filled(lines):
    words, hexes = iter(WORDS), count(1010)
    text = re.sub(r"@(?!\{)", lambda _: next(words), "\n".join(lines))
    return re.sub(r"\^", lambda _: str(next(hexes)), text)


def vanished(text, reading, written):
    told = "\n".join((written, *reading.guesses, *reading.warnings, reading.details))
    return [word for word in re.findall(r"zq\w{3}", text) if word not in told]


@pytest.mark.parametrize(
    ("head", "lines", "read", "write"),
    [
        ("gate - hall - well (way: arch)", SITE_TEXT, read_site, site_text.write),
        ("# @\n@\n```mermaid\n%% @\ngraph TD\nA --> B", MERMAID, read_site, site_text.write),
        ("0101 swamp\ninclude a.txt", TEXT_MAPPER, read_key, write_key),
        ("@\nHex,Terrain,Text,Known,Site\n0101,Moor,Cairn,,", SHEET, read_key, write_key),
        ("@\nforest: 1", SPEEDS, read_terrain, write_terrain),
        ("@\n\n| Terrain | Speed | @ |\n|-|-|-|\n| sea | 0 | deep |", ["| @ | 1 | x |"], read_terrain, write_terrain),
    ],
    ids=["site text", "Mermaid", "Text Mapper", "key sheet", "speeds", "sheet of speeds"],
)
@quick
@given(st.data())
def test_every_line_is_saved_or_named(head, lines, read, write, data):
    text = filled([head, *data.draw(st.permutations(lines))[: data.draw(st.integers(1, len(lines)))]])
    reading = read(text.encode())
    assert not vanished(text, reading, write(reading.value))


_ids = st.integers(0, 6)
_frames = st.fixed_dictionaries({side: st.sampled_from([0, 50, 400]) for side in ("x", "y", "width", "height")})
_contents = st.sampled_from(
    [
        {"type": "text", "text": "@\n@"},
        {"type": "text", "text": "@ (secret @)"},
        {"type": "file", "file": "@.md"},
        {"type": "link", "url": "https://@.example"},
        {"type": "group", "label": "@"},
        {"type": "group", "label": "@ (hidden @)\n@"},
    ]
)


@quick
@given(st.lists(st.tuples(_frames, _contents), max_size=6), st.lists(st.tuples(_ids, _ids), max_size=8))
def test_every_card_and_arrow_is_saved_or_named(cards, arrows):
    nodes = [{"id": index, **frame, **content} for index, (frame, content) in enumerate(cards)]
    edges = [{"fromNode": a, "toNode": b, "label": "@"} for a, b in arrows]
    text = filled([json.dumps({"nodes": [*nodes, {"id": 6, "type": "text", "text": "@"}], "edges": edges})])
    reading = read_site(text.encode())
    assert not vanished(text, reading, site_text.write(reading.value))


@quick
@given(st.lists(st.tuples(st.integers(-6, 6), st.integers(-7, 1)), max_size=8))
def test_every_note_of_a_dungeon_is_saved_or_named(squares):
    notes = [{"text": "@", "pos": {"x": x, "y": y}} for x, y in squares]
    text = filled([json.dumps(json.loads(files.DUNGEON) | {"title": "@", "story": "@", "notes": notes})])
    reading = read_site(text.encode())
    assert not vanished(text, reading, site_text.write(reading.value))


def test_a_player_is_told_of_comments_but_not_of_our_own_mark():
    reading = site_text.parse("# Areas and links\n1 - 2 # rats\n# ask Ann", secrets=False)
    assert reading.warnings == ('Comments and headings are not saved: line 2 ("# rats"), line 3 ("# ask Ann").',)


def test_mermaids_syntax_needs_no_remark():
    text = '```mermaid\n%%{init: {\n"theme": "dark"}}%%\ngraph TD\ndirection LR\nA --> B\nstyle A fill:red\n```'
    reading = read_site(text.encode())
    assert (reading.guesses, reading.warnings) == ((), ())


@st.composite
def drawable_plans(draw):
    """With all that each of the three forms can say."""
    others = ["East hall", "Café", "2. Pit", "Ogre's den", "Half-dry well", "地下", "Room #3", "end"]
    names = ["Entrance", *draw(st.lists(st.sampled_from(others), min_size=2, unique=True))]
    pairs = [(draw(st.sampled_from(names[:index])), name) for index, name in enumerate(names) if index]
    lines = [Line(a, b, draw(st.sampled_from([None, 5, 90]))) for a, b in pairs]
    labels = {pair: draw(st.sampled_from(["", "arch", "iron door"])) for pair in pairs}
    return SitePlan.of(
        MapGraph.of((Box(name, name == "Entrance") for name in names), lines),
        [pair for pair in pairs[1:] if draw(st.booleans())],
        [(name, draw(st.sampled_from(["", "2d4 rats; cold", "Dust.\nBones: 3"]))) for name in names],
        areas=[Area("Top", pairs[0][1:])] if draw(st.booleans()) else [],
        ways=[Way(*pair, label, label, draw(st.booleans())) for pair, label in labels.items()],
    )


def arrow_label(plan, line):
    way = plan.way(line.a, line.b)
    return ", ".join(filter(None, (line.minutes and f"{line.minutes}m", way.from_a, way.locked and "locked")))


def as_mermaid(plan):
    ids = {name: f"n{index}" for index, name in enumerate(plan.graph.names)}
    rows = [f'{key}["{name}\n{plan.note(name)}"]'.replace("\n", "<br>") for name, key in ids.items()]
    rows += [f"subgraph {area.name}\n{' & '.join(map(ids.get, area.rooms))}\nend" for area in plan.areas]
    for line in plan.graph.lines:
        arrow = "-.-" if plan.is_secret(line.a, line.b) else "---"
        rows.append(f'{ids[line.a]} {arrow}|"{arrow_label(plan, line)}"| {ids[line.b]}')
    return "\n".join(["graph TD", *rows])


def as_canvas(plan):
    frame = {"y": 0, "width": 10, "height": 10}
    nodes = [
        {
            "id": name,
            "type": "text",
            "text": f"{name}\n{plan.note(name)}",
            "x": 0 if plan.group_of(name) else 99,
            **frame,
        }
        for name in plan.graph.names
    ]
    nodes += [{"id": 0, "type": "group", "label": area.name, "x": 0, **frame} for area in plan.areas]
    edges = [
        {"fromNode": line.a, "toNode": line.b, "label": arrow_label(plan, line)}
        | {"styleAttributes": {"path": "dotted" if plan.is_secret(line.a, line.b) else None}}
        for line in plan.graph.lines
    ]
    return json.dumps({"nodes": nodes, "edges": edges})


@quick
@given(drawable_plans())
def test_a_site_reads_back_the_same_from_every_form(plan):
    for write in (site_text.write, as_mermaid, as_canvas):
        assert read_site(write(plan).encode()).value == plan
