"""Who leads a watch, and who may act in whose place."""

from collections.abc import Collection

from rules.basics import limits
from rules.basics.characters import Caller, Character, Who
from rules.basics.refusal import Refusal, Why, require_within
from rules.events import public as e
from rules.game import Game
from rules.state.party import Party
from rules.state.watch import Leader

_OF_A_WATCH = e.ReachTravelled | e.WatchEnded
_OF_A_JOURNEY = e.Arrived | e.NotArrived | e.NoSuchWay | e.StageWaits | e.JourneyEnded


def choose_leader(
    party: Party,
    caller: Caller,
    name: str | None,
    modifier: int | None = None,
    busy: Collection[Character] = (),
) -> Leader:
    """The one named, else the last to lead, else the caller's best character, else the caller.

    One with no player gives way to the caller's own, unless the caller chose it by name.
    """
    own = [each for each in party.characters if each.player == caller.member]
    if modifier is not None:
        require_within(modifier, limits.MODIFIERS, "modifier")
        if not caller.is_gm and (own or name is not None):
            raise Refusal(Why.MODIFIER_NOT_ALLOWED)
    if name is not None:
        return Leader(caller.acting_for(party.find_character(name)).id, modifier=modifier, named_by=caller.member)
    if modifier is not None:
        return Leader(guest=caller.member, modifier=modifier)

    free = [each for each in party.characters if caller.may_act_for(each) and each not in busy]
    last = party.last_leader
    own_and_free = [each for each in own if each in free]
    if last and (led := party.character(last.character)) in free:
        stands_in = led and led.player not in caller.members and last.named_by != caller.member
        if not (stands_in and own_and_free):
            return Leader(last.character, named_by=last.named_by)
    if last and last.guest == caller.member and not own and (last.modifier is not None or not free):
        return last
    if candidates := own_and_free or free:
        return Leader(max(candidates, key=lambda each: each.int_bonus(party.settings.system)).id)
    return Leader(guest=caller.member)


def own_modifier(party: Party, leader: Leader) -> int:
    character = party.character(leader.character)
    if leader.modifier is None and character:
        return character.int_bonus(party.settings.system)
    return leader.modifier or 0


def charisma(party: Party, leader: Leader) -> int:
    character = party.character(leader.character)
    return character.charisma if character else 10


def require_leading(party: Party, caller: Caller, leader: Leader) -> None:
    if party.stand_in == caller.member:
        return
    if character := party.character(leader.character):
        caller.acting_for(character)
    elif not caller.may_act_as(leader.guest):
        raise Refusal(Why.NOT_LEADING, player=caller.name_of(leader.guest), gm=caller.party_has_gm)


def require_led_last(party: Party, caller: Caller) -> None:
    """Taking the lead from someone is done by command, not by a stray tap."""
    if party.last_leader and not party.watch:
        try:
            require_leading(party, caller, party.last_leader)
        except Refusal:
            raise Refusal(Why.LED_LAST, leader=party.leader_name(caller)) from None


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


def require_no_hand(game: Game, caller: Caller) -> None:
    """Walking away from a dealt hand would be a redraw, so only a GM may."""
    if game.party.watch and game.party.watch.hand and not caller.is_gm:
        raise Refusal(Why.HAND_DEALT, leader=game.party.leader_name(caller))


def require_a_part(game: Game, caller: Caller) -> None:
    """By post, a passer-by must not lead the party off, or spend its time or light, while its players are away."""
    characters = game.party.characters
    if game.party.settings.pace == "encounters" and characters and not any(map(caller.may_act_for, characters)):
        raise Refusal(Why.NO_PART)
