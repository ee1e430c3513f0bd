"""The page of the country: title, hexes, legend, and the places whose names had no room."""

from collections import Counter

from bot.pictures import lettering, symbols
from bot.pictures.country_chart import CountryChart, country_chart
from bot.pictures.country_facts import CountryFacts
from bot.pictures.country_scene import CountryScene
from bot.pictures.hex_frame import hexagon
from bot.pictures.legend import Entry, legend_rows
from bot.pictures.parchment import LEAST_WIDTH, flourish, parchment, remark, scaled, title
from bot.pictures.svg import Drawing, tag
from rules.basics.hex_grid import distance, name_of
from rules.basics.names import fold

_MOST_TERRAINS = 12
_MOST_LISTED = 6
_WIDEST_WORDS = 205  # Two entries fit in a row.
_ENLARGEMENT = 2.5  # Enough pixels to read the smallest hex numbers when the picture is opened.


def country_page(scene: CountryScene, truly: str | None = None) -> Drawing:
    facts = CountryFacts(scene, truly)
    blocks = [title(scene.title, LEAST_WIDTH), flourish(LEAST_WIDTH)]
    if facts.cells:
        chart = country_chart(facts)
        blocks.append(chart.drawing)
        blocks += legend_rows(mark_entries(facts, chart), LEAST_WIDTH)
        blocks += _first(terrain_entries(facts), _MOST_TERRAINS, "terrains")
        blocks += _first(place_entries(facts, chart), _MOST_LISTED, "places")
    else:
        blocks.append(remark("Nothing is drawn here yet.", room=160))
    return scaled(parchment(blocks, LEAST_WIDTH), _ENLARGEMENT)


def mark_entries(facts: CountryFacts, chart: CountryChart) -> list[Entry]:
    entries = []
    for cell, words, symbol in (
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
        entries.append((_short(", ".join(sorted(names.values(), key=len))), (swatch, 36)))
    return entries


def place_entries(facts: CountryFacts, chart: CountryChart) -> list[Entry]:
    """The nearest first."""
    cells = sorted(facts.places.keys() - chart.names.keys())
    cells.sort(key=lambda cell: distance(cell, facts.here or cell, facts.layout))
    return [(_short(f"{name_of(cell)} {', '.join(facts.places[cell])}"), (symbols.place(), 26)) for cell in cells]


def _short(words: str) -> str:
    return lettering.shortened(words, 22, _WIDEST_WORDS)


def _first(entries: list[Entry], most: int, what: str) -> list[Drawing]:
    rows = legend_rows(entries[:most], LEAST_WIDTH)
    return [*rows, remark(f"More {what}: {len(entries) - most}", room=24)] if len(entries) > most else rows
