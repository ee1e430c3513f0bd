"""An entry of the log, as the players were told it."""

from bot.ui.players.events import describe
from bot.ui.players.terms import member_name
from bot.ui.text import lines, moment
from rules.events import public as e
from rules.events.public import Told
from rules.members import Members

_PLAYERS_MOVES = e.Dealt | e.ReachTravelled | e.WatchOpened | e.Consulted | e.SetOut


def heading(number: int, told: Told, members: Members) -> str:
    role = " (GM)" if told.as_gm else ""
    if told.as_gm and any(isinstance(event, _PLAYERS_MOVES) for event in told.events):
        role = " (GM, acting for the party)"
    return f"**{number}** · {moment(told.clock)} · {member_name(members, told.member)}{role}"


def told_lines(told: Told, members: Members) -> str:
    return lines(*(describe(event, members) for event in told.events))


def log_entry(told: Told, members: Members) -> str:
    undone = " · **taken back**" if told.undone else ""
    return lines(heading(told.number, told, members) + undone, told_lines(told, members))
