"""The GM's side of exploring: a room's note, a search's dice, and the ways by their true names."""

from typing import assert_never

from bot.ui.board import Board
from bot.ui.players.terms import way_name
from bot.ui.reply import Button, Control, Menu
from bot.ui.text import bold, commas, escaped, lines, quote, shortened, span
from rules.events import secret as e
from rules.showing.true_room import TrueRoom, TrueWay

_MOST_WAY_BUTTONS = 10
_MENU_OPTIONS = 25
_MOST_FINDS = 4
_LABEL_LENGTH = 80


def describe(event: e.RoomEvent) -> str:
    match event:
        case e.RoomSeen(_, note, light_left):
            return lines(f"They are in {_both_names(event)}.", quote(note), _light(light_left))
        case e.Recalled(notes):
            return lines("Your notes from before:", *(f"- {escaped(note)}" for note in notes))
        case e.WanderingRolled():
            return ""  # It is only dice.
        case e.SearchRolled(None):
            return "They are not where they believe, so they find nothing."
        case e.SearchRolled(room, ()):
            return f"There is no secret link to find in {bold(room or '')}."
        case e.SearchRolled(_, dice, chance):
            return lines(*(_searched(to, die, chance) for to, die in dice))
        case e.HiddenWays(links):
            hidden = commas(*(f"{bold(to)} from {escaped(room)}" for room, to in links[:_MOST_FINDS]))
            return f"Or it could be a secret way: {hidden}."
        case e.RoomsCrossed(rooms, more):
            crossed = (lines(f"They pass through {bold(room)}.", quote(note)) for room, note in rooms)
            return lines(*crossed, f"They pass through {more} more." if more else "")
        case _:
            assert_never(event)


def _both_names(room: e.RoomSeen) -> str:
    return f"{bold(room.room)} ({escaped(room.known_as)})" if room.known_as else bold(room.room)


def _light(minutes: int | None) -> str:
    if minutes is None:
        return ""
    return f"Light left: {span(minutes)}." if minutes else "They have no light."


def _searched(to: str, die: int, chance: int) -> str:
    if die <= chance:
        return f"They **find** the secret link to {bold(to)}: d6 = {die}, needing {chance} or under."
    return f"They **miss** the secret link to {bold(to)}: d6 = {die}, needing {chance} or under."


def beyond(room: e.RoomSeen | None) -> str:
    return lines(f"Beyond it is {_both_names(room)}.", quote(room.note)) if room else ""


def tools(board: Board, room: TrueRoom | None) -> tuple[Button, ...]:
    if room is None or not room.is_written:
        return ()
    return (
        Button("Read it out", board.action("voice", room.site, room.name)),
        Button("Set the ways", board.action("joins", room.site, "", room.name)),
    )


def ways(board: Board, room: TrueRoom | None) -> tuple[Control, ...]:
    offered = room.ways if room else ()
    if len(offered) <= _MOST_WAY_BUTTONS:
        return tuple(Button(_label(way), board.action("link", way.to), "primary") for way in offered)
    options = tuple((_label(way), way.to) for way in offered[:_MENU_OPTIONS])
    return (Menu("Lead them to", board.action("links"), options),)


def _label(way: TrueWay) -> str:
    label = way_name(way.label, way.number) if way.number else way.label
    facts = commas(way.known_as, "secret" if way.secret else "", "locked" if way.locked else "", label)
    return shortened(f"{way.to} ({facts})" if facts else way.to, _LABEL_LENGTH)


def finds(board: Board, entry: e.Entry) -> tuple[Button, ...]:
    missed = entry.missed
    return tuple(
        Button(
            "They find it" if len(missed) == 1 else f"They find it: {to}",
            board.action("find", entry.number, index),
            "success",
        )
        for index, (_, to) in enumerate(missed[:_MOST_FINDS])
    )
