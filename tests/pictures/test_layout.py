import math
import random
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.pictures.geometry import along
from bot.pictures.grid import arrange
from bot.pictures.labels import Label
from bot.pictures.layout import lay_out
from rules.basics import limits
from tests.pictures.test_times import assert_each_label_is_alone_on_its_line, random_links


def overlap(a, b):
    return abs(a.x - b.x) < (a.width + b.width) / 2 and abs(a.y - b.y) < (a.height + b.height) / 2


def assert_nothing_is_covered(layout, links, spacing):
    assert not any(overlap(a, b) for a, b in combinations([*layout.boxes, *layout.labels.values()], 2))
    assert list(layout.paths) == links
    for (a, b), path in layout.paths.items():
        assert layout.boxes[a].holds(path[0])
        assert layout.boxes[b].holds(path[-1])
        others = [box for number, box in enumerate(layout.boxes) if number not in (a, b)]
        assert not any(box.holds(point) for point in along(path, spacing) for box in others)


@st.composite
def graphs(draw):
    sizes = draw(st.lists(st.tuples(st.integers(96, 212), st.integers(57, 250)), min_size=2, max_size=12))
    pairs = list(combinations(range(len(sizes)), 2))
    return sizes, draw(st.lists(st.sampled_from(pairs), unique=True, max_size=30))


@settings(max_examples=25)
@given(graphs())
def test_nothing_overlaps_and_no_line_passes_behind_a_box(graph):
    sizes, links = graph
    assert_nothing_is_covered(lay_out(sizes, links, dict.fromkeys(links, Label(70, 24, 20))), links, spacing=5)


@pytest.mark.parametrize(("count", "seed"), [*((3 + seed, seed) for seed in range(20)), (60, 0), (limits.AREAS, 0)])
def test_an_outline_holds_its_own_boxes_and_touches_nothing_else(count, seed):
    rng = random.Random(seed)
    links = random_links(rng, count, extra=count // 3)
    loose, groups = rng.sample(range(count), count), []
    while len(loose) > seed % 3:
        size = rng.randint(1, 8)
        groups.append([count + len(groups), *loose[:size]])
        del loose[:size]
    sizes = [(rng.randint(96, 212), rng.randint(30, 140)) for _ in range(count + len(groups))]
    layout = lay_out(sizes, links, dict.fromkeys(links[::3], Label(70, 24, 20)), groups)
    assert_nothing_is_covered(layout, links, spacing=5 if count < 60 else 50)
    assert not any(overlap(a.grown(10), b.grown(10)) for a, b in combinations(layout.outlines, 2))
    for group, outline in zip(groups, layout.outlines, strict=True):
        assert {number for number, box in enumerate(layout.boxes) if overlap(box.grown(20), outline)} == set(group)
        for x, y, width, height in (layout.boxes[number] for number in group):
            assert outline.holds((x - width / 2, y - height / 2))
            assert outline.holds((x + width / 2, y + height / 2))


def test_sixteen_rooms_in_areas_keep_to_four_columns_with_short_lines():
    links = list(pairwise(range(16)))
    cells = arrange(19, links, [[16, *range(5)], [17, *range(5, 11)], [18, *range(11, 16)]])
    assert max(column for column, _ in cells) <= 3
    assert sum(math.dist(cells[a], cells[b]) for a, b in links) < 1.25 * len(links)


def test_a_large_lattice_is_not_tangled():
    links = [(box, box + 1) for box in range(100) if box % 10 < 9] + [(box, box + 10) for box in range(90)]
    cells = arrange(100, links)
    assert sum(math.dist(cells[a], cells[b]) for a, b in links) < 1.5 * len(links)


def test_the_largest_site():
    links = random.Random(1).sample(list(combinations(range(limits.AREAS), 2)), limits.LINKS)
    labels = dict.fromkeys(links, Label(70, 24, 20))
    layout = lay_out([(150, 60)] * limits.AREAS, links, labels)
    assert_nothing_is_covered(layout, links, spacing=200)
    assert layout.labels
    assert_each_label_is_alone_on_its_line(layout, labels, spacing=50)


def test_every_time_on_an_ordinary_map_is_labelled():
    links = [(number // 3, number + 1) for number in range(15)] + [(4, 5), (7, 8)]
    layout = lay_out([(150, 60)] * 16, links, dict.fromkeys(links, Label(120, 24, 20)))
    assert set(layout.labels) == set(links)


def test_a_ring_has_only_short_lines():
    cells = arrange(14, [*pairwise(range(14)), (0, 13)])
    assert all(abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1 for a, b in pairwise([*cells, cells[0]]))


def test_the_longest_corridor_is_compact():
    cells = arrange(limits.AREAS, list(pairwise(range(limits.AREAS))))
    assert len(set(cells)) == limits.AREAS
    assert max(map(max, cells)) < 25
