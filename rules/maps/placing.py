"""The GM moves the party by hand."""

from rules.events.public import Placed
from rules.events.secret import TrulyPlaced
from rules.game import Game
from rules.halting import close_watch
from rules.maps.arrival import believed_line, come_to, stray_to
from rules.maps.atlas import Site
from rules.maps.position import Spot
from rules.names import find
from rules.refusal import Refusal, Why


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


def place(game: Game, area: str | None, site_name: str | None, *, announce: bool = True) -> Game:
    position, spot, drawn, walked = game.party.position, None, None, False
    note = TrulyPlaced(None, None, "", announce)
    if area is not None or site_name is not None:
        site = choose_site(game, site_name)
        plan = game.plan(site.id)
        spot = Spot(site.id, plan.first_room if area is None else find(area, plan.sketch.names, "area"))
        came_from = position.truly_in(site.id)
        walked = bool(came_from and plan.sketch.line(came_from, spot.area))
        drawn = believed_line(position, spot, plan.sketch)
        note = TrulyPlaced(site.name, spot.area, plan.note(spot.area), announce)
    game = game.note(note)
    if not announce:
        return stray_to(game, spot)
    game = close_watch(game, "placed").with_party(journey=None, lost=False, unresolved=None)
    return come_to(game, spot, walked=walked, drawn=drawn).tell(Placed(spot.area if spot else None))
