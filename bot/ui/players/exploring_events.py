"""What happens in exploring, in words."""

import math
from typing import assert_never

from bot.ui.players.terms import room_name, way_name
from bot.ui.text import bold, counted, escaped, lines, quote, sentences, span
from rules.basics.clock import pip_minutes
from rules.events import public as e


def describe(event: e.ExploringEvent) -> str:
    match event:
        case e.Entered():
            return lines(_entered(event), quote(event.aloud))
        case e.ExploringOpened():
            return "This place is open to exploring, once the party stops and knows where it is."
        case e.Proposed():
            return _proposed(event)
        case e.Unlocked(label):
            return f"The lock gives: {bold(label)} is open." if label else "The lock gives, and the way is open."
        case e.Halted(why, minutes):
            return {
                "refused": "Not that way, says the GM.",
                "locked": f"{span(minutes)} on, the way is **still locked**.",
                "left": "You leave it locked.",
                "gone": "That way is not there after all.",
                "no way out": f"{span(minutes)} on, you have found **no way out** here, and strike it from the map.",
            }[why]
        case e.Disoriented(minutes):
            return f"{span(minutes)} on, nothing looks as it should. You are **unsure where you are**."
        case e.Searched(minutes, found=True):
            return f"You search for {span(minutes)}."
        case e.Searched(minutes):
            return f"You search for {span(minutes)}, and find no hidden way."
        case e.WayFound(number, label, room):
            return f"**You find a hidden way** from {escaped(room)}: {bold(way_name(label, number))}."
        case e.AreaSought(""):
            return "The party will push **onward**, to wherever it has not been."
        case e.AreaSought(goal, 0):
            return f"Making for {bold(goal)}."
        case e.AreaSought(goal, areas, minutes):
            turns = counted(max(1, math.ceil(minutes / pip_minutes("underground"))), "turn")
            return f"Making for {bold(goal)}: {counted(areas, 'area')}, about {turns}."
        case e.WayTaken(number, label):
            return f"You take {bold(way_name(label, number))}, which is new to you."
        case e.BearingsFound(minutes):
            looked = f"You look about for {span(minutes)}." if minutes else ""
            return sentences(looked, "**You have your bearings again.**")
        case e.MapNoted(area, ""):
            return f"The notes on {bold(area)} are rubbed out."
        case e.MapNoted(area, text):
            return lines(f"Noted on the map, at {bold(area)}:", quote(text))
        case _:
            assert_never(event)


def _entered(event: e.Entered) -> str:
    room = room_name(event.room, event.area)
    if not event.minutes:
        return f"You are in {room}."
    if event.first:
        return f"{span(event.minutes)} on, you enter {room}."
    return f"{span(event.minutes)} on, you are back in {room}."


def _proposed(event: e.Proposed) -> str:
    if event.locked and (event.label or event.step == "way"):
        return f"The party tries {bold(way_name(event.label, event.way))}, and it is **locked**."
    if event.locked:
        return "The way on is **locked**."
    match event.step:
        case "way" | "link":
            return f"The party means to take {bold(way_name(event.label, event.way))}."
        case "room" | "area":
            return f"The party means to go to {bold(event.label)}."
        case "back":
            return "The party means to go back."
        case "search":
            return "The party means to search."
        case "out":
            return "The party means to make for the way out."
        case "enter":
            return "The party means to go in."
        case "draw":
            return "The party means to travel by the cards."
        case "open":
            return "The party means to explore."
