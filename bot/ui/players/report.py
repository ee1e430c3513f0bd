"""The public message for a change, and for where things stand."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.board import Board
from bot.ui.players import prompts, terms
from bot.ui.players.events import story
from bot.ui.reply import Button, Message
from bot.ui.text import bold, commas, counted, escaped, lines, listed, sentences, span
from rules.events import public as e
from rules.events.public import Told
from rules.view import InWatch, MapLabel, Waiting

_LINES_TAKEN_BACK = 4
_STAGES = e.Arrived | e.NotArrived | e.NoSuchWay | e.StageWaits


def report(board: Board, told: Told, *, taken_back: Told | None = None) -> Message:
    if taken_back:
        text = _taken_back(taken_back, board)
    else:
        text = story((event for event in told.events if not _repeats_the_prompt(event, board)), board.members)
    as_of = board.nonce, board.prompt
    if not any(isinstance(event, e.Move) for event in (taken_back or told).events):
        return Message(text.rstrip(), public=True, as_of=as_of)
    gauge_shown = any(isinstance(event, e.ReachTravelled) for event in told.events)
    pings = _pings(board, told)
    question = sentences(prompts.question(board, gauge=not gauge_shown), *(f"<@{user}>" for user in pings))
    return Message(lines(text, question), _next_steps(board, told), public=True, pings=pings, as_of=as_of)


def _taken_back(told: Told, board: Board) -> str:
    undone = story(told.events, board.members).splitlines()
    if len(undone) > _LINES_TAKEN_BACK:
        undone[_LINES_TAKEN_BACK:] = ["…"]
    return lines("**The GM takes back:**", *(f"> {line}" for line in undone))


def _pings(board: Board, told: Told) -> tuple[int, ...]:
    waited_for = prompts.must_act(board)
    if board.view.pace != "narrated" or board.members[told.member].user_id in waited_for:
        return ()
    return tuple(waited_for)


def _next_steps(board: Board, told: Told) -> tuple[Button, ...]:
    prompt, controls = board.view.prompt, prompts.buttons(board)
    rested = any(isinstance(event, e.Rested) for event in told.events)
    if prompt is None and not rested and any(map(_ends_a_watch, told.events)):
        controls = prompts.between_watches(board)
    if isinstance(prompt, Waiting) or any(_has_notes(event, board) for event in told.events):
        controls += (prompts.gm_notes(board, told.number),)
    return controls


def first_move(told: Message, home: int | None) -> Message:
    where = f"<#{home}>, which its threads share" if home else "this channel"
    opening = f"-# A party has started in {where}. `/party status` shows it, and `/party start` makes you its GM."
    return replace(told, text=lines(opening, told.text))


def present(board: Board, opening: str = "", *, public: bool = False) -> Message:
    """Whatever is pending, offered again."""
    controls = prompts.buttons(board)
    if isinstance(board.view.prompt, Waiting) and board.gms:
        controls += (prompts.gm_notes(board),)
    return Message(lines(opening, prompts.question(board)), controls, public, as_of=(board.nonce, board.prompt))


def summary(board: Board, maps: Sequence[MapLabel]) -> str:
    view = board.view
    where = f"In {bold(view.last_known)}." if view.last_known else ""
    if view.unsure and view.last_known:
        where = f"Unsure where you are. Last known area: {bold(view.last_known)}."
    watches = f"{counted(view.watches_since_rest, 'watch', 'watches')} since the last full rest."
    gms = listed(gm.name for gm in board.gms)
    return lines(
        f"GM: {gms}. Pace: {view.pace}. System: {view.system}." if gms else "No GM.",
        *(f"- {bold(each.name)}: {terms.character_line(board.members, each)}" for each in view.characters),
        *(f"- {map_label(label)}" for label in maps),
        where,
        f"Travelled so far: {terms.distance(view.miles, view.hexes)}." if view.miles or view.hexes else "",
        "**The party is lost.**" if view.lost else "",
        watches if view.watches_since_rest else "",
        f"Another risks exhaustion for {listed(view.at_risk)}." if view.at_risk else "",
        *(f"The {light.kind} has {span(light.ends - view.clock)} left." for light in view.lights),
    )


def map_label(label: MapLabel) -> str:
    facts = commas(
        f"held by {escaped(label.holder)}" if label.holder else "held by the party",
        f"made by {escaped(label.maker)}" if label.maker else "",
        "damaged" if label.damaged else "",
    )
    return f"{bold(label.name)}: {facts}"


def _repeats_the_prompt(event: e.PublicEvent, board: Board) -> bool:
    prompt = board.view.prompt
    return isinstance(event, e.Dealt) and isinstance(prompt, InWatch) and bool(prompt.hand)


def _ends_a_watch(event: e.PublicEvent) -> bool:
    return isinstance(event, e.EncounterResolved) or (isinstance(event, e.WatchEnded) and event.how != "placed")


def _has_notes(event: e.PublicEvent, board: Board) -> bool:
    """Decided by what is public, so that the button itself tells nothing."""
    if isinstance(event, e.ReachTravelled):
        return event.card.effect != "quiet" and bool(board.gms)
    return isinstance(event, _STAGES)
