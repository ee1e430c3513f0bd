"""What the table is told of a change, and of the party."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.board import Board
from bot.ui.players import beginnings, prompts, terms
from bot.ui.players.card import card
from bot.ui.players.events import story
from bot.ui.players.maps import map_label
from bot.ui.reply import Button, Control, Message
from bot.ui.text import bold, counted, lines, listed, sentences, span
from rules.events import public as e
from rules.events.public import Told
from rules.views import Astray, InRoom, InWatch, MapLabel, Outside, Proposing, Waiting

_LINES_TAKEN_BACK = 4
_STAGES = e.Arrived | e.NotArrived | e.NoSuchWay | e.StageWaits


def report(
    board: Board, told: Told, *, opening: str = "", taken_back: Told | None = None, also_in: int | None = None
) -> tuple[Message, ...]:
    """The card, and a ping if the game now waits for someone else."""
    if taken_back:
        text = _taken_back(taken_back, board)
    else:
        text = story(
            (event for event in told.events if not _repeats_the_prompt(event, board)), board.members, _is_routine
        )
    moved = any(isinstance(event, e.Move) for event in (taken_back or told).events)
    shown = card(
        board,
        lines(opening, text),
        (*next_steps(board, told), *_with_no_gm(board, told)),
        moves=told.events if moved else (),
    )
    messages = (shown, *ping(board, board.members[told.member].user_id)) if moved else (shown,)
    return tuple(replace(message, also_in=also_in) for message in messages) if also_in else messages


def _taken_back(told: Told, board: Board) -> str:
    if any(isinstance(event, e.Shared) for event in told.events):  # Perhaps by mistake, so it is not said again.
        return "**The GM takes back** what was last shared."
    undone = story(told.events, board.members).splitlines()
    if len(undone) > _LINES_TAKEN_BACK:
        undone[_LINES_TAKEN_BACK:] = ["…"]
    return lines("**The GM takes back:**", *(f"> {line}" for line in undone))


def ping(board: Board, but_not: int) -> tuple[Message, ...]:
    users = tuple(prompts.must_act(board))
    expected = board.view.pace != "automatic" or isinstance(board.view.prompt, Proposing)
    if not (users and expected) or but_not in users:
        return ()
    return (Message(sentences(*(f"<@{user}>" for user in users), prompts.question(board)), public=True, pings=users),)


def next_steps(board: Board, told: Told) -> tuple[Control, ...]:
    prompt, controls = board.view.prompt, prompts.buttons(board)
    rested = any(isinstance(event, e.Rested) for event in told.events)
    entered = any(isinstance(event, e.Placed) for event in told.events) and isinstance(prompt, InRoom)
    if (
        isinstance(prompt, InRoom | Astray | Outside | None)
        and not (rested or entered)
        and any(map(_ends_a_watch, told.events))
    ):
        controls = prompts.between_watches(board)
    if not isinstance(prompt, Waiting | Proposing) and any(isinstance(event, _STAGES) for event in told.events):
        controls += (Button("Show the route", board.action("route", told.number)),)
    return controls


def _with_no_gm(board: Board, told: Told) -> tuple[Button, ...]:
    if board.gms or board.adventure:
        return ()
    roll = (Button("Roll it", board.action("rollit", told.number)),) if e.encounters_in(told.events) else ()
    return (*roll, beginnings.ADVENTURE) if told.number == 1 else roll


def first_move(home: int | None) -> str:
    where = f"<#{home}>, which its threads share" if home else "this channel"
    return f"-# A party has started in {where}. `/party status` shows it, and `/party start` makes you its GM."


def summary(board: Board, maps: Sequence[MapLabel]) -> str:
    view = board.view
    watches = f"{counted(view.watches_since_rest, 'watch', 'watches')} since the last full rest."
    lights = () if view.last_known else view.lights  # The card has them.
    gms = listed(gm.name for gm in board.gms)
    return lines(
        f"GM: {gms}. Pace: {view.pace}. System: {view.system}." if gms else "" if board.adventure else "No GM.",
        *(f"- {bold(each.name)}: {terms.character_line(board.members, each)}" for each in view.characters),
        *(f"- {map_label(label)}" for label in maps),
        f"Supplies: {terms.supplies_text(view.supplies)}" if view.supplies else "",
        f"Travelled so far: {terms.distance(view.miles, view.hexes)}." if view.miles or view.hexes else "",
        watches if view.watches_since_rest else "",
        f"Another risks exhaustion for {listed(view.at_risk)}." if view.at_risk else "",
        *(f"The {light.kind} has {span(light.ends - view.clock)} left." for light in lights),
    )


def _repeats_the_prompt(event: e.PublicEvent, board: Board) -> bool:
    prompt = board.view.prompt
    if isinstance(event, e.Paused):
        return True
    return isinstance(event, e.Dealt) and isinstance(prompt, InWatch) and bool(prompt.hand)


def _is_routine(event: e.PublicEvent) -> bool:
    return (isinstance(event, e.WatchOpened) and not event.at_risk) or (
        isinstance(event, e.Proposed) and not event.locked
    )


def _ends_a_watch(event: e.PublicEvent) -> bool:
    if isinstance(event, e.EncounterResolved):
        return event.encounter not in {"room", "wandering"}
    return isinstance(event, e.WatchEnded) and event.how != "placed"
