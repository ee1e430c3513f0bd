"""Acting in someone's place: a GM may always, and a player may take over from one who is away."""

from rules.characters import Caller, Who
from rules.events import public as e
from rules.game import Game
from rules.party import Party
from rules.refusal import Refusal, Why

_OF_A_WATCH = e.ReachTravelled | e.WatchEnded
_OF_A_JOURNEY = e.Arrived | e.NotArrived | e.NoSuchWay | e.StageWaits | e.JourneyEnded


def on_behalf(before: Party, game: Game, caller: Caller) -> Game:
    """Put on record whose move it was, if a GM has made it for them."""
    who = _mover(before, game) if caller.is_gm else None
    return game.tell(e.ActedFor(who)) if who and who.guest != caller.member else game


def take_over(game: Game, caller: Caller) -> Game:
    """The caller may answer the present prompt in its player's place."""
    party = game.party
    party.require_not_waiting()
    reader = party.character(party.journey.reader) if party.journey else None
    if party.watch:
        who = party.who(party.watch.leader)
    elif reader:
        who = Who(reader.name)
    else:
        raise Refusal(Why.NOTHING_TO_TAKE_OVER)
    return (
        game
        if party.stand_in == caller.member
        else game.with_party(stand_in=caller.member).tell(e.TookOver(caller.member, who))
    )


def end_the_stand_in(game: Game) -> Game:
    """Taking over lasts for one prompt, and a draw includes the choice from its hand."""
    if game.party.watch and game.party.watch.hand and any(isinstance(event, e.Dealt) for event in game.told):
        return game
    if game.party.stand_in is not None and any(isinstance(event, e.Move) for event in game.told):
        return game.with_party(stand_in=None)
    return game


def _mover(before: Party, game: Game) -> Who | None:
    if before.held or before.unresolved or before.proposal:  # Settling what waits is the GM's own move.
        return None
    reader = before.character(before.journey.reader) if before.journey else None
    for event in reversed(game.told):
        match event:
            case e.Dealt() | e.WatchOpened():
                return event.orienteer
            case e.SetOut():
                return Who(event.reader) if event.reader else None
    if before.watch and any(isinstance(event, _OF_A_WATCH) for event in game.told):
        return before.who(before.watch.leader)
    if reader and any(isinstance(event, _OF_A_JOURNEY) for event in game.told):
        return Who(reader.name)
    return None
