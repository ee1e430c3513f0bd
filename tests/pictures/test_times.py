"""Every line's time is in the picture, and can belong to no other line."""

import random
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from PIL import ImageChops

from bot.pictures import draw, lettering, symbols
from bot.pictures.chart import chart
from bot.pictures.facts import Facts
from bot.pictures.geometry import along
from bot.pictures.gm_scene import GmScene
from bot.pictures.labels import Label
from bot.pictures.layout import lay_out
from bot.pictures.scene import Scene
from bot.pictures.timetable import Time, timetable
from rules.basics.clock import DAY, HOUR
from rules.basics.map_graph import Box, Line, MapGraph
from tests.pictures.test_drawing import VIOLET, pixels, where

CROSSROADS = (
    Line("Town", "Ford", 2 * DAY),
    Line("Ford", "Keep", DAY + 6 * HOUR + 30),
    Line("Keep", "Mine", 7 * DAY),
    Line("Mine", "Port", 90),
    Line("Town", "Mine", 3 * DAY),
    Line("Ford", "Port", 12 * HOUR),
)


def site(lines):
    names = dict.fromkeys(name for line in lines for name in (line.a, line.b))
    return Scene("Site", MapGraph.of(map(Box, names), lines))


def random_links(rng, count, extra):
    links = {(rng.randrange(number), number) for number in range(1, count)}
    links.update(rng.sample(list(combinations(range(count), 2)), extra))
    return sorted(links)


def distance(rect, point):
    return max(abs(point[0] - rect.x) - rect.width / 2, abs(point[1] - rect.y) - rect.height / 2)


def apart(a, b):
    return max(abs(a.x - b.x) - (a.width + b.width) / 2, abs(a.y - b.y) - (a.height + b.height) / 2)


def assert_each_label_is_alone_on_its_line(layout, labels, spacing):
    points = {link: list(along(path, spacing)) for link, path in layout.paths.items()}
    for link, rect in layout.labels.items():
        assert rect[2:] == labels[link][:2]
        assert any(rect.grown(spacing).holds(point) for point in points[link])
        assert all(distance(rect, point) >= 10 for other in points if other != link for point in points[other])
        assert all(apart(rect, box) >= 20 for box in layout.boxes)
        assert all(apart(rect, layout.boxes[end]) >= labels[link].stub for end in link)
    assert all(apart(a, b) >= 10 for a, b in combinations(layout.labels.values(), 2))


@pytest.mark.parametrize("seed", range(25))
def test_a_label_is_clear_of_every_other_line_label_and_box(seed):
    rng = random.Random(seed)
    count = rng.randint(4, 16)
    links = random_links(rng, count, extra=rng.randint(0, count))
    labels = {link: Label(rng.randint(30, 120), 24, rng.choice([20, 32])) for link in links}
    layout = lay_out([(rng.randint(96, 212), rng.randint(57, 110)) for _ in range(count)], links, labels)
    assert_each_label_is_alone_on_its_line(layout, labels, spacing=2)
    assert len(layout.labels) >= 0.75 * len(links)


def test_times_on_lines_that_cross_stay_on_the_chart():
    secrets = GmScene(site(CROSSROADS), (("Town", "Mine"), ("Ford", "Port")))
    drawing, left_over = chart(Facts(secrets))
    assert left_over == []
    for words in ("2d", "1d 6h 30m", "7d", "1h 30m", "3d", "12h"):
        assert drawing.svg.count(lettering.line(words, 22).svg) == 1


@pytest.mark.parametrize("seed", range(10))
def test_each_time_is_either_on_the_chart_or_listed_with_its_own_areas(seed):
    rng = random.Random(seed)
    links = random_links(rng, 10, extra=3 * seed)
    lines = [Line(f"Room {a}", f"Room {b}", minutes) for minutes, (a, b) in enumerate(links, 1)]
    drawing, left_over = chart(Facts(GmScene(site(lines))))
    for line in lines:
        words = f"{line.minutes} min"
        assert drawing.svg.count(lettering.line(words, 22).svg) + left_over.count((line.a, line.b, words)) == 1


@pytest.mark.parametrize("seed", range(6))
def test_each_lock_is_either_on_the_chart_or_listed(seed):
    rng = random.Random(seed)
    lines = [Line(f"Room {a}", f"Room {b}") for a, b in random_links(rng, 10, extra=5 * seed)]
    locked = [(line.a, line.b) for line in rng.sample(lines, len(lines) // 2)]
    drawing, left_over = chart(Facts(GmScene(site(lines), locked=tuple((b, a) for a, b in locked))))
    assert drawing.svg.count(symbols.padlock().svg) + len(left_over) == len(locked)
    assert set(left_over) <= {(a, b, "locked") for a, b in locked}


def test_a_listed_time_reaches_the_picture():
    lines = [Line(a, b, 10) for a, b in combinations("ABCDEFGH", 2)]
    start, end, _ = chart(Facts(GmScene(site(lines))))[1][0]
    # Digits are all as wide, so only the list can differ.
    changed = [replace(line, minutes=20) if (line.a, line.b) == (start, end) else line for line in lines]
    assert ImageChops.difference(pixels(draw(site(lines))), pixels(draw(site(changed)))).getbbox()


def test_the_list_has_every_time_and_keeps_to_the_width():
    times = [Time(f"Room {number % 7}", f"Hall {number}", "2d") for number in range(30)]
    table = timetable(times, 700)
    assert 350 < table.width <= 700
    assert all(table.svg.count(lettering.line(f"2d to {time.end}", 22).svg) == 1 for time in times)


def test_a_short_secret_link_shows_two_dashes_on_each_side_of_its_time():
    violet = where(pixels(draw(GmScene(site([Line("A", "B", 7 * DAY)]), (("A", "B"),)))), VIOLET)
    column = [violet.getpixel((violet.width // 2, y)) for y in range(violet.height)]
    edges = [y for y, (above, below) in enumerate(pairwise(column)) if above != below]
    dashes = [top for top, bottom in zip(edges[::2], edges[1::2], strict=True) if bottom - top >= 7]
    middle = (edges[0] + edges[-1]) / 2
    assert len([top for top in dashes if top < middle - 20]) >= 2
    assert len([top for top in dashes if top > middle + 15]) >= 2
