"""Travelling from memory: the lines that the party has walked serve as an incomplete map of the reader's own."""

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


def strike_out(game: Game, held_map: Map, a: str, b: str) -> Game:
    """From the map in use, and from memory."""
    plan, progress = game.plan(held_map.site), game.progress(held_map.site)
    walked = tuple(link for link in progress.walked if ends(*map(plan.area_of, link)) != ends(a, b))
    game = game.with_progress(held_map.site, walked=walked)
    return (
        game
        if held_map.id == MEMORY
        else game.with_graph(held_map.id, game.graph(held_map.id).without_lines([ends(a, b)]))
    )
