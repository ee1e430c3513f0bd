"""What the party is offered. It all follows from its past and its maps, never from what lies beyond a way."""

from typing import Literal

from rules.country.land import places_in
from rules.game import Game
from rules.maps.atlas import Map
from rules.maps.memory import memory, sketch_of
from rules.maps.past import OpenWay
from rules.maps.plan import Plan
from rules.maps.position import Spot
from rules.maps.rooms import spot_in
from rules.maps.sketch import Sketch
from rules.names import counting_order, fold
from rules.view import Astray, InRoom, Outside, WayView


def exploring_prompt(game: Game) -> InRoom | Astray | Outside | None:
    position = game.party.position
    here = position.known
    if here is None:
        return Outside() if position.left_by or game.party.country else None
    if not game.past(here.site).opened:
        return None
    return Astray() if position.unsure or here.room not in game.plan(here.site).sketch else in_room(game, here)


def way_in(game: Game) -> Spot | None:
    """Where a party in the open may enter: the way out that it has just taken, or a known place's site."""
    party = game.party
    if party.position.known or (party.country and party.lost):
        return None
    if party.position.left_by or party.country is None:
        return party.position.left_by
    sites = (game.atlas.site_called(place.site) for place in places_in(game, party.country.hex) if place.site)
    site = next(filter(None, sites), None)
    return first_way_out(game, site.id) if site else None


def first_way_out(game: Game, site: int) -> Spot:
    plan = game.plan(site)
    return spot_in(game, site, next((box.name for box in plan.sketch.boxes if box.way_out), plan.first_room))


def in_room(game: Game, here: Spot) -> InRoom:
    plan, past, sketches = game.plan(here.site), game.past(here.site), maps_to_hand(game, here)
    name = plan.public_name(here.room)
    ways = [way_view(plan, way) for way in past.ways if plan.area_of(way.room) == here.area]
    rooms = (plan.public_name(room) for room in plan.rooms_in(here.area) if past.has_visited(room))
    areas = {fold(area): area for _, sketch in reversed(sketches) for area in sketch.neighbours(here.area)}
    ways_out = _ways_out(sketches)
    leads_out = any(not ways_out.isdisjoint(sketch.in_reach(here.area)) for _, sketch in sketches)
    way_out: Literal["here", "known"] | None = "known" if leads_out else None
    return InRoom(
        room=name,
        area=here.area,
        ways=(*(way for way in ways if way.room == name), *(way for way in ways if way.room != name)),
        rooms=tuple(sorted((room for room in rooms if room != name), key=counting_order)),
        areas=tuple(sorted(areas.values(), key=counting_order)),
        can_go_back=game.party.position.back is not None,
        way_out="here" if plan.sketch.box(here.room).way_out else way_out,
    )


def way_view(plan: Plan, way: OpenWay) -> WayView:
    return WayView(way.number, way.label, plan.public_name(way.room))


def maps_to_hand(game: Game, here: Spot) -> list[tuple[Map, Sketch]]:
    """Those that show this area, likeliest first, and last of all memory."""

    def likelihood(sheet: Map) -> tuple[bool, bool]:
        return sheet.id == game.party.last_map, sheet.grows

    sheets = [*sorted(game.atlas.maps_of(here.site), key=likelihood, reverse=True), memory(game)]
    sketches = ((sheet, sketch_of(game, sheet.id)) for sheet in sheets)
    return [(sheet, sketch) for sheet, sketch in sketches if here.area in sketch]


def nearest_way_out(sketches: list[tuple[Map, Sketch]], here: Spot) -> tuple[Map, str] | None:
    """The area of one that any of them shows, and the likeliest map with a route to it."""
    known = _ways_out(sketches)
    for sheet, sketch in sketches:
        for area in sketch.distances(here.area):
            if fold(area) in known:
                return sheet, area
    return None


def _ways_out(sketches: list[tuple[Map, Sketch]]) -> set[str]:
    return {fold(area) for _, sketch in sketches for area in sketch.ways_out}
