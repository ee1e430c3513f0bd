"""The GM saves and removes sites."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from rules import limits
from rules.events.public import AreaRenamed
from rules.events.secret import PrepChanged
from rules.game import Game
from rules.maps.atlas import Site
from rules.maps.plan import Plan
from rules.maps.position import Spot
from rules.names import clean_name, fold
from rules.refusal import Refusal, Why, require_at_most
from rules.tables import TableKind


def save_site(game: Game, name: str, plan: Plan, renames: Iterable[tuple[str, str]] = ()) -> Game:
    """`plan` already uses the new names of `renames`; the site's maps are changed to match."""
    atlas = game.atlas
    site = atlas.site_called(name)
    if site is None:
        require_at_most(len(atlas.sites) + 1, limits.SITES, "sites")
        site = Site(atlas.next_site_id, clean_name(name), by_gm=True)
    known = game.party.position.known_in(site.id)
    imagined = {known} if known and known not in game.plan(site.id).sketch else set()
    game = _rename(game, site, {fold(old): new for old, new in renames})
    position = game.party.position
    for area in (position.truly_in(site.id), position.known_in(site.id)):
        if area and area not in plan.sketch and area not in imagined:
            raise Refusal(Why.AREA_IN_USE, area=area)
    game = game.with_atlas(atlas.with_site(replace(site, by_gm=True, was_typed=site.typed))).with_plan(site.id, plan)
    return game.note(PrepChanged("site", site.name, len(plan.sketch.boxes)))


def _rename(game: Game, site: Site, renames: dict[str, str]) -> Game:
    if not renames:
        return game
    position, journey = game.party.position, game.party.journey
    sheets = game.atlas.maps_of(site.id)
    seen = {fold(area): area for sheet in sheets for area in game.sketch(sheet.id).names}
    if known := position.known_in(site.id):
        seen[fold(known)] = known
    game = game.tell(*(AreaRenamed(seen[old], renames[old]) for old in sorted(renames.keys() & seen)))
    for sheet in sheets:
        game = game.with_sketch(sheet.id, game.sketch(sheet.id).renamed(renames))

    def new(area: str) -> str:
        return renames.get(fold(area), area)

    def moved(spot: Spot | None) -> Spot | None:
        return Spot(site.id, new(spot.area)) if spot and spot.site == site.id else spot

    if position.previous and position.truly_in(site.id):
        position = replace(position, previous=new(position.previous))
    if journey and game.atlas.map(journey.map).site == site.id:
        journey = replace(journey, goals=tuple(map(new, journey.goals)))
    position = replace(position, known=moved(position.known), true=moved(position.true))
    return game.with_party(position=position, journey=journey)


def mismatched_maps(game: Game, site: Site) -> tuple[str, ...]:
    """Held maps with a box or line that the site lacks."""
    truth = game.plan(site.id).sketch
    return tuple(
        sheet.name
        for sheet in game.atlas.maps_of(site.id)
        if not all(area in truth for area in game.sketch(sheet.id).names)
        or not all(truth.line(line.a, line.b) for line in game.sketch(sheet.id).lines)
    )


def remove_site(game: Game, name: str | None) -> Game:
    if name is None and game.atlas.sites:
        raise Refusal(Why.NAME_A_SITE, option="name", candidates=tuple(site.name for site in game.atlas.sites))
    site, position = game.atlas.find_site(name or ""), game.party.position
    if position.truly_in(site.id) or position.known_in(site.id):
        raise Refusal(Why.SITE_IN_USE, site=site.name)
    if sheets := game.atlas.maps_of(site.id):
        raise Refusal(Why.SITE_HAS_MAPS, site=site.name, candidates=tuple(sheet.name for sheet in sheets))
    for kind in get_args(TableKind):
        game = game.with_table(kind, site.id, None)
    atlas = replace(game.atlas, sites=tuple(each for each in game.atlas.sites if each != site))
    return game.with_atlas(atlas).with_plan(site.id, None).note(PrepChanged("site", site.name, None))
