"""About random tables."""

from collections.abc import Iterable, Sequence

from bot.ui.citing import Excerpts, about, about_lines, about_rows, about_texts, at_row, cited, excerpt

NO_RESULTS = "This table has no results. Write one on each line, as in: 1-2 goblins"


def too_many_rows(limit: int) -> str:
    return f"This table has more than {limit:,} rows, the most allowed. Shorten it."


def too_large_to_roll(where: str, notation: str, dice: int, sides: int) -> str:
    return f"{where}: {cited(notation)} is too large to roll. Use at most {dice} dice of {sides:,} sides."


# Every table of a file

UNTITLED_TABLE = "Table"


def in_table(name: str, remark: str) -> str:
    return f"{cited(name)}: {remark}"


def tables_left_out(names: Iterable[str], limit: int) -> tuple[str, ...]:
    return about_texts(f"Left out, as the file has over {limit} tables, too much text or too many faults", names)


# The rolls

ONE_ROW = "There is only one row, so it is always the result."
OWN_CHANCES = "Each row gives its own chance."


def chances_scaled(percent: int) -> str:
    return f"The chances add up to {percent}%, so they were scaled to fill the die. Make them 100% to keep them."


def equally_likely(rows: int) -> str:
    return f"The {rows} rows have no numbers, so they are equally likely."


def roll_like_a_date(where: str, roll: int) -> str:
    return (
        f"{where}: the roll {roll} looks like a range that a spreadsheet turned into a date. "
        "Format the column as text, and type the range again."
    )


def backwards_range(where: str, low: int, high: int) -> str:
    return f"{where}: the range {low}-{high} runs backwards. Turn it round."


def dates_restored(ranges: Sequence[str]) -> tuple[str, ...]:
    return about("Ranges that a spreadsheet had turned into dates were restored", ranges)


def gaps(rolls: Sequence[str]) -> tuple[str, ...]:
    return about("Gaps, with no result for a roll of", rolls)


def overlaps(rolls: Sequence[str]) -> tuple[str, ...]:
    return about("Overlaps, with a row picked at random for a roll of", rolls)


def never_rolled(die: str, rolls: Sequence[str]) -> tuple[str, ...]:
    return about(f"Out of reach, as {die} never rolls", rolls)


# The die

_RESTATE = 'To change it, put a line such as "die: 2d6" above the rows.'


def not_a_die(text: str, dice: int, sides: int) -> str:
    return (
        f"{cited(text)} is not a die that can be rolled. Write it like d20, 2d6 or d66, "
        f"with at most {dice} dice of {sides:,} sides."
    )


def too_many_totals(die: str) -> str:
    return f"{cited(die)} has too many totals for a table. Use a smaller die."


def rolls_too_far_apart(low: int, high: int, sides: int) -> str:
    return (
        f"The rolls run from {low} to {high}, but a die has at most {sides:,} sides. Check the highest and the lowest."
    )


def die_does_not_match_rows(die: str, rows: int) -> str:
    return f"{cited(die)} does not have {rows} totals, one for each row. Number the rows."


def die_from_zero(die: str) -> str:
    return f"The rolls count from 0, so the die is {die}."


def obvious_die(die: str) -> str:
    return f"The die is {die}."


def inferred_die(die: str, low: int, high: int) -> str:
    return f"The die is {die}, going by rolls from {low} to {high}. {_RESTATE}"


def inferred_die_despite_hint(die: str, low: int, high: int, hinted: str) -> str:
    return f"The die is {die}, going by rolls from {low} to {high}, which {hinted} does not fit. {_RESTATE}"


# Typed text

TEXT_FORMAT = "table text"
UNTITLED_LIST = "List"
_ADDED_ABOVE = "Added to the row above, having no roll"


def title_read(title: str) -> str:
    return f"Its title is {cited(title)}."


def titles_skipped(titles: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Skipped as titles", titles)


def lines_added_above(lines: Excerpts) -> tuple[str, ...]:
    return about_lines(_ADDED_ABOVE, lines)


def lines_skipped(lines: Excerpts) -> tuple[str, ...]:
    return about_lines("Skipped, lacking a roll or a result", lines)


# Sheets


def chances_taken_from(column: str) -> str:
    return f"The {cited(column)} column gives the chances."


def rows_without_chance(rows: Excerpts) -> tuple[str, ...]:
    return about_rows("Skipped, having no chance", rows)


def rows_without_result(rows: Excerpts) -> tuple[str, ...]:
    return about_rows("Skipped, having no result", rows)


def rows_in_no_table(rows: Excerpts) -> tuple[str, ...]:
    return about_rows("Skipped, having no roll in any table", rows)


def columns_skipped(columns: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Columns skipped, having no rolls to their left", columns)


def rolls_taken_from(column: str) -> str:
    return f"The rolls are taken from {cited(column)}."


def read_as_headings(number: int, text: str) -> str:
    return f"{at_row(number, text)} was read as the headings, and the results start below it."


def rows_skipped_above(rows: Excerpts) -> tuple[str, ...]:
    return about_rows("Skipped above the table", rows)


def rows_added_above(rows: Excerpts) -> tuple[str, ...]:
    return about_rows(_ADDED_ABOVE, rows)


def rows_skipped(rows: Excerpts) -> tuple[str, ...]:
    return about_rows("Skipped, as the roll is not a number or a range", rows)


# Foundry

FOUNDRY_FORMAT = "Foundry RollTable"
RANGES_FROM_WEIGHTS = "Every result has the range 1-1, so their weights give the chances."


def too_many_together(where: str, limit: int) -> str:
    return f"{where}: over {limit} results share a roll. Give them ranges of their own."


def drawn_together(rolls: Sequence[str]) -> tuple[str, ...]:
    return about("Several results are drawn together, as in Foundry, on a roll of", rolls)


def unnamed_table(number: int) -> str:
    return f"Table {number}"


def at_result(number: int, text: str) -> str:
    return f"Result {number} ({excerpt(text)})"


def foundry_document(uuid: str) -> str:
    return f"Foundry document {uuid}"


def results_with_only_an_id(rolls: Iterable[str]) -> tuple[str, ...]:
    return about("The export has only a document's id, so type its name in", [f"roll {roll}" for roll in rolls])


def blank_results_skipped(rolls: Iterable[str]) -> tuple[str, ...]:
    return about("Skipped, having no text", [f"roll {roll}" for roll in rolls])
