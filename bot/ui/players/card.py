"""The card: a story, and then the present state once, with the question, its buttons and the players' map."""

from collections.abc import Sequence

from bot.ui.board import Board
from bot.ui.players import adventure, country, maps, prompts, terms
from bot.ui.players.events import story
from bot.ui.reply import Control, Message, Panel, Picture, Tone
from bot.ui.text import bold, counted, dotted, escaped, lines, span, time_of_day
from rules.basics import clock
from rules.events import public as e
from rules.views import CountryMap, InWatch, MapView, OnJourney, PartyView, Proposing, Waiting

_WATCHES = {1: "Morning watch", 2: "Evening watch", 3: "Night watch"}


def card(
    board: Board,
    text: str = "",
    controls: tuple[Control, ...] | None = None,
    *,
    public: bool = True,
    moves: Sequence[e.PublicEvent] = (),
) -> Message:
    """`text` is added to its story. It tells of `moves`, if any have just been made."""
    waits = "" if any(isinstance(event, e.Proposed) for event in moves) else proposal(board)
    state = lines(facts(board.view), adventure.standing(board), waits, prompts.question(board))
    panel = Panel(heading(board.view), state, tone(board.view, moves), as_of=board.stamp, moved=bool(moves))
    offered = (*(prompts.buttons(board) if controls is None else controls), *prompts.gm_notes(board))
    return Message(text, offered, public, picture=_picture(board) if public else None, panel=panel)


def heading(view: PartyView) -> str:
    goal = view.prompt.goal if isinstance(view.prompt, OnJourney) else view.heading.goal if view.heading else None
    if view.country and view.country.hexes_to_go:
        goal = view.country.goal
    when = f"{_WATCHES[clock.watch_of(view.clock)]}, day {clock.day_of(view.clock)}"
    return dotted(when, f"making for {escaped(goal)}" if goal else "")


def facts(view: PartyView) -> str:
    gauge = terms.gauge(view.prompt.spent, view.prompt.scale) if isinstance(view.prompt, InWatch) else ""
    burning = view.lights if view.last_known else ()
    lights = (f"{light.kind.capitalize()}: {span(light.ends - view.clock)}" for light in burning)
    dark = "**It is dark**, so a map is read at half score." if view.dark else ""
    low = [each for each in view.supplies if each.is_low]
    warning = f"**Running low:** {terms.supplies_text(low, rates=False)}" if low else ""
    return lines(dotted(gauge, f"**{time_of_day(view.clock)}**", _room(view), *lights), dark, warning, _bearings(view))


def _room(view: PartyView) -> str:
    if view.unsure or not view.last_known:
        return ""
    return f"In {terms.room_name(view.room or view.last_known, view.last_known)}"


def _bearings(view: PartyView) -> str:
    if view.country:
        return country.standing(view.country, lost=view.lost)
    if view.unsure and view.last_known:
        return f"**Unsure where you are.** Last known area: {bold(view.last_known)}."
    if view.heading and view.heading.areas_to_go and not isinstance(view.prompt, OnJourney):
        return f"{counted(view.heading.areas_to_go, 'area')} to {escaped(view.heading.goal)}."
    return "**The party is lost.**" if view.lost else ""


def proposal(board: Board) -> str:
    waits = board.view.prompt
    if not isinstance(waits, Proposing):
        return ""
    return story([e.Proposed(waits.step, waits.label, waits.locked, waits.way)], board.members)


def tone(view: PartyView, moves: Sequence[e.PublicEvent]) -> Tone:
    met: set[object] = {event.card.effect for event in moves if isinstance(event, e.ReachTravelled)}
    if isinstance(view.prompt, Waiting):
        met.add(view.prompt.encounter)
    if met & {"threat", "wandering"} or any(isinstance(event, e.Interrupted) for event in moves):
        return "threat"
    if "discovery" in met:
        return "discovery"
    return "lost" if view.lost or view.unsure else "quiet"


def _picture(board: Board) -> Picture | None:
    match chart := board.chart():
        case MapView():
            return maps.inset(chart)
        case CountryMap():
            return country.inset(chart)
    return None
