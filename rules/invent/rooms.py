"""Rooms in the making, and the plan that they become."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.basics.map_graph import Box, Line, MapGraph
from rules.invent.teller import Teller
from rules.state.adventure import Deed
from rules.state.site_plan import SitePlan, Way


@dataclass
class Room:
    site: str
    name: str
    door: str  # What any way to it looks like, so that choosing a way is not a blind guess.
    aloud: str
    deeds: list[Deed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def dealt(cls, teller: Teller, table: str, **effects: Any) -> "Room":  # noqa: ANN401
        """The row has a name, a door and a look, and perhaps a deed, its outcome and the word `noisy`."""
        name, door, look, *deed = teller.fields(table)
        room = cls(teller.facts["site"], teller.phrase(name), teller.phrase(door), teller.say(look))
        if deed:
            room.offer(teller, *deed[:2], noisy="noisy" in deed, **effects)
        return room

    def furnish(self, teller: Teller, look: str) -> None:
        self.aloud += f" {teller.say(look)}"

    def offer(self, teller: Teller, label: str, outcome: str, aside: str = "", **effects: Any) -> None:  # noqa: ANN401
        """The `aside` is for a GM."""
        deed = Deed(self.site, self.name, teller.say(label), teller.say(outcome), **effects)
        self.deeds.append(deed)
        aside = aside or "{noise}" * deed.noisy
        self.notes.append(f"{deed.label}: {deed.outcome} {teller.say(aside)}".strip())


def way(a: Room, b: Room) -> Way:
    return Way(a.name, b.name, b.door, a.door)


def plan_of(rooms: Sequence[Room], ways: Iterable[Way], minutes: int | None = None) -> SitePlan:
    """The first room is the way out."""
    ways = list(ways)
    boxes = (Box(room.name, way_out=room is rooms[0]) for room in rooms)
    return SitePlan.of(
        MapGraph.of(boxes, (Line(each.a, each.b, minutes) for each in ways)),
        notes=((room.name, "\n".join(room.notes)) for room in rooms),
        aloud=((room.name, room.aloud) for room in rooms),
        ways=ways,
    )
