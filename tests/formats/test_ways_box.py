import pytest
from hypothesis import given

from bot.formats import read_site
from bot.formats.reading import Unreadable
from bot.formats.sites.text import ways_box
from bot.formats.sites.text.reader import parse
from rules.state.site_plan import Way
from tests.formats.files import CASES
from tests.formats.strategies import marked_plans, seeded

PLAN = read_site("".join(f"## {n}. Cell\n" for n in range(1, 8)).encode()).value


def typed(text, plan=PLAN, room=""):
    return ", ".join(ways_box.write(ways_box.read(plan, text, room)))


def test_a_bracket_is_the_label_of_the_way_before_it():
    plan = ways_box.read(PLAN, "!1-2-3-5, 2-4 (stairs down), 4-5 (iron door, locked, 20m)\n4?6, 5?7 # a guess")
    assert plan.secret_links == (("4. Cell", "6. Cell"), ("5. Cell", "7. Cell"))
    assert plan.ways == (
        Way("2. Cell", "4. Cell", "stairs down", "stairs up"),
        Way("4. Cell", "5. Cell", "iron door", "iron door", locked=True),
    )
    assert (len(plan.graph.lines), plan.graph.line("4. Cell", "5. Cell").minutes) == (7, 20)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("1 – 2 -> 3; 2 ? 4,", "!1-2-3, 2?4"),
        ("01.-2", "!1-2"),
        ("3-2", "!3-2"),
        ("2-3, !1-2", "!1-2-3"),
        ("!1-2-!3", "!1-2-!3"),
        ("1-2 (secret)", "!1?2"),
        ("1?2, 2-1", "!1?2"),
        ("1-2 (way: rope / chute)", "!1-2 (rope / chute)"),
        ("1-2 (locked), 2-1 (north gate)", "!1-2 (south gate, locked)"),
        ('"1. Cell"-2', "!1-2"),
    ],
)
def test_forms(text, meant):
    assert typed(text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-9", 'no room "9"'),
        ("1-2 3-4", 'no room "2 3"'),
        ("1-", "between two rooms"),
        ("-1", "between two rooms"),
        ("1 (door)-2", "between two rooms"),
        ("1-2 (door) 3", "between two rooms"),
        ("1-2)", "between two rooms"),
        ("1-1", "itself"),
        ("1-2 (secrte)", 'nearly "secret"'),
        ("1-2 (secret", "never closed"),
        (f"1-2 ({'x' * 41})", "at most 40"),
        ("# 1 mentions 2", "no links here"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(Unreadable, match=cause):
        typed(text)


def test_one_rooms_box_leaves_the_other_rooms_ways():
    plan = ways_box.read(PLAN, "1-2-3 (gate), 2?4, 3-5")
    assert ways_box.write(plan, "3. Cell") == ["3-2 (gate)", "3-5"]
    assert typed("3-2, 3-!6", plan, "3. Cell") == "!1-2-3, 2?4, 3-!6"


def test_rooms_with_no_numbers_go_by_their_names():
    assert typed('hall-"half-dry well"', parse('hall - pit\n"half-dry well"').value) == 'hall-"half-dry well"'


def test_prose_gives_hints_and_no_links():
    plan = read_site((CASES / "found-way-open.md").read_bytes()).value
    hints = [hint for hint in ways_box.hints(plan) if "mentions" in hint]
    assert hints == ["# 1 mentions 2", "# 1 mentions 3", "# 2 mentions 4"]
    plan = read_site((CASES / "overview-room.md").read_bytes()).value
    assert list(ways_box.hints(plan, "2. Yard"))[:2] == ["# 2 mentions 3", "# 1: Overview"]


@seeded
@given(marked_plans().filter(lambda plan: plan.graph.neighbours(plan.first_room)))
def test_sending_the_box_back_unchanged_changes_nothing(plan):
    assert ways_box.read(plan, "\n".join(ways_box.write(plan))) == plan
    for room in plan.graph.names:
        assert ways_box.read(plan, "\n".join(ways_box.write(plan, room)), room) == plan
