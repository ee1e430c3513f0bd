import pytest
from hypothesis import given

from bot.formats import read_site
from bot.formats.reading import Unreadable
from bot.formats.sites.text.reader import parse, write
from tests.formats.strategies import plans, seeded

SITE = """\
exit - outer gates - crypts - treasure vaults
outer gates - prison - caves - fungus farms
crypts - library (45m)
crypts ? ossuary
caves - !river mouth

ossuary: bones to the ceiling
"""


@seeded
@given(plans())
def test_any_plan_reads_back_equal(plan):
    reading = parse(write(plan))
    assert (reading.value, reading.guesses, reading.warnings) == (plan, (), ())
    assert read_site(write(plan).encode()).value == plan


def test_a_site_is_written_as_a_gm_would_type_it():
    assert write(parse(SITE).value) == SITE


def test_times_secrets_ways_out_and_notes():
    plan = parse(SITE.replace("\n", "  # remark\n")).value
    assert plan.first_room == "exit"
    assert plan.graph.line("library", "crypts").minutes == 45
    assert plan.secret_links == (("crypts", "ossuary"),)
    assert [box.name for box in plan.graph.boxes if box.way_out] == ["exit", "river mouth"]
    assert plan.notes == (("ossuary", "bones to the ceiling"),)


@pytest.mark.parametrize("link", [" - ", "--", "->", ">", " <-> ", "–", " — ", " -", "- ", " --> ", "→", "\t-\t"])
def test_any_dash_or_arrow_links(link):
    assert write(parse(f"half-flooded crypt{link}hall").value) == "half-flooded crypt - hall\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("“Room 10 - Goblin town” - caves", ("Room 10 - Goblin town", "caves")),
        ("Room #3 - guard room (2)", ("Room #3", "guard room (2)")),
        ('"Old" well - Hall\nHALL - yard', ('"Old" well', "Hall", "yard")),
        ("- gate - hall\n* cellar", ("gate", "hall", "cellar")),
        ("half-flooded crypt\nhall - half-flooded crypt", ("half-flooded crypt", "hall")),
        ("hall: cold\ngate - hall", ("gate", "hall")),
    ],
)
def test_names(text, names):
    assert parse(text).value.graph.names == names


def test_bare_hyphens_link_and_the_preview_says_so():
    reading = parse("gate-great hall-well")
    assert write(reading.value) == "gate - great hall - well\n"
    assert "Line 1" in reading.guesses[0]


@pytest.mark.parametrize(
    "text",
    [
        "gate - prison - well\nprison = old cells\nold cells: damp",
        "prison = old cells\ngate - Old Cells - well\nprison: damp",
        "gate - prison\nprison = old cells\nold cells - well\nprison: damp",
    ],
)
def test_either_name_of_a_renamed_area_serves(text):
    reading = parse(text)
    assert write(reading.value) == "gate - old cells - well\n\nold cells: damp\n"
    assert reading.renames == (("prison", "old cells"),)


def test_a_time_in_unknown_units_is_pointed_out():
    assert "2 turns" in parse("a - b (2 turns)").guesses[0]


def test_renames_apply_all_at_once():
    assert write(parse("a - b - c\na = b\nb = a").value) == "b - a - c\n"


@pytest.mark.parametrize("text", ["a - a", "a - b (5m)\nb - a (6m)", "a - b\na ? b", "a - b\nc: typo"])
def test_doubtful_lines_are_reported(text):
    assert parse(text).warnings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n# nothing", "no areas"),
        ("a - b\n\ntomb -? vault", r"""Line 3 \("tomb -\? vault"\): an area's name is missing"""),
        ('a - "b', "never closed"),
        ("a (5m) - b", "a time belongs after"),
        ("a - b (8d)", "at most 7 days"),
        ("a - b: note", "line of its own"),
        ("x" * 61, "at most 60"),
        ("a: " + "x" * 4001, "4,000"),
        ("a - b\na = b", "Line 2.*already another area"),
        ("a - b\na = c\nb = c", "already another area"),
        ("a - b\na = c\na = d", "renamed twice"),
        ("a - b\nc = d", "no area"),
        ("\n".join(map(str, range(201))), "200 rooms"),
        ("\n".join(f"{a} - {b}" for a in range(40) for b in range(a)), "600 links"),
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_their_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        parse(text)


@pytest.mark.parametrize(("line", "what"), [("a ? c", "secret links"), ("a: x", "notes"), ("a = c", "renames")])
def test_a_map_has_no_secrets(line, what):
    with pytest.raises(Unreadable, match=f"Line 2 .*: a map has no {what}"):
        parse(f"a - b\n{line}", secrets=False)
