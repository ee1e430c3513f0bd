"""An entry of the log, as the players were told it."""

from bot.ui.players.events import describe, story
from bot.ui.players.terms import member_name
from bot.ui.text import lines, moment
from rules.basics.characters import Members
from rules.events import public as e
from rules.events.public import Told


def heading(number: int, told: Told, members: Members) -> str:
    name = member_name(members, told.member)
    if told.as_gm:
        acting = [describe(event, members) for event in told.events if isinstance(event, e.ActedFor)]
        name += f" ({acting[0] if acting else 'GM'})"
    return f"**{number}** · {moment(told.clock)} · {name}"


def log_entry(told: Told, members: Members) -> str:
    undone = " · **taken back**" if told.undone else ""
    return lines(heading(told.number, told, members) + undone, story(told.events, members))
