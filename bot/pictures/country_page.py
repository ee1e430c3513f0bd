"""The page of the country: title, hexes, legend, and the places whose names had no room."""

from collections import Counter

from bot.pictures import lettering, symbols
from bot.pictures.country_chart import CountryChart, country_chart
from bot.pictures.country_facts import CountryFacts
from bot.pictures.gm_scene import GmCountryScene
from bot.pictures.hex_frame import hatching, hexagon
from bot.pictures.legend import Entry, legend_rows
from bot.pictures.parchment import LEAST_WIDTH, flourish, inset, parchment, remark, scaled, title
from bot.pictures.svg import Drawing, moved, tag
from rules.basics.hex_grid import distance, name_of
from rules.basics.names import fold

_LONGEST_LIST = 2400  # Room for two lines of names and an unnamed entry in every hex of the GM's picture.
_MOST_BY_NUMBER = 40
_LIST_SIZE = 19
_MOST_IN_A_HEX = 4
_INDENT, _GUTTER = 26, 8
_COLUMN = LEAST_WIDTH / 2
_ENLARGEMENT = 2.5  # Enough pixels to read the smallest hex numbers when the picture is opened.


def country_page(whole: GmCountryScene) -> Drawing:
    facts = CountryFacts(whole)
    if whole.scene.inset:
        return inset(country_chart(facts).drawing)
    blocks = [title(whole.scene.title, LEAST_WIDTH), flourish(LEAST_WIDTH)]
    if facts.cells:
        chart = country_chart(facts)
        blocks.append(chart.drawing)
        blocks += legend_rows(mark_entries(facts, chart), LEAST_WIDTH)
        blocks += legend_rows(terrain_entries(facts), LEAST_WIDTH)
        blocks += _in_columns(place_entries(facts, chart))
    else:
        blocks.append(remark("Nothing is drawn here yet.", room=160))
    return scaled(parchment(blocks, LEAST_WIDTH), _ENLARGEMENT)


def mark_entries(facts: CountryFacts, chart: CountryChart) -> list[Entry]:
    entries = []
    for cell, words, symbol in (
        (facts.asked, "Hex", symbols.highlight(hexagon(facts.layout, 22))),
        (facts.here, "Last known (unsure)" if facts.unsure else "Party", symbols.pin(unsure=facts.unsure)),
        (facts.truly, "True position", symbols.cross()),
    ):
        if cell:
            entries.append((f"{words} {name_of(cell)}{'' if cell in facts.cells else ', off the page'}", (symbol, 34)))
    if chart.has_trail:
        entries.append(("Trail", (symbols.trail([(-11, 0), (0, 0), (11, 0)]), 32)))
    if chart.has_heading:
        entries.append(("Heading", (symbols.arrow([(-18, 0), (8, 0)]), 38)))
    return entries


def terrain_entries(facts: CountryFacts) -> list[Entry]:
    """The commonest first. Terrains that look alike share an entry."""
    entries = []
    for look, _ in Counter(facts.looks.values()).most_common():
        names = {fold(facts.terrain[cell]): facts.terrain[cell] for cell in facts.looks if facts.looks[cell] == look}
        swatch = tag("path", d=hexagon(facts.layout, 34), fill=look.colour, stroke=symbols.FADED) + look.symbol
        entries.append((", ".join(sorted(names.values(), key=len)), (swatch, 36)))
    if facts.impassable:
        swatch = tag("path", d=hexagon(facts.layout, 34), fill="none", stroke=symbols.FADED)
        entries.append(("Impassable", (swatch + hatching(facts.layout, 34), 36)))
    return entries


def place_entries(facts: CountryFacts, chart: CountryChart) -> list[Entry]:
    """Names are whole. An entry with no name has its opening words, in one column."""
    entries = []
    cells = sorted(facts.places.keys() - chart.names.keys())
    if len(cells) > _MOST_BY_NUMBER:  # If the list must stop, let it be at the farthest.
        cells.sort(key=lambda cell: distance(cell, facts.here or cell, facts.layout))
    for cell in cells:
        names = facts.places[cell]
        more = f" and {len(names) - _MOST_IN_A_HEX} more" if len(names) > _MOST_IN_A_HEX else ""
        entries.append((f"{name_of(cell)} {', '.join(names[:_MOST_IN_A_HEX])}{more}", (symbols.place(), _INDENT)))
    for cell, (opening, *others) in sorted(facts.unnamed.items()):
        more = f" (+{len(others)})" if others else ""
        words = lettering.shortened(f"{name_of(cell)}{more} {opening}", _LIST_SIZE, _COLUMN - _INDENT - _GUTTER)
        entries.append((words, (symbols.entry(), _INDENT)))
    return entries


def _in_columns(entries: list[Entry]) -> list[Drawing]:
    """Two to a line, unless one needs more."""
    parts: list[str] = []
    top, beside = 0.0, None
    for done, (words, (symbol, indent)) in enumerate(entries):
        if top > _LONGEST_LIST:
            return [Drawing("".join(parts), LEAST_WIDTH, top), remark(f"More places: {len(entries) - done}", room=24)]
        label = lettering.passage(words, _LIST_SIZE, LEAST_WIDTH - indent)
        narrow = indent + label.width + _GUTTER <= _COLUMN
        x, y = (_COLUMN, beside) if narrow and beside is not None else (0, top)
        parts.append(moved(x + 10, y + _LIST_SIZE * 0.65, tag("g", symbol, transform="scale(0.8)")))
        parts.append(moved(x + indent, y, label.svg))
        top, beside = max(top, y + label.height + 3), y if narrow and not x else None
    return [Drawing("".join(parts), LEAST_WIDTH, top)] if parts else []
