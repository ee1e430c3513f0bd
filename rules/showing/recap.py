"""The last sitting, and what the party has left unexplored."""

from collections.abc import Iterable

from rules.country.land import known_places
from rules.dungeon.explore.offers import way_view
from rules.events.public import AdventureBegun, Move, Told
from rules.game import Game
from rules.views import Unexplored

_GAP, _WEEK = 6 * 60 * 60, 7 * 24 * 60 * 60
_FEWEST_MOVES = 10


def last_sitting(entries: Iterable[Told], *, by_post: bool) -> list[Told]:
    """From the newest first to the oldest first. It runs back to a gap of six hours, or by post for a week.

    A few moves are no sitting: they are tonight's first, or a game by post with no GM, so it runs on past them.
    """
    sitting: list[Told] = []
    moves: list[int] = []  # When each was made.
    for entry in (each for each in entries if not each.undone):
        if any(isinstance(event, Move) for event in entry.events):
            over = moves and (moves[0] - entry.at > _WEEK if by_post else moves[-1] - entry.at >= _GAP)
            if over and (by_post or len(moves) >= _FEWEST_MOVES):
                break
            moves.append(entry.at)
        sitting.append(entry)
        if any(isinstance(event, AdventureBegun) for event in entry.events):
            break
    while moves and sitting[-1].at < moves[-1]:
        sitting.pop()
    return sitting[::-1]


def unexplored(game: Game) -> Unexplored:
    position = game.party.position
    spot = position.known or position.left_by
    ways = tuple(way_view(game.plan(spot.site), way) for way in game.progress(spot.site).ways) if spot else ()
    sites, places = [], []
    for place in known_places(game) if game.party.country else ():
        site = game.atlas.site_called(place.site) if place.site else None
        if place.hex not in game.land(place.hex).crossed:
            places.append(place.name)
        elif site and not (spot and spot.site == site.id) and (left := len(game.progress(site.id).ways)):
            sites.append((place.name, left))
    return Unexplored(ways, tuple(sites), tuple(places))
