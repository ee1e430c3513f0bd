"""The last sitting, in one message."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.ui.players.terms import way_name
from bot.ui.text import bold, commas, counted, escaped, lines, listed, moment, sentences, shortened, units
from rules.events import public as e
from rules.views import Unexplored

_NOTHING = "Nothing has happened yet that is worth a recap."
_LONGEST_ROUTE, _LONGEST_MET, _LONGEST_LEFT = 500, 1700, 450
_MOST_MET = 10  # The latest, but what the bot told in passing goes first.
_NOUNS = {"threat": ("threat",), "discovery": ("discovery", "discoveries"), "wandering": ("encounter",)}


def describe_recap(sitting: Sequence[e.Told], left: Unexplored) -> str:
    events = [event for entry in sitting for event in entry.events]
    stops = [escaped(name) for name, _ in groupby(filter(None, map(_stop, events)))]
    met = [event for event in events if _met(event)]
    if not (stops or met or any(isinstance(event, e.ReachTravelled) for event in events)):
        return _NOTHING
    passing_first = sorted(range(len(met)), key=lambda at: not isinstance(met[at], e.Met))
    kept = [met[at] for at in sorted(passing_first[-_MOST_MET:])]
    shown_stops = _latest(stops, _LONGEST_ROUTE)
    return lines(
        f"**The story since {moment(sitting[0].clock)}**",
        f"You went: {' > '.join(['…'] * (len(shown_stops) < len(stops)) + shown_stops)}." if stops else "",
        _tally(events),
        *(f"- {shortened(_met(event), _LONGEST_MET // max(4, len(kept)))}" for event in kept),
        f"- And {len(met) - len(kept)} more, in `/party log`." if len(kept) < len(met) else "",
        shortened(_left(left), _LONGEST_LEFT),
    )


def _latest(texts: list[str], room: int) -> list[str]:
    kept = 0
    while kept < len(texts) and (room := room - units(texts[-1 - kept]) - 3) >= 0:
        kept += 1
    return texts[len(texts) - kept :]


def _stop(event: e.PublicEvent) -> str | None:
    match event:
        case e.Entered(area=area) | e.Arrived(area) | e.Placed(area):
            return area
        case e.GoalReached(hex_name, place) | e.InHex(hex_name, _, place):
            return place or f"hex {hex_name}"
    return None


def _met(event: e.PublicEvent) -> str:
    match event:
        case e.Shared(text) | e.Met(text) | e.AdventureBegun(text):
            return escaped(" ".join(text.split()))
        case e.Did(deed, outcome):
            return f"{bold(deed)}: {escaped(outcome)}"
        case e.PlaceLearnt(hex_name, name) if name:
            return f"{bold(name)} went on the map, in hex {hex_name}."
        case e.WayFound(room=room):
            return f"You found a hidden way from {escaped(room)}."
    return ""


def _tally(events: Sequence[e.PublicEvent]) -> str:
    reaches = [event for event in events if isinstance(event, e.ReachTravelled)]
    kinds = Counter(kind for event in events for kind in e.encounters_in((event,)))
    miles = round(sum(each.miles for each in reaches))
    rooms = sum(isinstance(event, e.Entered) and event.first for event in events)
    lost = sum(isinstance(event, e.WatchEnded) and event.how == "lost" for event in events)
    counts = commas(
        counted(miles, "mile") if miles else "",
        counted(rooms, "new room") if rooms else "",
        *(counted(count, *_NOUNS[kind]) for kind, count in kinds.items()),
        f"{counted(lost, 'watch', 'watches')} lost" if lost else "",
    )
    return f"In all: {counts or counted(len(reaches), 'quiet reach', 'quiet reaches')}." if counts or reaches else ""


def _left(left: Unexplored) -> str:
    ways = listed((f"{way_name(way.label, way.number)} ({way.room})" for way in left.ways), 6)
    sites = listed((f"{counted(count, 'way')} at {name}" for name, count in left.sites), 4)
    return sentences(
        f"**Left unexplored:** {'; '.join(filter(None, (ways, sites)))}." if ways or sites else "",
        f"**Not yet visited:** {listed(left.places, 6)}." if left.places else "",
    )
