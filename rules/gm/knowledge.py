"""Handing on what one party knows and has found to another that has just taken its prep."""

from collections.abc import Iterable
from typing import TypeVar, cast

from rules.basics import limits
from rules.basics.map_graph import ends
from rules.basics.names import fold
from rules.basics.refusal import require_at_most
from rules.country.bearings import look_again
from rules.dungeon.site.edits import with_progress_in_step
from rules.game import Game
from rules.inside.numbering import gm_names, learn_of
from rules.inside.rooms import with_ways_numbered
from rules.state.country import Land
from rules.state.site_plan import Link, Texts

T = TypeVar("T")


def of_the_country(game: Game, source: Game) -> Game:
    before = game
    for theirs in (cast(Land, source.part(path)) for path in source.paths("land/")):
        for column, _ in theirs.terrain[:1]:
            ours = game.land(column)
            terrain = dict(theirs.terrain + ours.terrain)
            game = game.with_land(
                column, Land(tuple(sorted(terrain.items())), tuple(sorted({*ours.crossed, *theirs.crossed})))
            )
    places = {(each.hex, fold(each.name)): each for each in game.places("learnt") + source.places("learnt")}
    require_at_most(len(places), limits.PLACES, "places")
    game = game.with_places("learnt", tuple(places.values()))
    game = game.with_hex_notes(merged_notes(game.hex_notes, source.hex_notes, limits.MAP_NOTES))
    gm_notes = merged_notes(game.gm_notes(None).notes, source.gm_notes(None).notes, limits.GM_NOTES)
    return look_again(before, game.with_gm_notes(None, gm_notes))


def of_a_site(game: Game, site: int, source: Game, theirs: int) -> Game:
    """This party keeps its own numbers for the rooms, and counts on from them."""
    ours, known = game.progress(site), source.progress(theirs)
    # The dice name the rooms that they add alike for every party.
    namesakes = {room for _, room in ours.added} & {room for _, room in set(known.added) - set(ours.added)}
    game = game.with_progress(
        site,
        visited=_both(ours.visited, (room for room in known.visited if room not in namesakes)),
        walked=_links(ours.walked, filter(namesakes.isdisjoint, known.walked)),
        found=_links(ours.found, known.found),
        unlocked=_links(ours.unlocked, known.unlocked),
        added=_both(ours.added, known.added)[: limits.AREAS],
    )
    game = with_progress_in_step(game, site)
    plan, true_names = game.plan(site), gm_names(source, theirs)
    game = learn_of(game, site, (place for place in true_names.values() if plan.has_name(place)))
    plan = game.plan(site)
    written = ((plan.public_name(true_names.get(fold(area), area)), text) for area, text in known.map_notes)
    game = game.with_progress(site, map_notes=merged_notes(ours.map_notes, written, limits.MAP_NOTES))
    gm_notes = merged_notes(game.gm_notes(site).notes, source.gm_notes(theirs).notes, limits.GM_NOTES)
    return with_ways_numbered(game.with_gm_notes(site, gm_notes), site)


def _both(ours: Iterable[T], theirs: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys((*ours, *theirs)))


def _links(ours: tuple[Link, ...], theirs: Iterable[Link]) -> tuple[Link, ...]:
    have = {ends(*link) for link in ours}
    return *ours, *(link for link in theirs if ends(*link) not in have)


def merged_notes(ours: Texts, theirs: Iterable[tuple[str, str]], most: int) -> Texts:
    require_at_most(len(notes := _both(ours, theirs)), most, "notes")
    return notes
