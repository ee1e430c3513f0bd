"""A table or key reads the same, in whichever form it is written."""

import csv
import html
import io
import json
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats import read_key, read_table
from rules.state.hex_key import KeyEntry
from rules.state.tables import Row, Table
from tests.formats import files

WORDS = ["rats", "Old", "mill,", "2d6", "café", "龍", "&", "it's", "(asleep)", "d4+1", "and", "30", "feet;", 'a "hag"']
phrases = st.builds(
    lambda first, rest: " ".join([first, *rest]),
    st.sampled_from(WORDS[:3]),
    st.lists(st.sampled_from(WORDS), max_size=5),
)
quick = settings(max_examples=25)


@st.composite
def tables(draw):
    widths = draw(st.lists(st.integers(1, 7), min_size=2, max_size=8))
    rows = (Row(high - width + 1, high, draw(phrases)) for width, high in zip(widths, accumulate(widths), strict=True))
    return Table(f"d{sum(widths)}", tuple(rows))


hexes = st.builds("{:02}{:02}".format, st.integers(1, 40), st.integers(1, 40))
keys = st.dictionaries(hexes, phrases, min_size=2, max_size=8).map(lambda key: sorted(key.items()))


def delimited(separator):
    def write(rows):
        out = io.StringIO()
        csv.writer(out, delimiter=separator).writerows(rows)
        return out.getvalue()

    return write


def barred(rows):
    header, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    return f"{header}|---|---|\n{''.join(body)}"


def drawn(rows):
    """Each word of the second column is on a line of its own."""
    border = "+----+----+\n"
    cells = ([f"| {'' if n else first} | {word} |\n" for n, word in enumerate(text.split())] for first, text in rows)
    return border + "".join("".join(lines) + border for lines in cells)


def in_html(rows):
    body = ("".join(f"<td>{html.escape(cell)}</td>\n" for cell in row) for row in rows)
    return "<table>\n" + "".join(f"<tr>\n{cells}</tr>\n" for cells in body) + "</table>"


def typed(pattern):
    return lambda rows: "".join(pattern.format(*row) for row in rows[1:])


GRIDS = {
    "csv": delimited(","),
    "semicolons": delimited(";"),
    "tsv": delimited("\t"),
    "xlsx": lambda rows: files.xlsx({"Sheet1": files.sheet(rows)}),
    "bars": barred,
    "grid": drawn,
    "html": in_html,
    "colons": typed("{}: {}\n"),
    "spaces": typed("{} {}\n"),
    "bullets": typed("- **{}** {}\n"),
}
TABLE_FORMS = GRIDS | {"list": typed("{}. {}\n\n"), "quotation": typed("> {}) {}\n"), "pasted": typed("{}\n{}\n")}
KEY_FORMS = GRIDS | {"headings": typed("## {}\n\n{}\n\n"), "underlined": typed("{}\n====\n{}\n\n")}


def as_bytes(written):
    return written if isinstance(written, bytes) else written.encode()


@pytest.mark.parametrize("form", TABLE_FORMS)
@quick
@given(tables())
def test_a_table(form, table):
    rolls = (str(row.low) if row.low == row.high else f"{row.low}-{row.high}" for row in table.rows)
    rows = [(table.die, "Result"), *zip(rolls, (row.text for row in table.rows), strict=True)]
    assert read_table(as_bytes(TABLE_FORMS[form](rows))).value == table


@quick
@given(tables())
def test_a_table_from_foundry(table):
    results = [{"range": [row.low, row.high], "text": html.escape(row.text)} for row in table.rows]
    assert read_table(json.dumps({"name": "Fen", "formula": table.die, "results": results}).encode()).value == table


@pytest.mark.parametrize("form", KEY_FORMS)
@quick
@given(keys)
def test_a_key(form, key):
    written = KEY_FORMS[form]([("Hex", "Description"), *key])
    assert read_key(as_bytes(written)).value == tuple(KeyEntry(place, text) for place, text in key)
