"""Every word of a site that its players may come to read."""

from dataclasses import dataclass

from rules.maps.numbering import AREA, ROOM
from rules.maps.plan import Plan, Texts
from rules.names import fold


@dataclass(frozen=True)
class Disclosure:
    names: tuple[str, ...]
    ways: tuple[str, ...]
    aloud: Texts  # By the rooms' true names, which are for the GM.


def disclosures(written: Plan) -> tuple[Disclosure, Disclosure]:
    """What is in plain sight, and then what takes a search or an act of the GM's. Numbers come as they are learnt."""
    plan = written.joined_up
    reached = plan.in_plain_sight().in_reach(plan.first_room)
    in_sight = [room for room in plan.sketch.names if fold(room) in reached]
    numbers = {ROOM: 0, AREA: 0}

    def name(place: str) -> str:
        if not plan.awaits_a_number(place):
            return plan.public_name(place)
        word = ROOM if place in plan.sketch else AREA
        numbers[word] += 1
        return f"{word} {numbers[word]}"

    def of(rooms: list[str], labels: list[str]) -> Disclosure:
        areas = dict.fromkeys(group.name for room in rooms if (group := plan.group_of(room)))
        aloud = tuple((room, plan.read_aloud(room)) for room in rooms if plan.read_aloud(room))
        return Disclosure(tuple(map(name, (*rooms, *areas))), tuple(sorted(set(filter(None, labels)))), aloud)

    ways = [(room, label, link) for room in plan.sketch.names for _, label, link in plan.ways_from(room)]
    seen = [label for room, label, link in ways if fold(room) in reached and link not in plan.secret]
    others = [room for room in plan.sketch.names if fold(room) not in reached]
    return of(in_sight, seen), of(others, list({label for _, label, _ in ways}.difference(seen)))
