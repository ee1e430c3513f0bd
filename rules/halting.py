"""Ending a watch or a journey. The two never run at once, so each procedure must be able to end the other."""

from typing import Literal

from rules.clock import pip_minutes
from rules.events.public import JourneyEnded, WatchEnded
from rules.game import Game
from rules.timekeeping import advance


def abandon_journey(game: Game) -> Game:
    journey = game.party.journey
    if journey is None:
        return game
    if game.party.proposal and game.party.proposal.roll:
        game = game.with_party(proposal=None)
    return game.with_party(journey=None).tell(JourneyEnded("stopped", journey.goals[-1]))


def close_watch(game: Game, how: Literal["full", "early", "lost", "placed"], *, warn: bool = True) -> Game:
    """With `warn`, name those whom another watch could exhaust."""
    party, watch, settings = game.party, game.party.watch, game.party.settings
    if watch is None:
        return game
    idle = watch.room * pip_minutes(settings.scale) if how == "early" else 0
    hexes = 0
    if settings.progress == "hexes" and settings.scale == "overland":
        hexes = len(watch.source.selected[:-1] if how == "lost" else watch.source.selected)
    game = game.with_party(watch=None, lost=how == "lost")
    if how != "placed":
        game = game.with_party(watches_since_rest=party.watches_since_rest + 1)
    found_the_way = party.lost and how != "lost"
    ended = WatchEnded(how, idle, watch.miles, hexes, found_the_way, game.party.at_risk() if warn else ())
    return advance(game.tell(ended), idle)


def clear_the_way(game: Game) -> Game:
    """The GM is about to put the party somewhere, which ends whatever it was doing or waiting for."""
    return close_watch(game, "placed").with_party(journey=None, lost=False, unresolved=None, proposal=None)
