"""The GM saves and removes sites."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from rules import limits
from rules.events.secret import PrepChanged
from rules.game import Game
from rules.maps.atlas import Site
from rules.maps.plan import Plan
from rules.maps.site_edits import carry_over
from rules.names import clean_name, fold
from rules.refusal import Refusal, Why, require_at_most
from rules.tables import TableKind


def save_site(game: Game, name: str, plan: Plan, renames: Iterable[tuple[str, str]] = ()) -> Game:
    """`plan` already uses the new names of `renames`; the party's maps and past follow them."""
    atlas = game.atlas
    site = atlas.site_called(name)
    if site is None:
        require_at_most(len(atlas.sites) + 1, limits.SITES, "sites")
        site = Site(atlas.next_site_id, clean_name(name), by_gm=True)
    plan.require_sound()
    before = game
    game = game.with_atlas(atlas.with_site(replace(site, by_gm=True, was_typed=site.typed))).with_plan(site.id, plan)
    if site in atlas.sites:
        game = carry_over(before, game, site.id, {fold(old): new for old, new in renames})
    game.plan(site.id).require_sound()  # With the party's numbers.
    return game.note(PrepChanged("site", site.name, len(plan.by_area.sketch.boxes)))


def mismatched_maps(game: Game, site: Site) -> tuple[str, ...]:
    """Held maps with a box or line that the site lacks."""
    truth = game.plan(site.id).by_area.sketch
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
    if position.left_by and position.left_by.site == site.id:
        game = game.with_party(position=replace(position, left_by=None))
    atlas = replace(game.atlas, sites=tuple(each for each in game.atlas.sites if each != site))
    return game.with_atlas(atlas).without_site(site.id).note(PrepChanged("site", site.name, None))
