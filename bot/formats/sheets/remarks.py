"""About rows and columns, whatever they hold."""

from collections.abc import Iterable

from bot.ui.citing import about_texts

CSV_FORMAT = "CSV"
TSV_FORMAT = "TSV"
MARKDOWN_FORMAT = "Markdown table"
WORKBOOK_FORMAT = "xlsx workbook"

TRUE_CELL = "yes"
FALSE_CELL = "no"

CELL_TOO_LONG = "One cell or line is far too long. Shorten it."
UNPAIRED_QUOTES = "The quotes do not pair up, so each line was read as one row. Check the cells that have quotes."
MERGED_TOO_LARGE = "The merged cells hold too much text once each row has its copy. Shorten them."
WORKBOOK_EMPTY = "This workbook is empty. Save it again with its cells filled in."
WORKBOOK_TOO_LARGE = "This workbook is too large once unpacked. Save the sheet that you need as CSV."
WORKBOOK_DAMAGED = "This looks like a damaged or locked workbook. Save it again as xlsx or CSV."


def too_large(cells: int, columns: int) -> str:
    return f"This has more than {cells:,} cells or {columns} columns. Copy the part that you need to a new file."


def totals_skipped(texts: Iterable[str]) -> tuple[str, ...]:
    return about_texts("Skipped as totals", texts)


def unheaded_column(number: int) -> str:
    return f"column {number}"


# Labels of choices

EVERY_COLUMN = "every column"


def columns_together(names: Iterable[str]) -> str:
    return " + ".join(names)


def only_column(name: str) -> str:
    return f"only {name}"


def under_title(title: str, label: str) -> str:
    return f"{title[:50]}: {label}" if title else label
