"""The GM moves the party by hand."""

from rules.basics.names import find
from rules.basics.refusal import Refusal, Why
from rules.events.secret import TrulyPlaced
from rules.game import Game
from rules.inside.arrival import come_to, gm_text, stray_to, tell_where
from rules.inside.rooms import path_to, spot_in
from rules.play.ending import clear_the_way, clear_the_way_to
from rules.state.atlas import Site
from rules.state.position import Spot
from rules.state.site_plan import SitePlan

_SITES_SEARCHED = 8


def choose_site(game: Game, name: str | None) -> Site:
    """The one named, else the one that the party is in, else the only one."""
    atlas, spot = game.atlas, game.party.position.true
    if name is not None or not atlas.sites:
        return atlas.find_site(name or "")
    if spot:
        return atlas.site(spot.site)
    if len(atlas.sites) > 1:
        raise Refusal(Why.NAME_A_SITE, option="site", candidates=tuple(site.name for site in atlas.sites))
    return atlas.sites[0]


def find_place(plan: SitePlan, typed: str) -> str:
    """The true name of a room or an area, from that or from its public name."""
    names = {plan.known_as(place) or place: place for place in plan.places} | {place: place for place in plan.places}
    return names[find(typed, names, "area")]


def place(game: Game, area: str | None, site_name: str | None, *, announce: bool = True) -> Game:
    if area is None and site_name is None:
        game = game.note(TrulyPlaced(None, None, "", announce))
        return tell_where(come_to(clear_the_way(game), None)) if announce else stray_to(game, None)
    site = (_only_site_with(game, area) if area and not site_name else None) or choose_site(game, site_name)
    spot = _spot_for(game, site.id, area)
    game = _step_to(clear_the_way_to(game, site.id), spot) if announce else stray_to(game, spot)
    game = game.note(TrulyPlaced(site.name, spot_in(game, site.id, spot.room).in_full, gm_text(game, spot), announce))
    return tell_where(game) if announce else game


def _only_site_with(game: Game, place: str) -> Site | None:
    """For a party in the open, with few enough sites to look through."""
    if game.party.position.true or len(game.atlas.sites) > _SITES_SEARCHED:
        return None
    sites = [site for site in game.atlas.sites if game.plan(site.id).has_name(place)]
    return sites[0] if len(sites) == 1 else None


def _spot_for(game: Game, site: int, typed: str | None) -> Spot:
    """For an area, the room where the party would walk into it, else its first."""
    plan, known = game.plan(site), game.party.position.known
    name = plan.first_room if typed is None else find_place(plan, typed)
    if name in plan.graph:
        return spot_in(game, site, name)
    rooms = plan.rooms_in(plan.public_name(name))
    path = path_to(game, known, rooms) if known and known.site == site else ()
    return spot_in(game, site, path[-1] if path else rooms[0])


def _step_to(game: Game, spot: Spot) -> Game:
    """If a link leads there from where the party believes it is, it has walked that link."""
    position, plan = game.party.position, game.plan(spot.site)
    came_from, known = position.truly_in(spot.site), position.known
    walked = bool(came_from and plan.by_area.graph.line(came_from, spot.area))
    if known is None or known.site != spot.site or position.unsure:
        return come_to(game, spot, walked=walked)
    direct = plan.graph.line(known.room, spot.room)
    path = (known.room, spot.room) if direct else path_to(game, known, [spot.room])
    if len(path) < 2 or (not direct and (known.area == spot.area or plan.is_secret(*path[-2:]))):
        return come_to(game, spot, walked=walked)
    drawn = plan.by_area.graph.line(known.area, spot.area)
    return come_to(game, spot, walked=walked, link=(path[-2], path[-1]), drawn=drawn)
