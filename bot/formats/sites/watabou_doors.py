"""What a party sees of each way in a One Page Dungeon, and which ways are shut."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bot.formats.sites import watabou_floor as floor
from bot.formats.sites.watabou_floor import Route, Square
from bot.ui.readers import watabou as words

_OBSTACLES = {floor.PORTCULLIS: words.PORTCULLIS, floor.LOCKED: words.LOCKED_DOOR, floor.BARRED: words.BARRED_DOOR}
# A lock does not show until the door is tried.
_LOOKS = {
    floor.OPENING: words.PASSAGE,
    floor.ARCH: words.ARCHWAY,
    floor.STAIRS_OUT: words.STAIRS,
    floor.PORTCULLIS: words.PORTCULLIS,
    floor.BARRED: words.BARRED_DOOR,
    floor.STAIRS_DOWN: words.STAIRS,
    floor.STEPS: words.STEPS,
}


def obstacles(way: Route) -> list[str]:
    return [obstacle for kind, obstacle in _OBSTACLES.items() if kind in way.doors]


def easiest(ways: Iterable[Route]) -> list[Route]:
    """A site has one link between two areas. Both of its ends settle on the same way."""
    best: dict[tuple[Square, Square], Route] = {}
    for way in sorted(ways, key=_difficulty):
        best.setdefault((way.a, way.b), way)
    return [best[pair] for pair in sorted(best)]


def passed_over(ways: Iterable[Route], kept: Iterable[Route]) -> Iterator[tuple[Route, str]]:
    """The ways through a door that lost to an easier one, each with its words for the GM."""
    best = {(way.a, way.b): way for way in kept}
    for way in ways:
        if way.from_a != best[way.a, way.b].from_a and way.doors - {floor.OPENING}:
            kinds = [words.HIDDEN_DOOR] if floor.SECRET in way.doors else obstacles(way)
            yield way, words.way_label(way.from_a.step, ", ".join(kinds) or _LOOKS.get(way.from_a.door, words.DOOR))


def _difficulty(way: Route) -> tuple[bool, bool, list[floor.Exit]]:
    return floor.SECRET in way.doors, bool(obstacles(way)), sorted((way.from_a, way.from_b))


def labelled(ways: Iterable[Route]) -> Iterator[tuple[Route, str]]:
    """Open ways that look alike are numbered from the west or north. Secret ones take no part in that."""
    alike: dict[tuple[Square, str], list[Route]] = defaultdict(list)
    for way in sorted(ways, key=lambda way: way.from_a):
        if floor.SECRET in way.doors:
            yield way, words.way_label(way.from_a.step, words.PANEL)
        else:
            alike[way.a, words.way_label(way.from_a.step, _LOOKS.get(way.from_a.door, words.DOOR))].append(way)
    for (_, label), group in alike.items():
        for number, way in enumerate(group, 1):
            yield way, words.numbered(label, number) if len(group) > 1 else label
