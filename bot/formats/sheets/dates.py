"""Ranges and hexes that a spreadsheet turned into dates."""

import re

from rules.basics.names import fold

# English, German, French, Spanish, Italian, Portuguese, Dutch, Swedish, Polish and Russian, where they differ.
_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari styczeń января январь",
    "february februar février febrero febbraio fevereiro februari luty февраля февраль",
    "march märz mrz mars marzo março maart mrt marzec марта",
    "april avril abril aprile kwiecień апреля апрель",
    "may mai mayo maggio maio mei maj мая май",
    "june juni juin junio giugno junho czerwiec июня июнь",
    "july juli juillet julio luglio julho lipiec июля июль",
    "august août agosto augustus augusti sierpień августа",
    "september septembre septiembre settembre setembro wrzesień сентября сентябрь",
    "october oktober octobre octubre ottobre outubro październik октября октябрь",
    "november novembre noviembre novembro listopad ноября ноябрь",
    "december dezember décembre diciembre dicembre dezembro grudzień декабря декабрь",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_NAMES, 1)
    for name in fold(names).split()
    for length in (3, 4, 5, len(name))
}
_MONTH = r"([^\W\d]{3,12}+)\.?"
_NAMED_DATE = re.compile(rf"(?:(\d\d?)[-./ ]++(?:de )?{_MONTH}|{_MONTH}[-./ ]++(\d\d?))(?:[-./, ]++(?:\d\d)?\d\d)?")
_NUMERIC_DATE = re.compile(
    r"(?:(\d{4})[-./](\d\d?)[-./](\d\d?)|(\d\d?)[-./](\d\d?)[-./](\d{4}|\d\d))(?:[ t]00?:00(?::00)?)?"
)
_EAST_ASIAN_DATE = re.compile(r"(?:\d{4}年)?(\d\d?)月(\d\d?)日")


def date_as_pair(cell: str) -> tuple[int, int] | None:
    """The two numbers that a spreadsheet took for a date. `11-40` becomes the first of November 1940."""
    if (named := _NAMED_DATE.fullmatch(cell)) and (month := _MONTHS.get(named[2] or named[3])):
        return month, int(named[1] or named[4])
    if numeric := _NUMERIC_DATE.fullmatch(cell):
        year, a, b = (int(part) for part in (numeric.group(1, 2, 3) if numeric[1] else numeric.group(6, 4, 5)))
        return (max(a, b), year % 100) if 1900 < year < 2000 and 1 in (a, b) else (a, b)
    eastern = _EAST_ASIAN_DATE.fullmatch(cell)
    return (int(eastern[1]), int(eastern[2])) if eastern else None
