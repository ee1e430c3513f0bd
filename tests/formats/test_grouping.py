import random
from dataclasses import replace

import pytest

from bot.formats import grouped
from bot.formats.sites.text.reader import parse, write
from rules.basics.map_graph import Box, Line, MapGraph
from rules.state.site_plan import SitePlan, Way


def row(letter, count):
    return " - ".join(f"{letter}{number}" for number in range(1, count + 1))


def areas(*lines):
    return {area.name: set(area.rooms) for area in grouped(parse("\n".join(lines)).value).areas}


def rooms(letter, count):
    return set(row(letter, count).split(" - "))


def dungeon(rng):
    names = [f"room {number}" for number in range(rng.randint(13, 200))]
    pairs = [(name, rng.choice(names[max(0, index - 4) : index])) for index, name in enumerate(names) if index]
    pairs += [tuple(rng.sample(names, 2)) for _ in range(rng.choice((0, 5, 2 * len(names))))]
    graph = MapGraph.of(map(Box, names), (Line(*pair) for pair in pairs))
    locks = [Way(*pair, locked=True) for pair in rng.sample(pairs, len(pairs) // 10)]
    return SitePlan.of(graph, rng.sample(pairs, len(pairs) // 15), [(names[0], "damp")], ways=locks)


@pytest.mark.parametrize("seed", range(30))
def test_a_grouping_is_sound_and_within_size_and_changes_nothing_else(seed):
    plan = dungeon(random.Random(seed))
    result = grouped(plan)
    result.require_sound()
    sizes = [len(area.rooms) for area in result.areas]
    assert 2 <= min(sizes) <= max(sizes) <= 8
    assert sum(size for size in sizes if size >= 4) >= 0.7 * len(plan.graph.boxes)
    assert replace(result, areas=(), numbered=()) == plan
    assert parse(write(result)).value == result


@pytest.mark.parametrize("text", [row("a", 12), row("a", 13) + "\nTop: (rooms) a1, a2", row("a", 13).replace("-", "?")])
def test_no_offer(text):
    assert grouped(parse(text).value) is None


def test_cuts_fall_at_locks():
    found = areas(row("a", 4), row("b", 8), row("c", 4), "a4 - b1 (way: locked)", "b8 - c1 (way: locked)")
    assert found == {"Zone 1": rooms("a", 4), "Zone 2": rooms("b", 8), "Zone 3": rooms("c", 4)}


def test_cuts_fall_at_narrow_necks():
    found = areas(f"{row('a', 5)} - a1", f"{row('b', 7)} - b1", f"{row('c', 5)} - c1", "a3 - b1", "b4 - c1")
    assert found == {"Zone 1": rooms("a", 5), "Zone 2": rooms("b", 7), "Zone 3": rooms("c", 5)}


def test_no_cut_betrays_a_secret_wing():
    plain = areas(row("a", 14))
    one = areas(row("a", 14), f"a9 ? {row('c', 5)}")
    two = areas(f"a1 ? {row('b', 5)}", row("a", 14), "a2 ? closet", f"a9 ? {row('c', 5)}")
    assert list(plain) == ["Zone 1", "Zone 2"]
    assert all(group in one.values() for group in plain.values())
    assert all(group in two.values() for group in one.values())
    assert not any("closet" in group for group in two.values())


def test_names_keep_clear_of_the_rooms():
    assert list(areas(row("Zone ", 14))) == ["Zone 15", "Zone 16"]
