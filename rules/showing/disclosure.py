"""Every word of a site that its players may come to read."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.basics.names import fold
from rules.inside.numbering import AREA, ROOM
from rules.state.site_plan import SitePlan, Texts


@dataclass(frozen=True)
class Disclosure:
    names: tuple[str, ...]
    ways: tuple[str, ...]
    aloud: Texts  # By the rooms' true names, which are for the GM.


def disclosures(written: SitePlan) -> tuple[Disclosure, Disclosure]:
    """What is in plain sight, and then what takes a search or an act of the GM's. Numbers come as they are learnt."""
    plan = written.joined_up
    reached = plan.in_plain_sight().in_reach(plan.first_room)
    in_sight = [room for room in plan.graph.names if fold(room) in reached]
    numbers, shared = {ROOM: 0, AREA: 0}, plan.shared_names

    def numbers_of(word: str, places: Iterable[str]) -> list[str]:
        first = numbers[word] + 1
        numbers[word] = last = numbers[word] + sum(plan.awaits_a_number(each) and each not in shared for each in places)
        return [] if last < first else [f"{word} {first}" + f" to {word} {last}" * (last > first)]

    def of(rooms: list[str], labels: Iterable[str]) -> Disclosure:
        areas = dict.fromkeys(group.name for room in rooms if (group := plan.group_of(room)))
        named = (plan.public_name(place) for place in (*rooms, *areas) if not plan.awaits_a_number(place))
        aloud = tuple((room, plan.read_aloud(room)) for room in rooms if plan.read_aloud(room))
        alike = dict.fromkeys(shared[place] for place in (*rooms, *areas) if place in shared)
        names = (*named, *alike, *numbers_of(ROOM, rooms), *numbers_of(AREA, areas))
        return Disclosure(names, tuple(sorted(set(filter(None, labels)))), aloud)

    ways = [(room, label, link) for room in plan.graph.names for _, label, link in plan.ways_from(room)]
    seen = [label for room, label, link in ways if fold(room) in reached and link not in plan.secret]
    others = [room for room in plan.graph.names if fold(room) not in reached]
    return of(in_sight, seen), of(others, {label for _, label, _ in ways}.difference(seen))
