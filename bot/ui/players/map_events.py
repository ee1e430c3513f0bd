"""What happens on a journey, and to maps, in words."""

from typing import assert_never

from bot.ui.text import bold, escaped, route, span
from rules.events import public as e


def describe(event: e.MapEvent) -> str:
    match event:
        case e.SetOut():
            return _set_out(event)
        case e.StageWaits():
            return "The party walks on."
        case e.Arrived(area, minutes, True):
            return f"After {span(minutes)} you recognise where you are: {bold(area)}."
        case e.Arrived(area, minutes):
            return f"You reach {bold(area)} after {span(minutes)}."
        case e.NotArrived(toward, minutes, maybe_there=True):
            return f"{span(minutes)} on, looking for {escaped(toward)}, you are **unsure where you are**."
        case e.NotArrived(toward, minutes):
            return f"{span(minutes)} on, you have not found {escaped(toward)} and are **unsure where you are**."
        case e.NoSuchWay(area, toward, minutes):
            return (
                f"After {span(minutes)} you are in {bold(area)}, and there is **no such way** to {escaped(toward)}. "
                "You strike the line from the map."
            )
        case e.Interrupted():
            return "**An encounter!** Something has crossed your path."
        case e.GoalDropped(goal):
            return f"The map shows **no route** to {escaped(goal)} from here, so you leave it out."
        case e.JourneyEnded(how, goal):
            return {
                "arrived": "The journey is over.",
                "stopped": f"The party gives up making for {escaped(goal)}.",
                "no route": f"The map shows **no route** to {escaped(goal)} from here, so the journey ends.",
            }[how]
        case e.Placed(area):
            return f"The party is in {bold(area)}." if area else "The party is out in the open."
        case e.MapChanged(how, held_map, holder):
            return {
                "given": f"{escaped(holder or '')} now holds {bold(held_map)}.",
                "started": f"{escaped(holder or '')} starts {bold(held_map)}. It will grow as the party moves on.",
                "drawn": f"{escaped(holder or '')} draws {bold(held_map)}.",
                "damaged": f"{bold(held_map)} is damaged.",
                "mended": f"{bold(held_map)} is mended.",
                "removed": f"{bold(held_map)} is gone.",
            }[how]
        case e.AreaRenamed(old, new):
            return f"{escaped(old)} is now called {bold(new)}."
        case _:
            assert_never(event)


def _set_out(event: e.SetOut) -> str:
    means = f"by {escaped(event.map)}" if event.map else "from memory"
    opening = f"{bold(event.reader)} leads {means}" if event.reader else f"The party goes {means}"
    if event.unsure:
        return f"{opening}, from where you last knew you were: {route(event.route)}."
    return f"{opening}: {route(event.route)}."
