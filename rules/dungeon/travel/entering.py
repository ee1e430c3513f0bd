"""Coming into a site from the open, by a map."""

from rules.basics.characters import Caller
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why
from rules.country.land import hex_of_site
from rules.dungeon.maps.own_maps import free_to_start_afresh
from rules.dungeon.travel.routes import EXIT
from rules.game import Game
from rules.inside.arrival import come_to, stray_to, tell_where
from rules.inside.rooms import spot_in, ways_out_of
from rules.state.atlas import Map
from rules.state.position import Spot


def way_in(game: Game, caller: Caller, held_map: Map, named: tuple[str, ...]) -> str:
    """Where a party that is not yet in the map's site starts. For a player, the map alone decides."""
    typed, graph = game.atlas.site(held_map.site).typed, game.graph(held_map.id)
    if not free_to_start_afresh(game) or (not typed and game.party.position.known):
        raise Refusal(Why.MAP_OF_ELSEWHERE, map=held_map.name)
    if (country := game.party.country) and not caller.is_gm:
        place = hex_of_site(game, held_map.site)
        if place and (game.party.lost or place != country.hex):
            raise Refusal(Why.FAR_FROM_THE_SITE, map=held_map.name, hex=place)
    if typed and len(named) == 1:
        raise Refusal(Why.NAME_THE_START)
    if typed and named[0] in graph:
        return named[0]
    first_area = game.plan(held_map.site).by_area.first_room
    if caller.is_gm and not typed and first_area in graph:
        return graph.box(first_area).name
    ways_out = graph.ways_out
    if not ways_out:
        raise Refusal(Why.NO_WAY_IN, map=held_map.name)
    if named[0] in ways_out:
        return named[0]
    joined = graph.distances(named[0])
    return min(ways_out, key=lambda area: (area not in joined, fold(area) != EXIT))


def entrance(game: Game, caller: Caller, site: int, area: str) -> Spot:
    """A way out that the party has used, if it can be. A map that shows a false one lets nobody past a lock."""
    plan, progress, left_by = game.plan(site), game.progress(site), game.party.position.left_by
    marked = ways_out_of(plan, area)
    if left_by and left_by.site == site and left_by.room in marked:
        return left_by
    rooms = [*filter(progress.has_visited, marked), *marked]
    if caller.is_gm or not game.atlas.site(site).by_gm:
        rooms += plan.rooms_in(area)
    return spot_in(game, site, rooms[0]) if rooms else Spot(site, area, "")


def enter(game: Game, spot: Spot, *, stays: bool = True) -> Game:
    """The party believes that it is at `spot`. It is not, if it was moved in secret or there is no such room.

    One that goes straight on does not look about, which would tell it whether the room is real.
    """
    position, plan = game.party.position, game.plan(spot.site)
    game = tell_where(come_to(game, spot, seen=False), look=stays)
    if position.true and not position.knows_the_truth:
        return stray_to(game, position.true)
    return game if spot.room in plan.graph else stray_to(game, spot_in(game, spot.site, plan.first_room))
