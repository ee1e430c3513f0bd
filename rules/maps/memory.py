"""Travelling from memory: the lines that the party has walked serve as an incomplete map of the reader's own."""

from rules.characters import Character
from rules.game import Game
from rules.maps.atlas import Map
from rules.maps.position import MEMORY, NOBODY, Journey
from rules.maps.sketch import Box, Sketch, ends

_ANYONE = Character(NOBODY, "", intelligence=10)


def reader_of(game: Game, journey: Journey) -> Character:
    return game.party.character(journey.reader) or _ANYONE


def sheet_of(game: Game, journey: Journey) -> Map:
    return memory(game, reader_of(game, journey)) if journey.map == MEMORY else game.atlas.map(journey.map)


def memory(game: Game, reader: Character = _ANYONE) -> Map:
    """Of the site that the party knows it is in."""
    known = game.party.position.known
    return Map(MEMORY, "", known.site if known else 0, None, reader.id, reader.intelligence)


def sketch_of(game: Game, map_id: int) -> Sketch:
    if map_id != MEMORY:
        return game.sketch(map_id)
    known = game.party.position.known
    if known is None:
        return Sketch()
    sketch = game.past(known.site).remembered(game.plan(known.site))
    return sketch if known.area in sketch else sketch.adding([Box(known.area)]).alphabetical()


def strike_out(game: Game, sheet: Map, a: str, b: str) -> Game:
    """From the map in use, and from memory."""
    plan, past = game.plan(sheet.site), game.past(sheet.site)
    walked = tuple(link for link in past.walked if ends(*map(plan.area_of, link)) != ends(a, b))
    game = game.with_past(sheet.site, walked=walked)
    return game if sheet.id == MEMORY else game.with_sketch(sheet.id, game.sketch(sheet.id).without_lines([ends(a, b)]))
