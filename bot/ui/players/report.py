"""The public message for a change, and for where things stand."""

from collections.abc import Sequence

from bot.storage.journal import Told
from bot.ui.board import Board
from bot.ui.players import prompts, terms
from bot.ui.players.events import describe
from bot.ui.reply import Button, Message
from bot.ui.text import bold, counted, lines, listed, plain, span
from rules.events import public as e
from rules.view import InWatch, MapLabel, Waiting

_STAGES = e.Arrived | e.NotArrived | e.NoSuchWay | e.StageWaits


def report(board: Board, told: Told, *, taken_back: Told | None = None) -> Message:
    events, prompt = told.events, board.view.prompt
    shown = [event for event in events if not _repeats_the_prompt(event, board)]
    text = [describe(event, board.members) for event in shown]
    if taken_back:
        events = taken_back.events
        undone = lines(*(describe(event, board.members) for event in events)).splitlines()
        text = ["**The GM takes back:**", *(f"> {line}" for line in undone[:4]), "> …" * (len(undone) > 4)]
        text = [lines(*text) + "\n"]

    controls: tuple[Button, ...] = ()
    pings: list[int] = []
    if any(isinstance(event, e.Move) for event in events):
        gauge = not any(isinstance(event, e.ReachTravelled) for event in told.events)
        text.append(prompts.question(board, gauge=gauge))
        controls = prompts.buttons(board)
        rested = any(isinstance(event, e.Rested) for event in told.events)
        if prompt is None and not rested and any(map(_ends_a_watch, told.events)):
            controls = prompts.between_watches(board)
        if board.view.pace == "narrated":
            caller = board.members[told.member].user_id
            waited_for = prompts.must_act(board)
            pings = [] if caller in waited_for else waited_for
            text[-1] += "".join(f" <@{user}>" for user in pings)
        if isinstance(prompt, Waiting) or any(_has_notes(event, board) for event in told.events):
            controls += (prompts.gm_notes(board, told.number),)
    return Message(lines(*text).rstrip(), controls, public=True, pings=tuple(pings), as_of=(board.nonce, board.prompt))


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
    facts = [f"held by {plain(label.holder) if label.holder else 'the party'}"]
    facts += [f"made by {plain(label.maker)}"] if label.maker else []
    return f"{bold(label.name)}: {', '.join(facts + ['damaged'] * label.damaged)}"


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
