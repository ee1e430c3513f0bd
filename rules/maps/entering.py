"""Coming into a site from the open, by a map."""

from rules.characters import Caller
from rules.game import Game
from rules.maps.arrival import come_to, stray_to, tell_where
from rules.maps.atlas import Map
from rules.maps.goals import EXIT
from rules.maps.position import Spot
from rules.maps.rooms import spot_in, ways_out_of
from rules.names import fold
from rules.refusal import Refusal, Why


def free_to_start_afresh(game: Game) -> bool:
    """In the open, or at a way out of a site that the players drew: no GM need move them."""
    position = game.party.position
    if position.known is None:
        return True
    site, area = game.atlas.site(position.known.site), position.known.area
    if not site.typed or position.unsure:
        return False
    sketches = (game.sketch(sheet.id) for sheet in game.atlas.maps_of(site.id))
    return all(sketch.box(area).way_out for sketch in sketches if area in sketch)


def way_in(game: Game, caller: Caller, sheet: Map, named: tuple[str, ...]) -> str:
    """Where a party that is not yet in the map's site starts. For a player, the map alone decides."""
    typed, sketch = game.atlas.site(sheet.site).typed, game.sketch(sheet.id)
    if not free_to_start_afresh(game) or (not typed and game.party.position.known):
        raise Refusal(Why.MAP_OF_ELSEWHERE, map=sheet.name)
    if typed and len(named) == 1:
        raise Refusal(Why.NAME_THE_START)
    if typed and named[0] in sketch:
        return named[0]
    first_area = game.plan(sheet.site).by_area.first_room
    if caller.is_gm and not typed and first_area in sketch:
        return sketch.box(first_area).name
    ways_out = sketch.ways_out
    if not ways_out:
        raise Refusal(Why.NO_WAY_IN, map=sheet.name)
    if named[0] in ways_out:
        return named[0]
    joined = sketch.distances(named[0])
    return min(ways_out, key=lambda area: (area not in joined, fold(area) != EXIT))


def entrance(game: Game, caller: Caller, site: int, area: str) -> Spot:
    """A way out that the party has used, if it can be. A map that shows a false one lets nobody past a lock."""
    plan, past, left_by = game.plan(site), game.past(site), game.party.position.left_by
    marked = ways_out_of(plan, area)
    if left_by and left_by.site == site and left_by.room in marked:
        return left_by
    rooms = [*filter(past.has_visited, marked), *marked]
    if caller.is_gm or not game.atlas.site(site).by_gm:
        rooms += plan.rooms_in(area)
    return spot_in(game, site, rooms[0]) if rooms else Spot(site, area, "")


def enter(game: Game, spot: Spot) -> Game:
    """The party believes that it is at `spot`. It is not, if it was moved in secret or there is no such room."""
    position, plan = game.party.position, game.plan(spot.site)
    game = tell_where(come_to(game, spot, seen=False))
    if position.true and not position.knows_the_truth:
        return stray_to(game, position.true)
    return game if spot.room in plan.sketch else stray_to(game, spot_in(game, spot.site, plan.first_room))
