"""Public events in words."""

from collections.abc import Callable, Iterable
from typing import assert_never

from bot.ui.players import adventure, country, exploring_events, map_events, reach_events, terms
from bot.ui.text import bold, commas, escaped, lines, moment, quote, span, time_of_day
from rules.basics.characters import Character, Members
from rules.events import public as e

_SWITCHES = {"True": "on", "False": "off"}


def describe(event: e.PublicEvent, members: Members) -> str:
    if isinstance(event, e.ReachEvent):
        return reach_events.describe(event, members)
    if isinstance(event, e.MapEvent):
        return map_events.describe(event)
    if isinstance(event, e.ExploringEvent):
        return exploring_events.describe(event)
    if isinstance(event, e.CountryEvent):
        return country.describe(event)
    if isinstance(event, e.AdventureEvent):
        return adventure.describe(event, members)
    return _party(event, members)


def story(
    events: Iterable[e.PublicEvent], members: Members, small: Callable[[e.PublicEvent], bool] = lambda _: False
) -> str:
    """Whom a GM acted for belongs in the log's heading instead."""
    told = [event for event in events if not isinstance(event, e.ActedFor)]
    said_better = [e.Placed(event.room) for event in told if isinstance(event, e.Entered) and not event.minutes]
    return lines(*("-# " * small(event) + describe(event, members) for event in told if event not in said_better))


def _party(event: e.PartyEvent, members: Members) -> str:
    match event:
        case e.SampleLoaded():
            return (
                "Mira, Odo and Brann are deep in the **treasure vaults**, with Odo's own map and one that Brann "
                "bought from a pedlar. Anyone may play them. Find the way out, and get home to **Highford**."
            )
        case e.SeatChanged(member, seated=True):
            return f"**{terms.member_name(members, member)}** is now a GM here."
        case e.SeatChanged(member):
            return f"**{terms.member_name(members, member)}** is no longer a GM here."
        case e.SettingChanged(name, value):
            return f"The GM sets {escaped(name.replace('_', ' '))} to {bold(_SWITCHES.get(value, value))}."
        case e.CharacterChanged(before, after):
            return _character(before, after, members)
        case e.Rested(minutes, refreshed=True):
            return f"The party rests for {span(minutes)}, and is fresh again."
        case e.Rested(minutes, watched=True):
            return f"The party rests for {span(minutes)}, short of the eight hours of a full rest."
        case e.Rested(minutes):
            return f"The party rests for {span(minutes)}."
        case e.TimeSet(before, after) if after > before:
            return f"The GM moves the clock on {span(after - before)}, to {moment(after)}."
        case e.TimeSet(before, after):
            return f"The GM moves the clock back {span(before - after)}, to {moment(after)}."
        case e.LightLit(light, minutes):
            return f"A {light} is lit. It will burn for {span(minutes)}."
        case e.LightOut(light, None):
            return f"The {light} is put out."
        case e.LightOut(light, at):
            return f"**The {light} burns out** at {time_of_day(at or 0)}."
        case e.LightRestored(light, minutes):
            return f"The {light} has {span(minutes)} left."
        case e.SuppliesCounted(supplies, typed):
            return f"{'Supplies' if typed else 'Left'}: {terms.supplies_text(supplies, rates=typed)}"
        case e.Weather(day, text):
            return f"Dawn, day {day}: {escaped(' '.join(text.split()))}"
        case e.KnowledgeShared():
            return "The party **learns all that another knows**: its country, places, rooms and notes."
        case e.ActedFor(who):
            return f"GM, acting for {terms.who(members, who)}"
        case e.Paused():
            return "That waits for the GM."
        case e.TookOver(member, who):
            return f"{terms.member_name(members, member)} takes over from {terms.who(members, who)}, for this choice."
        case e.Shared(text):
            return f"The GM shares:\n{quote(text)}"
        case e.TakenBack(entry):
            return f"**The GM takes back** entry {entry} of the log."
        case _:
            assert_never(event)


def _character(before: Character | None, after: Character | None, members: Members) -> str:
    if before and after:
        return f"{bold(before.name)} is edited: {commas(*_changes(before, after, members)) or 'a new player'}."
    if after:
        return f"{bold(after.name)} joins the party: {terms.character_line(members, after)}."
    return f"{bold(before.name) if before else 'Someone'} leaves the party. Any maps stay with it."


def _changes(before: Character, after: Character, members: Members) -> list[str]:
    changes = [f"now called {bold(after.name)}"] if before.name != after.name else []
    old = terms.character_facts(members, before)
    for fact, new in terms.character_facts(members, after).items():
        if new == old[fact]:
            continue
        if new and old[fact]:
            changes.append(f"{new} (was {old[fact]})")
        else:
            changes.append(new or f"no longer {fact}")
    return changes
