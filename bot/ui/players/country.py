"""The country in words and pictures."""

from typing import assert_never

from bot.pictures.country_scene import CountryScene, inset_cells
from bot.ui.board import Board
from bot.ui.reply import Menu, Message, Picture
from bot.ui.text import bold, commas, counted, escaped, lines, listed, route, sentences, shortened, span
from rules.basics import hex_grid
from rules.basics.clock import HOUR
from rules.events import public as e
from rules.views import NOWHERE, CountryMap, CountryView

TITLE = "The known country"
_PLACES_LISTED = 25
_PLACES_OFFERED = 24
_TRAIL_LISTED = 12


def describe(event: e.CountryEvent) -> str:
    match event:
        case e.InHex(hex_name, terrain, place, found=True):
            return f"**You have your bearings again.** The party is {where(hex_name, terrain, place)}."
        case e.InHex(hex_name, terrain, place):
            return f"The party is {where(hex_name, terrain, place)}."
        case e.HeadingSet():
            return _heading(event)
        case e.HeadingLost(""):
            return "No open way leads **anywhere new**."
        case e.HeadingLost(goal):
            return f"You know **no way on** toward {escaped(goal)}. `/reach toward` sets another heading."
        case e.Blocked(hex_name, terrain):
            return f"The way is **blocked** by {hex_named(hex_name, terrain)}."
        case e.GoalReached(hex_name, place, last=True):
            return f"**You arrive** at {bold(place or hex_name)}."
        case e.GoalReached(hex_name, place):
            return f"You pass {bold(place or hex_name)}."
        case e.BearingsLost():
            return "Nothing looks as you expected. **The party is lost.**"
        case e.PlaceLearnt(hex_name, ""):
            return f"What the map showed in hex {hex_name} is rubbed out."
        case e.PlaceLearnt(hex_name, name):
            return f"{bold(name)} goes on the map, in hex {hex_name}."
        case _:
            assert_never(event)


def _heading(event: e.HeadingSet) -> str:
    if not event.goals:
        return "The party drops its heading."
    goals = ", then ".join(map(bold, event.goals))
    if event.hexes is None:
        return f"Heading {goals}."
    hexes = counted(event.hexes, "hex", "hexes")
    if event.minutes is None:
        return f"Making for {goals}: {hexes}."
    time = counted(round(event.minutes / HOUR), "hour") if event.minutes >= HOUR else span(event.minutes)
    return f"Making for {goals}: {hexes}, about {time}."


def hex_named(hex_name: str, terrain: str) -> str:
    """The lost hear no hex, and not every hex has a terrain."""
    if hex_name and terrain:
        return f"{escaped(terrain)} ({hex_name})"
    return escaped(terrain) or (f"hex {hex_name}" if hex_name else "open country")


def where(hex_name: str, terrain: str, place: str) -> str:
    return f"at {bold(place)} ({hex_name})" if place else f"in {hex_named(hex_name, terrain)}"


def through(hexes: tuple[tuple[str, str], ...]) -> str:
    named = [hex_named(*each) for each in hexes]
    if len(named) > _TRAIL_LISTED:
        named[_TRAIL_LISTED - 2 : -1] = [f"{len(named) - _TRAIL_LISTED + 1} more"]
    return named[0] if len(named) == 1 else f"{commas(*named[:-1])} and {named[-1]}"


def standing(view: CountryView, *, lost: bool) -> str:
    goal = escaped(view.goal or "")
    if lost:
        return f"**Lost**, and still making for {goal}." if goal and view.hexes_to_go else "**Lost.**"
    goal += f", by way of {escaped(view.by_way_of)}" if view.by_way_of else ""
    ahead = f"Heading {goal}." if goal else "With no heading, cards keep you in this hex."
    if view.hexes_to_go:
        ahead = f"{counted(view.hexes_to_go, 'hex', 'hexes')} to {goal}."
    if not view.miles_out or not view.place:
        return sentences(f"You are {where(view.hex, view.terrain, view.place)}.", ahead)
    miles = counted(max(1, round(view.miles_out)), "mile")
    ahead = "You have turned back." if view.goal == view.place and view.hexes_to_go == 1 else ahead
    return sentences(f"You are {miles} out of {bold(view.place)} ({view.hex}).", ahead)


