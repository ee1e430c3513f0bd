"""Every example of prep in the help and the manual is pasted into the real text box."""

import re
from dataclasses import replace

import pytest
from discord import AppCommandOptionType as Kind
from markdown_it import MarkdownIt

from bot.host.demo.typed import Grammar, Line
from bot.ui.help import TOPICS, help_text
from tests.test_docs import MANUAL

TEXTS = {f"help {topic}": help_text(topic) for topic in TOPICS}
TEXTS |= {page.name: page.read_text(encoding="utf-8") for page in MANUAL if page.name != "architecture.md"}
BOXES = {
    "site": ("prep site", {"name": "Example"}),
    "table": ("prep table", {"kind": "threat"}),
    "key": ("prep key", {}),
    "terrain": ("prep terrain", {}),
}
# A block that is none of these is taken for a site, so a new one cannot go unread.
KINDS = {
    "reply": r"\A┃|\d = \d+",
    "ways": r"\A!?\d-\d-",
    "key": r"\A\d{4}\b",
    "table": r"\A(?:die:|\d+-\d+)",
    "terrain": r"\A\w+: \d+/\d+",
}
KEY = "".join(f"## {number}. Cell\nDamp walls, and nothing else.\n" for number in range(1, 10))


def blocks():
    for where, text in TEXTS.items():
        for block in MarkdownIt().parse(text):
            if block.type == "fence" and block.info in {"", "markdown"}:
                kind = next((kind for kind, sign in KINDS.items() if re.search(sign, block.content)), "site")
                if kind != "reply":
                    yield pytest.param(kind, block.content, id=f"{where}:{block.map[0] + 1}")


def first_column(heading):
    """The code in the first column of the table under that heading of the page on formats."""
    section = re.search(rf"^#+ {heading}\n(.*?)^#+ ", TEXTS["prep-formats.md"], re.MULTILINE | re.DOTALL)
    found = re.findall(r"^\| `([^`]+)` \|", section[1], re.MULTILINE)
    assert found, heading
    return found


async def paste(gm, kind, text):
    if kind == "ways":
        box = await gm.tap(await gm("prep site", name="Key", file=("key.md", KEY.encode())), "Ways")
    else:
        command, options = BOXES[kind]
        box = await gm(command, **options)
    said = await gm.type(box, text)
    return await gm.tap(said, "Save") if "Save" in said.labels else said


def require_taken(said, text):
    assert "Fix the text" not in said.labels, (text, said.private)
    assert not re.search(r"Warning: (?!Comments)|quote it", said.private), (text, said.private)


@pytest.mark.parametrize(("kind", "text"), list(blocks()))
async def test_each_block_is_saved(table, kind, text):
    require_taken(await paste(table.gm, kind, text), text)
    assert (await table.game()).paths()


@pytest.mark.parametrize("kind", BOXES)
async def test_the_example_in_each_empty_box_is_saved(table, kind):
    command, options = BOXES[kind]
    text = (await table.gm(command, **options)).result.modal["components"][0]["component"]["placeholder"]
    require_taken(await paste(table.gm, kind, text), text)


async def test_each_example_of_ways_is_taken(table):
    in_prose = re.findall(r"`(!?\d[-?]\d[^`]*\?[^`]*)`", "\n".join(TEXTS.values()))
    assert in_prose
    for text in (*in_prose, *first_column("The ways box")):
        require_taken(await paste(table.gm, "ways", text), text)


async def test_each_line_of_site_text_is_taken(table):
    for line in (*first_column("Site text"), *first_column("Areas, ways and what players read")):
        text = f"gate - a - c\n{line}" if line == "a = b" else f"gate - a\ngate - b\n{line}"
        require_taken(await paste(table.gm, "site", text), text)


async def test_each_form_of_dice_is_rolled(table):
    rows = re.findall(r"^\| (?:Usual|Other languages) \|.*", TEXTS["prep-formats.md"], re.MULTILINE)
    assert rows
    await table.gm("party start")
    for dice in re.findall("`([^`]+)`", "".join(rows)):
        assert " = " in (await table.gm("gm roll", dice=dice)).refusal, dice


async def test_each_form_of_speed_is_saved(table):
    forms = re.findall("`([^`]+)`", re.search(r"(?ms)^A speed is.*?\n\n", TEXTS["prep-formats.md"])[0])
    for text in (f"hills: {form}" for form in forms):
        require_taken(await paste(table.gm, "terrain", text), text)


async def test_each_command_is_one_that_discord_would_send(table):
    named = {Kind.user: {}, Kind.channel: {}}
    grammar = Grammar(await table.env.bot.tree.fetch_commands(), named)
    prose = "\n".join(text for where, text in TEXTS.items() if where != "commands.md")  # That page has only usages.
    for typed in re.findall(r"`(/(?:help|party|pc|reach|map|gm|prep) [^`]+)`", prose):
        line = grammar.split(typed)
        given = {name: text for name, text in line.texts.items() if text}
        options = {name: line.command.options[name] for name in given}
        if not any(option.type in {*named, Kind.attachment} for option in options.values()):
            grammar.values(Line(replace(line.command, options=options), given), None)
