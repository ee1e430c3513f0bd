"""Ending a watch or a journey. The two never run at once, so each procedure must be able to end the other."""

from dataclasses import replace
from typing import Literal

from rules.basics.clock import pip_minutes
from rules.country.bearings import know_hex
from rules.country.land import hex_of_site, seems_safe
from rules.events.public import JourneyEnded, WatchEnded
from rules.game import Game
from rules.inside.bearings import find_bearings
from rules.play.timekeeping import advance


def abandon_journey(game: Game) -> Game:
    journey = game.party.journey
    if journey is None:
        return game
    if game.party.proposal and game.party.proposal.roll:
        game = game.with_party(proposal=None)
    return game.with_party(journey=None).tell(JourneyEnded("stopped", journey.goals[-1]))


def close_watch(game: Game, how: Literal["full", "early", "lost", "placed", "sheltered"], *, warn: bool = True) -> Game:
    """With `warn`, name those whom another watch could exhaust."""
    party, watch, settings = game.party, game.party.watch, game.party.settings
    if watch is None:
        return game
    idle = watch.room * pip_minutes(party.scale) if how == "early" else 0
    hexes = watch.hexes
    if settings.progress == "hexes" and party.scale == "overland" and party.country is None:
        hexes = len(watch.source.selected[:-1] if how == "lost" else watch.source.selected)
    # With a hex, only a watch that has played a card finds the way again, or ending one at once would do it for free.
    stays_lost = party.lost and party.country is not None and (not watch.spent or how == "placed")
    game = game.with_party(watch=None, lost=(how == "lost" and not party.position.known) or stays_lost)
    if how != "placed":
        game = game.with_party(watches_since_rest=party.watches_since_rest + 1)
    found_the_way = party.lost and not game.party.lost
    ended = WatchEnded(
        how, idle, watch.miles, hexes, found_the_way and not party.country, game.party.at_risk() if warn else ()
    )
    game = advance(game.tell(ended), idle)
    if party.position.unsure and watch.spent and how not in {"lost", "placed"}:
        game = find_bearings(game)
    return know_hex(game, party.country.true_hex, found=True) if found_the_way and party.country else game


def end_early(game: Game, *, entering: bool = False, warn: bool = True) -> Game:
    """The rest of the watch passes, unless a card has brought the party to shelter."""
    if entering and (country := game.party.country):  # Going in is going back, for a party that had set out.
        country = country.heading((), ()) if country.path == (country.hex,) else country
        game = game.with_party(country=replace(country, miles=0.0, miles_aside=0.0))
    return close_watch(game, "sheltered" if ends_without_loss(game, entering=entering) else "early", warn=warn)


def ends_without_loss(game: Game, *, entering: bool = False) -> bool:
    return bool(game.party.watch and game.party.watch.spent and (entering or seems_safe(game)))


def clear_the_way(game: Game, hex_name: str | None = None) -> Game:
    """The GM is about to put the party somewhere, which ends whatever it was doing or waiting for."""
    party, country = game.party, game.party.country
    game = close_watch(game, "placed").with_party(journey=None, lost=False, unresolved=None, proposal=None)
    if hex_name:
        return know_hex(game, hex_name, found=False)
    return know_hex(game, country.true_hex, found=True) if country and party.lost else game


def clear_the_way_to(game: Game, site: int) -> Game:
    country = game.party.country
    hex_name = hex_of_site(game, site) if country else None
    already_there = country and hex_name == country.hex and not game.party.lost
    return clear_the_way(game, None if already_there else hex_name)
