"""The pace for play by post: all that is quiet runs at once, and the game stops only where it needs its GM."""

from rules.basics.characters import Caller
from rules.events import public as e
from rules.game import Game
from rules.views import Halt

_MOST_PRESSING: tuple[Halt, ...] = ("threat", "discovery", "wandering", "arrival", "room")


def pause(game: Game, caller: Caller) -> Game:
    """After a move. However much of it needs the GM, it waits once."""
    why = halts(game, caller)
    return game.with_party(unresolved=why).tell(e.Paused(why)) if why and not game.party.unresolved else game


def halts(game: Game, caller: Caller) -> Halt | None:
    if game.party.settings.pace != "encounters" or not caller.party_has_gm:
        return None
    met = {_halt(event, caller) for event in game.told}
    return next((why for why in _MOST_PRESSING if why in met), None)


def _halt(event: e.PublicEvent, caller: Caller) -> Halt | None:
    match event:
        case e.ReachTravelled(card) if card.effect != "quiet":
            return card.effect
        case e.Interrupted():
            return "wandering"
        case e.GoalReached(last=True):
            return "arrival"
        case e.Entered(first=True) if not caller.is_gm:
            return "room"
    return None
