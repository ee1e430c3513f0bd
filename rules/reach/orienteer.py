"""Who leads a watch."""

from collections.abc import Collection

from rules import limits
from rules.characters import Caller, Character
from rules.party import Party
from rules.reach.watch import Leader
from rules.refusal import Refusal, Why, require_within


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
