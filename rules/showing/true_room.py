"""What only the GM is shown of the party's room."""

from dataclasses import dataclass

from rules.basics.names import counting_order
from rules.dungeon.explore.offers import exploring_prompt
from rules.events.secret import RoomSeen
from rules.game import Game
from rules.inside.arrival import room_seen
from rules.inside.rooms import is_shut, spot_in
from rules.views import InRoom


@dataclass(frozen=True)
class TrueWay:
    to: str
    label: str
    secret: bool
    locked: bool
    known_as: str
    number: int | None  # As the players know it, while it is unexplored.


@dataclass(frozen=True)
class TrueRoom:
    """Where an exploring party really is."""

    site: int
    name: str
    ways: tuple[TrueWay, ...]  # Those that the GM can lead it by just now.
    is_written: bool  # The dice did not add it.


def true_room(game: Game) -> TrueRoom | None:
    party, spot = game.party, game.party.position.true
    if spot is None or not party.position.knows_the_truth or not isinstance(exploring_prompt(game), InRoom):
        return None
    plan, room = game.plan(spot.site), spot.room
    numbers = {way.to: way.number for way in game.progress(spot.site).ways if way.room == room}
    busy = party.watch or party.journey or party.proposal or party.unresolved
    ways = tuple(
        TrueWay(
            to,
            plan.way(room, to).from_a,
            plan.is_secret(room, to),
            is_shut(game, spot.site, (room, to)),
            plan.known_as(to),
            numbers.get(to),
        )
        for to in sorted(() if busy else plan.graph.neighbours(room), key=counting_order)
    )
    return TrueRoom(spot.site, room, ways, room in game.plan_as_written(spot.site).graph)


def this_room(game: Game) -> RoomSeen | None:
    spot = game.party.position.true
    return room_seen(game, spot) if spot else None


def beyond_the_proposal(game: Game) -> RoomSeen | None:
    """The room behind the lock or the unexplored way that the players propose."""
    proposal, known = game.party.proposal, game.party.position.known
    if proposal is None or known is None:
        return None
    ways = (way.to for way in game.progress(known.site).ways if way.number == proposal.step.way)
    room = proposal.lock[1] if proposal.lock else next(ways, "")
    if room not in game.plan(known.site).graph:
        return None
    return room_seen(game, spot_in(game, known.site, room))
