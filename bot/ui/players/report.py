"""The public message for a change, and for where things stand."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.board import Board
from bot.ui.players import prompts, terms
from bot.ui.players.events import story
from bot.ui.players.rooms import Pages
from bot.ui.reply import Button, Control, Message
from bot.ui.text import bold, commas, counted, escaped, lines, listed, sentences, span
from rules.events import public as e
from rules.events.public import Told
from rules.views import InRoom, InWatch, MapLabel, Outside, Proposing, Waiting

_LINES_TAKEN_BACK = 4
_SAY_WHERE = e.Entered | e.Arrived | e.Placed | e.InHex | e.GoalReached
_STAGES = e.Arrived | e.NotArrived | e.NoSuchWay | e.StageWaits


def report(board: Board, told: Told, *, taken_back: Told | None = None) -> Message:
    if taken_back:
        text = lines(_taken_back(taken_back, board), _proposal(board))
    else:
        text = story((event for event in told.events if not _repeats_the_prompt(event, board)), board.members)
    as_of = board.nonce, board.prompt
    moved = any(isinstance(event, e.Move) for event in (taken_back or told).events)
    if not moved and board.view.prompt is None:
        return with_next_steps(board, Message(text, public=True))
    if not moved and any(isinstance(event, e.SeatChanged) for event in told.events):
        return Message(text, public=True, as_of=as_of)
    gauge_shown = any(isinstance(event, e.ReachTravelled) for event in told.events)
    room_shown = any(isinstance(event, _SAY_WHERE) or _travelled_through(event, board) for event in told.events)
    pings = _pings(board, told) if moved else ()
    question = prompts.question(board, gauge=not gauge_shown, room=not room_shown)
    text = lines(text, sentences(question, *(f"<@{user}>" for user in pings)))
    return Message(text, _next_steps(board, told), public=True, pings=pings, as_of=as_of)


def with_next_steps(board: Board, message: Message) -> Message:
    """Every public reply ends with what the table would do next, so that nobody need scroll back or type."""
    return replace(message, controls=(*prompts.buttons(board), *message.controls), as_of=(board.nonce, board.prompt))


def _travelled_through(event: e.PublicEvent, board: Board) -> bool:
    """That names the hex, but not a place in it."""
    country = board.view.country
    return isinstance(event, e.ReachTravelled) and bool(event.through) and not (country and country.place)


def _taken_back(told: Told, board: Board) -> str:
    undone = story(told.events, board.members).splitlines()
    if len(undone) > _LINES_TAKEN_BACK:
        undone[_LINES_TAKEN_BACK:] = ["…"]
    return lines("**The GM takes back:**", *(f"> {line}" for line in undone))


def _proposal(board: Board) -> str:
    waits = board.view.prompt
    if not isinstance(waits, Proposing):
        return ""
    return story([e.Proposed(waits.step, waits.label, waits.locked, waits.way)], board.members)


def _pings(board: Board, told: Told) -> tuple[int, ...]:
    waited_for = prompts.must_act(board)
    expected = board.view.pace != "automatic" or isinstance(board.view.prompt, Proposing)
    if not expected or board.members[told.member].user_id in waited_for:
        return ()
    return tuple(waited_for)


def _next_steps(board: Board, told: Told) -> tuple[Control, ...]:
    prompt, controls = board.view.prompt, prompts.buttons(board)
    rested = any(isinstance(event, e.Rested) for event in told.events)
    entered = any(isinstance(event, e.Placed) for event in told.events) and isinstance(prompt, InRoom)
    if isinstance(prompt, InRoom | Outside | None) and not (rested or entered) and any(map(_ends_a_watch, told.events)):
        controls = prompts.between_watches(board)
    in_a_room = isinstance(prompt, InRoom | Proposing) and board.gms
    if isinstance(prompt, Waiting) or in_a_room or any(_has_notes(event, board) for event in told.events):
        controls += (prompts.gm_notes(board, told.number),)
    if not isinstance(prompt, Waiting | Proposing) and any(isinstance(event, _STAGES) for event in told.events):
        controls += (Button("Show the route", board.action("route", told.number)),)
    return controls


def first_move(told: Message, home: int | None) -> Message:
    where = f"<#{home}>, which its threads share" if home else "this channel"
    opening = f"-# A party has started in {where}. `/party status` shows it, and `/party start` makes you its GM."
    return replace(told, text=lines(opening, told.text))


def present(board: Board, opening: str = "", *, public: bool = False, pages: Pages | None = None) -> Message:
    """Whatever is pending, offered again."""
    controls = prompts.buttons(board, pages)
    if isinstance(board.view.prompt, Waiting | Proposing | InRoom) and board.gms:
        controls += (prompts.gm_notes(board),)
    return Message(
        lines(opening, _proposal(board), prompts.question(board)), controls, public, as_of=(board.nonce, board.prompt)
    )


def summary(board: Board, maps: Sequence[MapLabel]) -> str:
    view = board.view
    where = f"In {bold(view.last_known)}." if view.last_known else ""
    if view.unsure and view.last_known:
        where = f"Unsure where you are. Last known area: {bold(view.last_known)}."
    watches = f"{counted(view.watches_since_rest, 'watch', 'watches')} since the last full rest."
    lights = () if view.last_known else view.lights  # The prompt has them.
    if isinstance(view.prompt, InRoom):
        where = ""
    gms = listed(gm.name for gm in board.gms)
    return lines(
        f"GM: {gms}. Pace: {view.pace}. System: {view.system}." if gms else "No GM.",
        *(f"- {bold(each.name)}: {terms.character_line(board.members, each)}" for each in view.characters),
        *(f"- {map_label(label)}" for label in maps),
        where,
        f"Travelled so far: {terms.distance(view.miles, view.hexes)}." if view.miles or view.hexes else "",
        "**The party is lost.**" if view.lost and not view.country else "",
        watches if view.watches_since_rest else "",
        f"Another risks exhaustion for {listed(view.at_risk)}." if view.at_risk else "",
        *(f"The {light.kind} has {span(light.ends - view.clock)} left." for light in lights),
    )


def map_label(label: MapLabel) -> str:
    if not label.name:
        return "**From memory:** the areas that you have been in"
    facts = commas(
        f"held by {escaped(label.holder)}" if label.holder else "held by the party",
        f"made by {escaped(label.maker)}" if label.maker else "",
        "damaged" if label.damaged else "",
    )
    return f"{bold(label.name)}: {facts}"


def _repeats_the_prompt(event: e.PublicEvent, board: Board) -> bool:
    prompt = board.view.prompt
    if isinstance(event, e.Paused):
        return True
    return isinstance(event, e.Dealt) and isinstance(prompt, InWatch) and bool(prompt.hand)


def _ends_a_watch(event: e.PublicEvent) -> bool:
    if isinstance(event, e.EncounterResolved):
        return event.encounter not in {"room", "wandering"}
    return isinstance(event, e.WatchEnded) and event.how != "placed"


def _has_notes(event: e.PublicEvent, board: Board) -> bool:
    """Decided by what is public, so that the button itself tells nothing."""
    if isinstance(event, e.ReachTravelled):
        return (event.card.effect != "quiet" or board.view.country is not None) and bool(board.gms)
    if isinstance(event, e.Rested):
        return event.watched and bool(board.gms)
    if isinstance(event, e.Disoriented):
        return bool(board.gms)
    return isinstance(event, _STAGES)
