"""Asking first, where one slip would cost much."""

from collections.abc import Sequence

from bot.ui.board import Board
from bot.ui.reply import Action, Button, Message, Reply, private
from bot.ui.text import escaped, span, time_of_day
from rules.basics.clock import HOUR, day_of, until_dawn

DISMISSED = Reply((Message("Nothing has changed."),), source="spent")
_CHANNELS_NAMED = 10


def before_resting(board: Board, begins: int, hours: int) -> Reply:
    """With no `hours`, it is a camp."""
    idle, minutes = begins - board.view.clock, hours * HOUR or until_dawn(begins)
    rest = f"{'rests' if hours else 'camps'} for {span(minutes)}"
    ends = f"**until {time_of_day(begins + minutes)} on day {day_of(begins + minutes)}**"
    if not idle:
        return ask(board, f"Dawn is far off: the party {rest}, {ends}.", "Camp anyway", board.action("restnow", hours))
    question = (
        f"A watch is under way. Resting ends it, and **the rest of it ({span(idle)}) passes first**, with no travel."
    )
    return ask(
        board, f"{question} Then the party {rest}, {ends}.", "End the watch and rest", board.action("restnow", hours)
    )


def _while_unsure(board: Board, goal: str, anyway: Action) -> Reply:
    question = (
        f"The party is unsure where it is. Opening a watch **gives up making for {escaped(goal)}**, and does not "
        "tell you where you are. To press on instead, use `/party status`."
    )
    return ask(board, question, "Give up the journey", anyway)


def draw_while_unsure(board: Board, goal: str, orienteer: int, modifier: int | None) -> Reply:
    return _while_unsure(board, goal, board.action("giveup", orienteer, "" if modifier is None else modifier))


def consult_while_unsure(board: Board, goal: str, orienteer: int, save: str, advisers: str) -> Reply:
    return _while_unsure(board, goal, board.action("consult", orienteer, save, advisers))


def forget_the_only_gm(board: Board, channels: Sequence[int]) -> Reply:
    where = ", ".join(f"<#{channel}>" for channel in channels[:_CHANNELS_NAMED])
    if len(channels) > _CHANNELS_NAMED:
        where += f" and {len(channels) - _CHANNELS_NAMED} more"
    question = (
        f"You are **the only GM** in {where}. Once you are forgotten, only someone with Manage Server can fill the "
        "seat, and until then nobody can see the prep. To hand over first, use `/gm seat` there."
    )
    return ask(board, question, "Forget me", board.action("forget"))


def ask(board: Board, question: str, label: str, yes: Action) -> Reply:
    return private(question, Button(label, yes, "danger"), Button("Cancel", board.action("dismiss")))
