import random
from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.pictures.geometry import along
from bot.pictures.grid import arrange
from bot.pictures.labels import Label
from bot.pictures.layout import lay_out
from rules import limits
from tests.pictures.test_times import assert_each_label_is_alone_on_its_line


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


@settings(max_examples=10)
@given(graphs())
def test_nothing_overlaps_and_no_line_passes_behind_a_box(graph):
    sizes, links = graph
    assert_nothing_is_covered(lay_out(sizes, links, dict.fromkeys(links, Label(70, 24, 20))), links, spacing=5)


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
