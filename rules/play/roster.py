"""Adding, editing and removing characters."""

from dataclasses import replace
from typing import TypedDict, Unpack

from rules.basics import limits
from rules.basics.characters import Caller, Character, modifier
from rules.basics.names import unused_name
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.events.public import CharacterChanged, OrienteerSwapped
from rules.game import Game
from rules.play.ending import abandon_journey, close_watch
from rules.play.who_acts import require_no_hand
from rules.state.watch import Leader


class Details(TypedDict, total=False):
    intelligence: int
    wisdom: int
    constitution: int
    charisma: int
    int_modifier: int | None
    con_modifier: int | None
    player: int | None
    guide: bool
    impaired: bool


def add(game: Game, caller: Caller, name: str, **details: Unpack[Details]) -> Game:
    """A player's new character is their own; a GM's has no player unless one is given."""
    party = game.party
    require_at_most(len(party.characters) + 1, limits.CHARACTERS, "characters")
    if not caller.has_final_say and (details.get("guide") or details.get("player", caller.member) != caller.member):
        raise Refusal(Why.GM_SETS_THAT, what="player_or_guide")
    if details.get("guide") and details.get("player") is not None:
        raise Refusal(Why.GUIDE_WITH_PLAYER)
    name = unused_name(name, (each.name for each in party.characters), "character")
    player = None if caller.is_gm or details.get("guide") else caller.member
    new = replace(Character(party.characters_ever + 1, name, 10, player=player), **details)
    game = game.with_party(characters=(*party.characters, new), characters_ever=new.id)
    if party.last_leader and new.player is not None and party.last_leader.named_by == new.player:
        game = game.with_party(last_leader=replace(party.last_leader, named_by=None))
    return game.tell(CharacterChanged(None, new))


def edit(game: Game, caller: Caller, name: str, new_name: str | None = None, **details: Unpack[Details]) -> Game:
    party = game.party
    old = caller.acting_for(party.find_character(name))
    new = replace(old, **details)
    if details.get("player") is not None:
        new = replace(new, guide=False)
    if new_name is not None:
        others = (each.name for each in party.characters if each != old)
        new = replace(new, name=unused_name(new_name, others, "character"))
    # Typing the modifier that the score already gives is the way to go back to following the score.
    if details.get("int_modifier") == modifier(new.intelligence, party.settings.system):
        new = replace(new, int_modifier=None)
    if details.get("con_modifier") == modifier(new.constitution, party.settings.system):
        new = replace(new, con_modifier=None)
    if not caller.has_final_say and new.player != old.player:
        raise Refusal(Why.GM_SETS_THAT, what="player")
    if not caller.has_final_say and old.impaired and not new.impaired:
        raise Refusal(Why.GM_SETS_THAT, what="recovery")
    if new == old:
        raise Refusal(Why.NOTHING_TO_CHANGE)
    characters = tuple(new if each == old else each for each in party.characters)
    return game.with_party(characters=characters).tell(CharacterChanged(old, new))


def remove(game: Game, caller: Caller, name: str) -> Game:
    """The character's maps stay with the party."""
    party = game.party
    gone = caller.acting_for(party.find_character(name))
    if party.watch and party.watch.leader.character == gone.id:
        require_no_hand(game, caller)
        if caller.is_gm:
            leader = Leader(guest=caller.member)
            game = game.with_party(watch=replace(party.watch, leader=leader))
            game = game.tell(OrienteerSwapped(party.who(leader)))
        else:
            party.require_not_waiting()
            game = close_watch(game, "early")
    if party.journey and party.journey.reader == gone.id:
        if not caller.is_gm:
            party.require_not_waiting()
        game = abandon_journey(game)
    for held_map in game.atlas.maps:
        if held_map.holder == gone.id:
            game = game.with_map(replace(held_map, holder=None))
    characters = tuple(each for each in party.characters if each != gone)
    return game.with_party(characters=characters).tell(CharacterChanged(gone, None))
