"""What only the GM is shown of the party's room."""

from dataclasses import dataclass

from rules.events.secret import RoomSeen
from rules.exploring.offers import exploring_prompt
from rules.game import Game
from rules.maps.arrival import gm_text
from rules.maps.rooms import is_shut, spot_in
from rules.names import counting_order
from rules.view import InRoom


@dataclass(frozen=True)
class TrueWay:
    to: str
    label: str
    secret: bool
    locked: bool


def true_ways(game: Game) -> list[TrueWay]:
    """Those that the GM can lead the party by just now."""
    party, spot = game.party, game.party.position.true
    busy = party.watch or party.journey or party.proposal or party.unresolved
    if spot is None or busy or not party.position.knows_the_truth or not isinstance(exploring_prompt(game), InRoom):
        return []
    plan = game.plan(spot.site)
    return [
        TrueWay(
            to, plan.way(spot.room, to).from_a, plan.is_secret(spot.room, to), is_shut(game, spot.site, (spot.room, to))
        )
        for to in sorted(plan.sketch.neighbours(spot.room), key=counting_order)
    ]


def this_room(game: Game) -> RoomSeen | None:
    spot = game.party.position.true
    return RoomSeen(spot.room, gm_text(game, spot), None) if spot else None


def beyond_the_proposal(game: Game) -> RoomSeen | None:
    """The room behind the lock or the unexplored way that the players propose."""
    proposal, known = game.party.proposal, game.party.position.known
    if proposal is None or known is None:
        return None
    ways = (way.to for way in game.past(known.site).ways if way.number == proposal.step.way)
    room = proposal.lock[1] if proposal.lock else next(ways, "")
    if room not in game.plan(known.site).sketch:
        return None
    return RoomSeen(room, gm_text(game, spot_in(game, known.site, room)), None)
