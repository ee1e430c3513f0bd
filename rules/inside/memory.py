"""Travelling from memory: the lines that the party has walked serve as an incomplete map of the reader's own."""

from collections.abc import Iterable

from rules.basics.characters import Character
from rules.basics.map_graph import Box, MapGraph, ends
from rules.game import Game
from rules.state.atlas import Map
from rules.state.position import MEMORY, NOBODY, Journey

_ANYONE = Character(NOBODY, "", intelligence=10)


def reader_of(game: Game, journey: Journey) -> Character:
    return game.party.character(journey.reader) or _ANYONE


def map_of(game: Game, journey: Journey) -> Map:
    return memory(game, reader_of(game, journey)) if journey.map == MEMORY else game.atlas.map(journey.map)


def memory(game: Game, reader: Character = _ANYONE) -> Map:
    """Of the site that the party knows it is in."""
    known = game.party.position.known
    return Map(MEMORY, "", known.site if known else 0, None, reader.id, reader.intelligence)


def graph_of(game: Game, map_id: int) -> MapGraph:
    if map_id != MEMORY:
        return game.graph(map_id)
    known = game.party.position.known
    if known is None:
        return MapGraph()
    graph = game.progress(known.site).remembered(game.plan(known.site))
    return graph if known.area in graph else graph.adding([Box(known.area)]).alphabetical()


def strike_out(game: Game, site: int, held_maps: Iterable[Map], a: str, b: str) -> Game:
    """From these maps, and from memory."""
    plan, line = game.plan(site), ends(a, b)
    walked = tuple(link for link in game.progress(site).walked if ends(*map(plan.area_of, link)) != line)
    for held_map in held_maps:
        if held_map.id != MEMORY and game.graph(held_map.id).line(a, b):
            game = game.with_graph(held_map.id, game.graph(held_map.id).without_lines([line]))
    return game.with_progress(site, walked=walked)
