"""Public events in words."""

from typing import assert_never

from bot.ui.board import Members
from bot.ui.players import terms
from bot.ui.text import bold, counted, listed, moment, plain, quote, route, span, time_of_day
from rules.characters import Character
from rules.events import public as e


def describe(event: e.PublicEvent, members: Members) -> str:
    if isinstance(event, e.ReachEvent):
        return _reach(event, members)
    if isinstance(event, e.MapEvent):
        return _map(event)
    return _party(event, members)


def _party(event: e.PartyEvent, members: Members) -> str:
    match event:
        case e.SampleLoaded():
            return (
                "Mira, Odo and Brann are deep in the **treasure vaults**, with Odo's own map and one that Brann "
                "bought from a pedlar. Anyone may play them."
            )
        case e.SeatChanged(member, seated):
            return f"**{terms.member_name(members, member)}** is {'now' if seated else 'no longer'} a GM here."
        case e.SettingChanged(name, value):
            return f"The GM sets {plain(name.replace('_', ' '))} to {bold(value)}."
        case e.CharacterChanged(before, after):
            return _character(before, after, members)
        case e.Rested(minutes, refreshed):
            return f"The party rests for {span(minutes)}{', and is fresh again' if refreshed else ''}."
        case e.TimeSet(before, after):
            change = f"on {span(after - before)}" if after > before else f"back {span(before - after)}"
            return f"The GM moves the clock {change}, to {moment(after)}."
        case e.LightLit(light, minutes):
            return f"A {light} is lit. It will burn for {span(minutes)}."
        case e.LightOut(light, None):
            return f"The {light} is put out."
        case e.LightOut(light, at):
            return f"**The {light} burns out** at {time_of_day(at or 0)}."
        case e.Shared(text):
            return f"The GM shares:\n{quote(text)}"
        case e.TakenBack(entry):
            return f"**The GM takes back** entry {entry} of the log."
        case _:
            assert_never(event)


def _character(before: Character | None, after: Character | None, members: Members) -> str:
    if before and after:
        old, new = terms.character_facts(members, before), terms.character_facts(members, after)
        changes = [f"now called {bold(after.name)}"] * (before.name != after.name) + [
            f"{new[fact]} (was {old[fact]})" if old[fact] and new[fact] else new[fact] or f"no longer {fact}"
            for fact in new
            if new[fact] != old[fact]
        ]
        return f"{bold(before.name)} is edited: {', '.join(changes) or 'a new player'}."
    if after:
        return f"{bold(after.name)} joins the party: {terms.character_line(members, after)}."
    return f"{bold(before.name) if before else 'Someone'} leaves the party. Any maps stay with it."


def _reach(event: e.ReachEvent, members: Members) -> str:
    match event:
        case e.Consulted(orienteer, advisers, save, d20, passed):
            needs = f"{save.target} or {'under' if save.under else 'over'}"
            how = "as typed, not rolled" if d20 is None else f"d20 = {d20}, needing {needs}"
            result = "**passes**, and the advice counts" if passed else "**fails**, and the Int modifier is forfeit"
            return f"{terms.who(members, orienteer)} consults {listed(advisers)}. The Charisma save ({how}) {result}."
        case e.WatchOpened(orienteer, modifier, size, randomiser, earlier, at_risk):
            draws = counted(size, *terms.piece(randomiser))
            text = f"{terms.who(members, orienteer)} leads a watch at {modifier:+}: {draws} a reach."
            text += f" It is watch {earlier + 1} without rest." if earlier else ""
            return text + (f" **At risk of exhaustion:** {listed(at_risk)}." if at_risk else "")
        case e.OrienteerSwapped(orienteer):
            return f"The GM hands the watch to {terms.who(members, orienteer)}."
        case e.Dealt(orienteer, hand):
            return f"{terms.who(members, orienteer)} draws {terms.hand_names(hand)}."
        case e.ReachTravelled(card, joker, scale, spent, miles, hexes):
            found = "all quiet" if card.effect == "quiet" else f"**a {card.effect}**"
            parts = [counted(card.value, terms.unit(scale)), terms.distance(miles, hexes), f"and {found}"]
            name = f"{'Joker as ' if joker else ''}{terms.card_name(card)}"
            return f"**{name}**: {', '.join(filter(None, parts))}. {terms.gauge(spent, scale)}"
        case e.WatchEnded():
            return _watch_ended(event)
        case e.EncounterResolved(encounter):
            return f"The {encounter} is resolved."
        case _:
            assert_never(event)


def _watch_ended(event: e.WatchEnded) -> str:
    opening = {
        "full": "The watch is over.",
        "early": f"The watch ends early, and the rest of it ({span(event.idle_minutes)}) passes.",
        "lost": "**The party is lost.** That reach made no progress, and the watch is over.",
        "placed": "The GM ends the watch.",
    }[event.how]
    distance = terms.distance(event.miles, event.hexes)
    parts = (
        opening,
        distance and f"It covered {distance}.",
        "The party is no longer lost." if event.found_the_way else "",
        f"Pressing on without rest risks exhaustion for {listed(event.at_risk)}." if event.at_risk else "",
    )
    return " ".join(filter(None, parts))


def _map(event: e.MapEvent) -> str:
    match event:
        case e.SetOut(reader, sheet, areas, unsure):
            start = ", from where you last knew you were" if unsure else ""
            return f"{bold(reader)} leads by {plain(sheet)}{start}: {route(areas)}."
        case e.StageWaits():
            return "The party walks on."
        case e.Arrived(area, minutes, True):
            return f"After {span(minutes)} you recognise where you are: {bold(area)}."
        case e.Arrived(area, minutes):
            return f"You reach {bold(area)} after {span(minutes)}."
        case e.NotArrived(toward, minutes):
            return f"{span(minutes)} on, you have not found {plain(toward)} and are **unsure where you are**."
        case e.NoSuchWay(area, toward, minutes):
            return (
                f"After {span(minutes)} you are in {bold(area)}, and there is **no such way** to {plain(toward)}. "
                "You strike the line from the map."
            )
        case e.Interrupted():
            return "**An encounter!** Something has crossed your path."
        case e.JourneyEnded(how, goal):
            return {
                "arrived": "The journey is over.",
                "stopped": f"The party gives up making for {plain(goal)}.",
                "no route": f"The map shows **no route** to {plain(goal)} from here, so the journey ends.",
            }[how]
        case e.Placed(area):
            return f"The party is in {bold(area)}." if area else "The party is out in the open."
        case e.MapChanged(how, sheet, holder):
            return {
                "given": f"{plain(holder or '')} now holds {bold(sheet)}.",
                "started": f"{plain(holder or '')} starts {bold(sheet)}. It will grow as the GM moves the party on.",
                "drawn": f"{plain(holder or '')} draws {bold(sheet)}.",
                "damaged": f"{bold(sheet)} is damaged.",
                "mended": f"{bold(sheet)} is mended.",
                "removed": f"{bold(sheet)} is gone.",
            }[how]
        case e.AreaRenamed(old, new):
            return f"{plain(old)} is now called {bold(new)}."
        case _:
            assert_never(event)
