"""Ranges and hexes that a spreadsheet turned into dates."""

import re

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*+\.?"
_NAMED_DATE = re.compile(rf"(?:(\d\d?)[-./ ]++{_MONTH}|{_MONTH}[-./ ]++(\d\d?))(?:[-./, ]++(?:\d\d)?\d\d)?")
_NUMERIC_DATE = re.compile(
    r"(?:(\d{4})[-./](\d\d?)[-./](\d\d?)|(\d\d?)[-./](\d\d?)[-./](\d{4}|\d\d))(?:[ t]00?:00(?::00)?)?"
)


def date_as_pair(cell: str) -> tuple[int, int] | None:
    """The two numbers that a spreadsheet took for a date. `11-40` becomes the first of November 1940."""
    if named := _NAMED_DATE.fullmatch(cell):
        return _MONTHS.index(named[2] or named[3]) + 1, int(named[1] or named[4])
    if numeric := _NUMERIC_DATE.fullmatch(cell):
        year, a, b = (int(part) for part in (numeric.group(1, 2, 3) if numeric[1] else numeric.group(6, 4, 5)))
        return (max(a, b), year % 100) if 1900 < year < 2000 and 1 in (a, b) else (a, b)
    return None
