"""Sites from Mermaid and Obsidian Canvas."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import read_site
from bot.formats.reading import Unreadable
from bot.formats.sites.text.reader import parse, write
from tests.formats import files
from tests.formats.strategies import seeded


def flowchart(body):
    return read_site(f"flowchart TD\n{body}".encode())


@pytest.mark.parametrize(
    "link",
    ["---", "-->", " ---> ", " <---> ", "==>", " === ", " o--o ", " --x ", " e1@--> ", " —> ", "\n--> "],
)
def test_every_solid_arrow_is_one_link(link):
    assert write(flowchart(f"A{link}B; B --> A;").value) == "!A - B\n"


@pytest.mark.parametrize("link", ["-.->", " -.- ", " <-..-> ", " -. grate .-> ", " -->|Secret door| "])
def test_dotted_is_secret(link):
    assert flowchart(f"A{link}B").value.secret_links == (("A", "B"),)


@pytest.mark.parametrize(
    "body", ["A -->|Hidden!| B", "A -- (secret) --> B", "A -->|45m, secret| B", 'A --> b["B (secret door)"]']
)
def test_a_label_makes_a_link_secret(body):
    plan = flowchart(body).value
    assert plan.secret_links == (("A", "B"),)
    assert plan.graph.line("A", "B").minutes == (45 if "45m" in body else None)


@pytest.mark.parametrize("link", ["-->|stairs up|", ' --> |"stairs up"| ', " -- stairs up --> ", "== stairs up ==>"])
def test_a_links_label_is_its_way(link):
    assert write(flowchart(f"A{link}B").value) == "!A - B (way: stairs up / stairs down)\n"


@pytest.mark.parametrize(
    ("label", "way"),
    [
        ("iron door", "iron door"),
        ("trap door", "trapdoor"),
        ("locked", "locked"),
        ("Locked iron door", "iron door, locked"),
        ("gate (locked)", "gate, locked"),
        ("gate, locked", "gate, locked"),
        ("North door", "North door / South door"),
        ("southeast arch", "southeast arch / northwest arch"),
        ("NE", "northeast / southwest"),
        ("stairs down", "stairs down / stairs up"),
        ("narrow 5 ft tunnel to B", "narrow tunnel"),
        ("N", "north / south"),
        ("left fork", 'left fork / ""'),
    ],
)
def test_players_read_a_plain_label_from_both_sides(label, way):
    assert write(flowchart(f'A -->|"{label}"| B').value) == f"!A - B (way: {way})\n"


@pytest.mark.parametrize(
    "label",
    [
        "pit trap",
        "S",
        "door (s)",
        "door*",
        "behind the altar",
        "Tür",
        "🔒",
        "door, DC15",
        "2d6 falling",
        "illusory floor",
        "door (ogre listens)",
        "stairs to the hoard",
        "locked from inside",
        "locked, key under mat",
        "a very long and winding passage full of bats",
    ],
)
def test_any_other_label_makes_the_way_secret_and_stays_in_a_note(label):
    reading = flowchart(f'A -->|"{label}"| B')
    plan = reading.value
    assert (plan.secret_links, reading.doubts) == ((("A", "B"),), (("A", "B", label),))
    assert plan.notes == (("A", f"To B: {label}"),)
    assert (plan.way("A", "B").from_a, plan.way("A", "B").from_b) == ("", "")
    assert plan.way("A", "B").locked == ("locked" in label)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("A -->|chute| B -->|rope| A", "A - B (way: chute / rope)"),
        ("A -->|gate, 45m| B -->|locked| A", "A - B (45m) (way: gate, locked)"),
        ("A -->|gate| B; A -->|arch| B", "A - B (way: gate)\nA: To B: arch"),
        ("A -.->|locked grate| B; A --> B", "A ? B (way: grate, locked)"),
        ("A -.->|locked grate| B", "A ? B (way: grate, locked)"),
    ],
)
def test_arrows_between_two_rooms_make_one_way(body, text):
    assert flowchart(body).value == parse(f"!{text}").value


@pytest.mark.parametrize(
    ("body", "text", "warning"),
    [
        ('subgraph "Top; [1]"\nA --> B\nend\nB --> C', "Top: (rooms) A, B\nTop: Top; [1]", ""),
        ("A --> B --> C\nsubgraph Low caves %% remark\nB; C", "Low caves: (rooms) B, C", "%% remark"),
        ('A --> B --> C\nsubgraph x["**Low**"]\nB; C\nend', "Low: (rooms) B, C", ""),
        ("subgraph X\nA --> B\nsubgraph Y\nB --> C\nend\nend", "X: (rooms) A\nY: (rooms) B, C", ""),
        ("subgraph X\nA --> B\nend\nsubgraph Y\nB --> C\nend", "X: (rooms) A, B\nY: (rooms) C", ""),
        ("subgraph x [a]\nA --> B\nend\nB --> C", "a area: (rooms) A, B", ""),
        ("subgraph X\nA --> B --> C\nend", "(about) X", ""),
        ("A --> B --> C\nsubgraph X\nA; C\nend", "X: (rooms) A, C", ""),
    ],
)
def test_subgraphs_are_areas(body, text, warning):
    reading = flowchart(body)
    assert reading.value == parse(f"!A - B - C\n{text}").value
    assert [warning in remark for remark in reading.warnings] == ([True] if warning else [])


def test_rooms_that_do_not_join_their_subgraph_are_left_out():
    reading = flowchart("Z --> A\nsubgraph X\nA --> B -.-> C --> D --> E\nend")
    assert [area.rooms for area in reading.value.joined_up.areas] == [("A", "B")]


_nodes = st.sampled_from("ABCDEFG")
_statements = st.tuples(_nodes, st.sampled_from(["-->", "-.->", "-->|north|", "-->|locked|", "-->|a/b|"]), _nodes).map(
    " ".join
) | st.sampled_from(["subgraph X", "subgraph Y [x]", "subgraph Z [a]", "subgraph G", "subgraph", "end"])


@seeded
@given(st.lists(_statements, max_size=15))
def test_however_subgraphs_are_drawn_the_plan_is_sound(statements):
    plan = flowchart("\n".join(["A --> B", *statements])).value
    assert parse(write(plan)).value == plan


@pytest.mark.parametrize(
    "shape",
    ["[%s]", "(%s)", "((%s))", "(((%s)))", "([%s])", "[[%s]]", "[(%s)]", "{%s}", "{{%s}}", ">%s]", "(-%s-)", "[/%s\\]"],
)
def test_every_shape_gives_its_label(shape):
    plain, quoted = shape % "Old well", shape % '"🕯 Crypt [2]; --> (wet)"'
    assert flowchart(f"a --> b{quoted}:::dark\na{plain}").value.graph.names == (
        "Old well",
        "🕯 Crypt",
    )


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("A & B --> C --> D & E", "A\nB\nA - C - B\nC - D\nC - E"),
        ("вход --> 地下-1 %% remark\n%% A --> B", "вход - 地下-1"),
        ('A@{ shape: hex, label: "Hall" } -->|1h| B["`**Big** #quot;pit#quot;`"]', 'Hall - Big "pit" (1h)'),
        ('A["Hall<br/>3 rats"] ~~~ B', "Hall\nB\nHall: 3 rats"),
        ("classDef x fill:#f9f;\nA --> B\nclass A x\nstyle B color:red\nlinkStyle 0 stroke:red", "A - B"),
        ("subgraph L1 [Level 1]\ndirection LR\nA --> B\nend\nC --> L1", "A - B\nA - C\nLevel 1: (rooms) A, B"),
        ("A e1@--> B\ne1@{ curve: linear }", "A - B"),
        ("a[Cave] --> b[cave] --> c[Cave 2]", "Cave - cave 3 - Cave 2"),
    ],
)
def test_flowcharts(body, text):
    assert flowchart(body).value == parse(f"!{text}").value


def test_a_flowchart_of_rare_shapes():
    reading = read_site((files.CASES / "mermaid-shapes.mmd").read_bytes())
    assert reading.value == parse("!Hall - Well ? C - Pit\nHall: Hall, east").value


@pytest.mark.parametrize("header", ["graph BR", "flowchart >", "graph v", "graph %% map", "flowchart-elk RL;"])
def test_every_direction(header):
    assert write(read_site(f"{header}\nA[Gate] --> B".encode()).value) == "!Gate - B\n"


@pytest.mark.parametrize(
    ("node", "name", "note"),
    [
        ("@{ label: 'Ogre''s den, {east}', shape: hex }", "Ogre's den", "Ogre's den, {east}"),
        ("@{ shape: rect, label: Ogre's den }", "Ogre's den", ""),
        ("@{ 'label': Den, 'shape': 'rect' }", "Den", ""),
        ('@{ icon: "label: no", label: "Den" }', "Den", ""),
        ("@{\n  shape: rect\n  label: Den, east\n}", "Den", "Den, east"),
        ("@{\n  label: |\n    Den\n    Bones.\n  shape: rect\n}", "Den", "Bones."),
        ('[Old]@{ label: "Den" }', "Den", ""),
        ("@{ shape: rect }", "B", ""),
        ("[Den\n  Bones.]", "Den", "Bones."),
        ('["The “Den”"]', "The “Den”", ""),
        ("(-Half-den-)", "Half-den", ""),
        ("[|borders:lt|Den]", "Den", ""),
        ("#2", "B#2", ""),
    ],
)
def test_labels_however_quoted(node, name, note):
    plan = flowchart(f"A --> B{node}").value
    assert (plan.graph.names, plan.note(name)) == (("A", name), note)


@pytest.mark.parametrize("link", ["-.-o", "-.-x", " o-.-o ", " -. gap .-x", " -. gap -.-> ", " x-..-x "])
def test_every_end_of_a_dotted_arrow(link):
    assert flowchart(f"A{link}B").value.secret_links == (("A", "B"),)


def test_an_unclosed_shape_swallows_no_lines():
    with pytest.raises(Unreadable, match="Line 2"):
        flowchart("A[Gate --> B\nB --> C[Crypt]")


@pytest.mark.parametrize(
    ("names", "start"),
    [
        (["Back exit", "Hall", "Entrance"], "Entrance"),
        (["Side entrance", "Cave entrance", "Exit"], "Cave entrance"),
        (["Secret entrance", "Hall", "1. Main entrance"], "1. Main entrance"),
        (["Hidden entrance", "Hall", "Exit"], "Hidden entrance"),
        (["Vault (secret)", "Hall", "Yard"], "Hall"),
        (["Crypt", "Entrance to the crypt", "🚪 Start"], "🚪 Start"),
    ],
)
def test_a_party_starts_at_the_likeliest_entrance(names, start):
    nodes = [{"id": index, "type": "text", "text": name} for index, name in enumerate(names)]
    canvas = {"nodes": nodes, "edges": [{"fromNode": 0, "toNode": 1}, {"fromNode": 1, "toNode": 2}]}
    assert read_site(json.dumps(canvas).encode()).value.first_room == start
    assert flowchart(" --- ".join(f'n{i}["{name}"]' for i, name in enumerate(names))).value.first_room == start


def test_a_flowcharts_first_room_beats_a_doubtful_entrance():
    assert flowchart("T[Title]\nVillage --> C[Cave entrance] --> Exit").value.first_room == "Village"


def test_the_header_may_be_missing():
    assert write(read_site(b"a[Hall] --> b[Crypt]\nb -.-> c").value) == "!Hall - Crypt ? c\n"


def test_a_long_label_is_shortened_and_kept_in_the_note():
    label = "A very long hall " * 5 + "indeed"
    reading = flowchart(f"A[{label}]")
    assert len(reading.value.first_room) <= 60
    assert reading.value.notes[0][1] == label


def test_each_diagram_in_a_document_is_a_choice():
    text = b"# Top\n```mermaid\ngraph TD;A-->B\n```\nWords.\n## Deep\n> ```mermaid\n> graph LR\n> C-->D\n> ```\n"
    assert read_site(text).choices == ("Top (line 3)", "Deep (line 8)")
    assert (write(read_site(text, 1).value), read_site(text, 1).chosen) == ("!C - D\n", 1)
    for choice in (-1, 2):
        with pytest.raises(Unreadable, match="no such choice"):
            read_site(text, choice)


def test_a_broken_diagram_names_its_line_and_hides_no_other():
    text = b"graph TD\nA --> B\nB --> great hall\ngraph TD\nC --> D"
    with pytest.raises(Unreadable, match=r"Line 3.*great hall"):
        read_site(text, 0)
    assert read_site(text).chosen == 1
    assert "Line 3" in read_site(text).warnings[0]


def test_canvas():
    reading = read_site(files.CANVAS.encode())
    assert write(reading.value) == (
        "(about) Level 1\n\n!Entrance - Old well (10m) ? old well 2 (way: door)\n\nEntrance: A rusted grille.\n"
    )
    assert reading.warnings == ('Skipped arrows to a group or to nothing: "Old well" to "Level 1".',)


def test_a_card_is_in_the_smallest_group_round_its_middle():
    def node(name, kind, x, width):
        return {"id": name, "type": kind, "text": name, "label": name, "x": x, "y": 0, "width": width, "height": 50}

    cards = [node(name, "text", 100 * index, 50) for index, name in enumerate("abcde")]
    groups = [node("Keep", "group", 0, 390), node("Cellar", "group", 210, 120), node("Empty", "group", 900, 50)]
    edges = [{"fromNode": a, "toNode": b} for a, b in ("ab", "bc", "cd", "de")]
    plan = read_site(json.dumps({"nodes": groups + cards, "edges": edges}).encode()).value
    assert plan == parse("!a - b - c - d - e\nKeep: (rooms) a, b\nCellar: (rooms) c, d\n(about) Empty").value


def test_a_canvas_may_have_no_edges():
    reading = read_site(b'{"nodes": [{"id": "a", "type": "text", "text": "\\ud800\\u0000"}]}')
    assert reading.value.graph.names == ("Unnamed",)


@pytest.mark.parametrize(
    "style",
    [
        "classDef faint stroke-dasharray: 5 5\nclass e1 faint",
        "class e1 red,faint\nclassDef faint,pale stroke:#999,stroke-dasharray:2",
        "e1@{ animate: true }",
        "e1@{ animation: fast }",
        "linkStyle 1 stroke-dasharray:0.5 3;",
        "linkStyle 5, 1 stroke-width:2px,stroke-dasharray: 4",
        "linkStyle default stroke-dasharray: 3\nlinkStyle 0 stroke-dasharray: 0",
        "style C stroke-dasharray: 5 5",
        "C:::faint\nclassDef faint stroke-dasharray: 5",
    ],
)
def test_dashed_by_any_means_is_secret_beyond_doubt(style):
    reading = flowchart(f"A --> B\nB e1@--> C\n{style}")
    assert (reading.value.secret_links, reading.doubts) == ((("B", "C"),), ())


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Crypt (trapped, DC 13)", "Crypt"),
        ("Crypt: a ghoul", "Crypt"),
        ("Crypt - a ghoul", "Crypt"),
        ("Crypt—a ghoul", "Crypt"),
        ("Crypt. A ghoul waits", "Crypt"),
        ("[ghoul] Crypt", "Crypt"),
        ("Crypt / ghoul", "Crypt"),
        ("4. Crypt, with a ghoul", "4. Crypt"),
        ("Room 4: ghoul", "Room 4"),
        ("St. Agnes' half-flooded crypt; ghoul", "St. Agnes' half-flooded crypt"),
    ],
)
def test_players_know_a_room_or_an_area_by_its_first_phrase(label, name):
    plan = flowchart(f'A --> B["{label}"]').value
    assert (plan.graph.names, plan.note(name)) == (("A", name), label)
    plan = flowchart(f'A --> B --> C\nsubgraph x["{label}"]\nB; C\nend').value
    assert (plan.area_of("B"), plan.note(name)) == (name, label)


@pytest.mark.parametrize(
    ("body", "ways_out"),
    [
        ("A --> B", ("A",)),
        ("A --> B --> Exit", ("Exit",)),
        ("A --> B -.-> Exit", ("A", "Exit")),
        ("Entrance --> B --> Exit", ("Entrance", "Exit")),
    ],
)
def test_a_drawing_always_has_a_way_out_in_plain_sight(body, ways_out):
    assert flowchart(body).value.graph.ways_out == ways_out


def test_a_secret_room_does_not_take_the_name_of_one_in_plain_sight():
    plan = flowchart("A -.-> x[Cell]\nA --> y[Cell]").value
    assert plan.secret_links == (("A", "Cell 2"),)
