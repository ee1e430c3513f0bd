"""Autocomplete: the names that each option may take, and which to offer for what has been typed so far."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import get_args

from bot.session.seats import other_party
from bot.session.transaction import Transaction
from rules.basics.name_lists import ListReader, quoted
from rules.basics.names import counting_order, fold
from rules.basics.refusal import Refusal
from rules.country.land import known_places
from rules.country.paths import COMPASS
from rules.dungeon.explore import notes
from rules.dungeon.site.placing import choose_site
from rules.dungeon.travel.routes import EXIT
from rules.gm.places import hexes_by_name
from rules.inside.heading import known_graphs
from rules.showing.party import areas_to_travel_to, map_labels
from rules.state.tables import TableKind
from rules.views import NOWHERE, ONWARD

Given = Mapping[str, str]  # The other options, as far as they have been filled in.

MOST = 25
LONGEST = 100
_QUICK_PREP = 1024 * 1024


def characters(tx: Transaction, _: Given) -> list[str]:
    return [each.name for each in tx.game.party.characters]


def playable(tx: Transaction, _: Given) -> list[str]:
    return [each.name for each in tx.game.party.characters if tx.caller.may_act_for(each)]


def held_maps(tx: Transaction, _: Given) -> list[str]:
    return [label.name for label in map_labels(tx.game)]


def mapped_areas(tx: Transaction, given: Given) -> Iterable[str]:
    return areas_to_travel_to(tx.game, given.get("map"), given.get("reader"))


def known_areas(tx: Transaction, _: Given) -> Iterable[str]:
    return notes.known_areas(tx.game)


def sites(tx: Transaction, _: Given) -> list[str]:
    return [site.name for site in tx.game.atlas.sites]


def true_areas(tx: Transaction, given: Given) -> Iterable[str]:
    return tx.game.plan(choose_site(tx.game, given.get("site")).id).places


def tables(tx: Transaction, _: Given) -> Iterable[str]:
    return *get_args(TableKind), *(scope.name for scope in tx.game.scopes.values() if scope.name)


def mapped_areas_of_a_site(tx: Transaction, given: Given) -> Iterable[str]:
    site = choose_site(tx.game, given.get("site") or given.get("name"))
    return tx.game.plan_in_gm_names(site.id).by_area.graph.names


def goals(tx: Transaction, _: Given) -> Iterable[str]:
    if tx.game.party.position.known:
        return dict.fromkeys(
            (*(name for graph in known_graphs(tx.game) for name in graph.names), EXIT, ONWARD, NOWHERE)
        )
    known = (place.name for place in known_places(tx.game))
    return dict.fromkeys((*known, *COMPASS, NOWHERE)) if tx.game.party.country else ()


def places(tx: Transaction, _: Given) -> Iterable[str]:
    """For the GM. A large key is too slow to load at each letter, so then only the places that the party knows."""
    return hexes_by_name(tx.game, tx.game.key() if tx.stored.prep_bytes() <= _QUICK_PREP else ())


def other_partys_maps(tx: Transaction, given: Given) -> Iterable[str]:
    other = other_party(tx, int(given.get("from", 0)), None)
    return [held_map.name for held_map in other.game.atlas.maps]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Names that begin with `typed`, then those that contain it."""
    key = fold(typed[:LONGEST])
    found = [name for name in names if key in fold(name)]
    return sorted(found, key=lambda name: (not fold(name).startswith(key), counting_order(name)))[:MOST]


def continuing(typed: str, names: Iterable[str], joiner: str) -> list[str]:
    """For a list of names: the list so far, with each way to finish its last name."""
    known = tuple(names)
    if len(typed) > LONGEST:
        return []
    reader = ListReader(known, "area")
    for start in (0, *(gap.end() for gap in re.finditer(r"[\s>,]+", typed))):
        with suppress(Refusal):
            head = typed[:start].rstrip(" >,")
            done, endings = reader.read(head) if head else (), matching(typed[start:].lstrip('"'), known)
            lists = [done] if done and endings and not typed[start:] else []
            lists += [(*done, ending) for ending in endings if (ending,) != done[-1:]]
            if texts := [joiner.join(map(quoted, each)) for each in lists]:
                return [text for text in texts if len(text) <= LONGEST][:MOST]  # Left out, never cut.
    return []
