"""Areas from the groups in a drawing, where nothing made the rooms of a group join up."""

from collections.abc import Iterable, Sequence

from bot.ui.readers import sites as words
from rules.maps.plan import Area, Plan
from rules.maps.sketch import Sketch
from rules.names import fold, numbered_name


def areas_of(plan: Plan, groups: Iterable[tuple[str, Sequence[str]]]) -> tuple[list[Area], list[str]]:
    """From each group's name and rooms. The remarks say what was left out."""
    in_sight = plan.in_plain_sight()
    open_to_party = set(in_sight.distances(plan.first_room))
    taken = list(in_sight.names)
    areas: list[Area] = []
    remarks: list[str] = []
    for wanted, rooms in groups:
        if len(rooms) == len(in_sight.boxes):
            remarks.append(words.group_of_everything(wanted))
            continue
        joined = _main_piece(in_sight.only(rooms), open_to_party)
        if len(joined) == 1 < len(rooms):
            remarks.append(words.group_apart(wanted))
            continue
        name = numbered_name(words.area_round(wanted) if wanted in in_sight else wanted, taken)
        taken.append(name)
        areas.append(Area(name, joined))
        if fold(name) != fold(wanted):
            remarks.append(words.group_renamed(wanted, name))
        remarks += words.rooms_left_out(name, [room for room in rooms if room not in joined])
    return areas, remarks


def _main_piece(group: Sketch, open_to_party: set[str]) -> tuple[str, ...]:
    """The largest that hangs together. One that a party can find without searching comes first."""
    pieces = []
    seen: set[str] = set()
    for room in group.names:
        if room not in seen:
            pieces.append(tuple(group.distances(room)))
            seen.update(pieces[-1])
    return max(pieces, key=lambda piece: (len(piece) > 1, piece[0] in open_to_party, len(piece)))
