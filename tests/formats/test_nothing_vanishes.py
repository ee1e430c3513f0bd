"""Every line of a table or key is saved, or offered as another choice, or named in a remark."""

import re
from contextlib import suppress
from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from bot.formats import read_key, read_table, read_tables
from bot.formats.check import check
from bot.formats.reading import Unreadable
from tests.formats import files
from tests.formats.strategies import seeded

# Each @ becomes a word that is used nowhere else.
ANYWHERE = [
    "",
    "# @",
    "### @",
    "#@",
    "@\n=====",
    "**@**",
    "@ is said of this place.",
    "> @",
    "- @\n- @\n  - @",
    "<!-- @ -->",
    "![@](a.png)",
    "---",
    "```\n@\n```",
    "\n| Name | Age |\n|---|---|\n| @ | old |\n| @ | new |\n",
    "\n```mermaid\ngraph TD\n@ --> @\n```\n",
]
TABLES = [
    "1 @\n2 @\n3 @",
    "1-2: @\n@\n3-4: @",
    "1. @\n   1. @\n   2. @\n2. @",
    "1\n@\n2\n@",
    "\n| d4 | Result |\n|---|---|\n| 1-2 | @ |\n| soon | @ |\n| 3-4 | @ |\n| | @ |\n",
    "\n| d4 | Result |\n|---|---|\n| one | @ |\n| two | @ |\n",
    "\n+--+--+\n|d2|Result|\n+==+==+\n|1|@|\n| |@|\n+--+--+\n|2|@|\n+--+--+\n",
    "<table>\n<caption>@</caption>\n<tr><td>1</td><td>@</td></tr>\n@\n<tr><td>2</td><td>@</td></tr>\n</table>",
]
KEYS = [
    "0101 @\n0102: @\n@",
    "## 0201 @\n@\n\n@\n## 0202 @",
    "0301-0304 @",
    "0401",
    "\n| Hex | Place |\n|---|---|\n| 0501 | @ |\n| far | @ |\n",
]


def documents(pieces):
    def fill(front, chosen):
        serial = count(100)
        text = "\n".join([*front, *chosen])
        return re.sub(
            "@", lambda _: "zq" + str(next(serial)).translate(str.maketrans("0123456789", "abcdefghij")), text
        )

    piece = st.sampled_from(pieces) | st.sampled_from(ANYWHERE)
    return st.builds(fill, st.sampled_from([[], ["---\ntags: @\n---"]]), st.lists(piece, min_size=1, max_size=8))


def missing(text, readings):
    told = "".join(map(repr, readings)).lower()
    return [word for word in re.findall(r"zq\w+", text) if word not in told]


def every_choice(read, text):
    """A choice that is refused says why when it is tried, so a file that has one is left out."""
    first = read(text.encode())
    return [first, *(read(text.encode(), index) for index in range(len(first.choices)))]


@seeded
@given(documents(TABLES))
def test_no_line_of_a_file_of_tables_vanishes(text):
    with suppress(Unreadable):
        readings = every_choice(read_table, text)
        assert not missing(text, readings)
        assert not missing(text, [read_tables(text.encode())])


@seeded
@given(documents(KEYS))
def test_no_line_of_a_key_vanishes(text):
    with suppress(Unreadable):
        assert not missing(text, every_choice(read_key, text))


def test_a_table_that_cannot_be_read_is_named():
    text = (files.CASES / "table-vanishes.md").read_text().replace("$2-4$", "often").replace("$5-6$", "seldom")
    reading = read_table(text.encode())
    assert [row.text for row in reading.value.rows] == ["calm", "cross"]
    assert reading.warnings[0].startswith('Skipped the table "Moor", which could not be read')


def test_a_sheet_that_cannot_be_read_is_named():
    beasts, notes = [["d2", "Beast"], [1, "rat"], [2, "bat"]], [["Bring snacks"]]
    reading = read_table(files.xlsx({"Beasts": files.sheet(beasts), "Notes": files.sheet(notes)}))
    assert reading.warnings == (
        'Skipped the table "Notes", which could not be read as this kind of prep: row 1 ("Bring snacks").',
    )


def test_a_remark_too_long_for_a_preview_is_also_given_in_full():
    text = files.TABLE_MARKDOWN + "".join(f"\nThought number {n}.\n" for n in range(9))
    reading = read_table(text.encode())
    assert reading.guesses[0].endswith('("Thought number 4.") and 4 more.')
    assert 'line 23 ("Thought number 8.")' in reading.details
    assert "Thought number 8" in check(text.encode(), None).remarks[-1]
    assert not read_table(files.TABLE_MARKDOWN.encode()).details
