"""Searching a room for its secret links."""

from dataclasses import replace
from operator import attrgetter
from random import Random

from rules.events.public import Searched, WayFound
from rules.events.secret import SearchRolled
from rules.game import Game
from rules.maps.plan import Link
from rules.maps.position import Spot
from rules.maps.wandering import spend
from rules.maps.ways import with_ways_numbered
from rules.names import fold
from rules.refusal import Refusal, Why


def search(game: Game, here: Spot, rng: Random) -> Game:
    """Finding nothing reads the same whether or not anything is there."""
    plan, settings, position = game.plan(here.site), game.party.settings, game.party.position
    hidden = [to for to in plan.sketch.neighbours(here.room) if plan.is_secret(here.room, to)]
    dice = tuple((to, rng.randint(1, 6)) for to in hidden) if position.knows_the_truth else ()
    found = [(here.room, to) for to, die in dice if die <= settings.search_chance]
    game = game.note(SearchRolled(here.room if position.knows_the_truth else None, dice, settings.search_chance))
    game = game.with_party(position=replace(position, back=None)).tell(Searched(settings.turn_minutes, bool(found)))
    return spend(_reveal(game, here.site, found), settings.turn_minutes, rng)


def grant(game: Game, room: str, to: str) -> Game:
    """The GM rules that a search of `room` finds its link after all."""
    known = game.party.position.known
    if known is None or not game.plan(known.site).is_secret(room, to) or not game.past(known.site).has_visited(room):
        raise Refusal(Why.NOTHING_TO_FIND)
    return _reveal(game, known.site, [(room, to)])


def _reveal(game: Game, site: int, links: list[Link]) -> Game:
    game = with_ways_numbered(game.with_past(site, found=(*game.past(site).found, *links)), site)
    plan = game.plan(site)
    numbers = {(fold(way.room), fold(way.to)): way.number for way in game.past(site).ways}
    events = [
        WayFound(numbers.get((fold(room), fold(to)), 0), plan.way(room, to).from_a, plan.public_name(room))
        for room, to in links
    ]
    return game.tell(*sorted(events, key=attrgetter("number")))