def menu(board: Board, view: CountryView) -> tuple[Menu, ...]:
    options = tuple((f"{name} ({hex_name})", hex_name) for hex_name, name in view.places)
    if view.goal:
        options = (*options[:_PLACES_OFFERED], ("Nowhere: drop the heading", NOWHERE))
    return (Menu("Head for", board.action("toward"), options),) if options else ()


def show(country: CountryMap, notes: tuple[tuple[str, str], ...]) -> Message:
    here, terrain = country.here, dict(country.terrain)
    place = hex_grid.cell_of(here.hex) or (0, 0)
    near = [
        name
        for cell in sorted(hex_grid.neighbours(place, country.layout))
        if (name := hex_grid.name_of(cell)) in terrain
    ]
    places = [
        f"- {bold(name)} ({hex_name}): {_away(away, lost=country.lost)}" for hex_name, name, away in country.places
    ]
    if len(places) > _PLACES_LISTED:
        places[_PLACES_LISTED:] = [f"- and {len(places) - _PLACES_LISTED} more, farther off"]
    names = {hex_name: name for hex_name, name, _ in country.places}
    text = lines(
        f"**{TITLE}**",
        standing(here, lost=country.lost),
        f"You last knew that you were {where(here.hex, here.terrain, here.place)}." if country.lost else "",
        f"Around {here.hex}: {through(tuple((name, terrain[name]) for name in near))}." if near else "",
        f"Ahead: {listed(country.path, _TRAIL_LISTED)}." if country.path else "",
        f"The trail lately: {route(country.trail[-_TRAIL_LISTED:])}." if len(country.trail) > 1 else "",
        *places,
        "**Notes**" if notes else "",
        *(f"- {bold(f'{names[at]} ({at})' if at in names else at)}: {escaped(note)}" for at, note in notes),
    )
    return Message(text, public=True, picture=Picture(scene(country), alt_text(TITLE, here.hex, country.terrain)))


def scene(country: CountryMap) -> CountryScene:
    places = tuple((hex_name, name) for hex_name, name, away in country.places if away <= country.radius)
    return CountryScene(
        TITLE, country.layout, country.terrain, places, country.trail, country.path, country.here.hex, country.lost
    )


def inset(country: CountryMap) -> Picture:
    """A window of one size round the party, in which the hexes that it has not seen are blank."""
    layout, here, seen = country.layout, country.here.hex, dict(country.terrain)
    window = {name: seen.get(name, "") for name in map(hex_grid.name_of, inset_cells(here, layout))}
    places = tuple((hex_name, name) for hex_name, name, _ in country.places if hex_name in window)
    trail, ahead = country.trail[-_TRAIL_LISTED:], country.path[:_TRAIL_LISTED]
    drawn = CountryScene(TITLE, layout, tuple(window.items()), places, trail, ahead, here, country.lost, inset=True)
    return Picture(drawn, alt_text(TITLE, here, drawn.terrain))


def alt_text(title: str, centre: str, terrain: tuple[tuple[str, str], ...]) -> str:
    hexes = commas(*(f"{name} {kind}" for name, kind in terrain if kind)) or "none is known"
    return shortened(f"{title}, a hex map around {centre}. Terrain: {hexes}.", 1000)


def _away(hexes: int, *, lost: bool) -> str:
    if lost:
        return f"{counted(hexes, 'hex', 'hexes')} from there" if hexes else "there"
    return f"{counted(hexes, 'hex', 'hexes')} away" if hexes else "in this hex"
