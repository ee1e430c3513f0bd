"""Site text that is not in our syntax, but whose meaning is plain."""

import pytest

from bot.formats import likely_kind, read_site
from bot.formats.reading import Unreadable
from bot.formats.sites.text.reader import parse, write
from tests.formats.files import CASES


@pytest.mark.parametrize(
    ("bracket", "rest"),
    [
        ("(secret)", ""),
        ("(Secret door)", ""),
        ("[hidden]", ""),
        ("(45m, secret)", " (45m)"),
        ("(secret 45m)", " (45m)"),
        ("(secret) (45m)", " (45m)"),
        ("(45m) (concealed)", " (45m)"),
        ("(secret - behind the altar)", "\n\nHall: To Crypt: secret - behind the altar"),
    ],
)
def test_a_bracket_makes_a_link_secret(bracket, rest):
    reading = parse(f"Hall - Crypt {bracket}")
    assert write(reading.value) == f"Hall ? Crypt{rest}\n"
    assert reading.guesses == ('Secret links, going by the brackets: "Hall ? Crypt".',)
    with pytest.raises(Unreadable, match="a map has no secret links"):
        parse(f"Hall - Crypt {bracket}", secrets=False)


@pytest.mark.parametrize(
    "text", ['Hall - "Crypt (secret)"\n', 'Hall - "Secret garden"\n', "Hall - Office (secretary)\n"]
)
def test_other_names_stay(text):
    assert not parse(text).value.secret_links
    assert write(parse(text).value) == text


def test_a_secret_needs_a_link():
    with pytest.raises(Unreadable, match="a secret belongs after"):
        parse("Crypt (secret door) - Hall")


def test_a_number_stands_for_the_area_that_starts_with_it():
    data = b"1. Entrance - 2. Guard room - 3. Well\n2 - 4. Barracks\n4 ? 5. Vault\n3: deep and cold"
    reading = read_site(data)
    assert write(reading.value) == (
        "1. Entrance - 2. Guard room - 3. Well\n2. Guard room - 4. Barracks ? 5. Vault\n\n3. Well: deep and cold\n"
    )
    assert '2 as "2. Guard room"' in reading.guesses[0]
    assert read_site(data.replace(b" ", "\xa0".encode())).value.graph == reading.value.graph
    assert likely_kind(data) == "site"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1 - hall", ("1", "hall")),
        ("1 - 2 - 3\n3: deep\n2: wet", ("1", "2", "3")),
        ("1 - hall\n2 - hall", ("1", "hall", "2")),
        ("1 Gate - 2 Hall\n2 - 3 Pit", ("1 Gate", "2 Hall", "3 Pit")),
        ("2 east - 2 west - 2", ("2 east", "2 west", "2")),
        ('2. Hall - "2"', ("2. Hall", "2")),
        ('hall - "```mermaid"', ("hall", "```mermaid")),
        ("2nd floor - 2", ("2nd floor", "2")),
    ],
)
def test_numbered_areas(text, names):
    plan = read_site(text.encode()).value
    assert plan.graph.names == names
    assert read_site(write(plan).encode()).value == plan


@pytest.mark.parametrize("text", ["1 - rats\n2 - rats\n3 - bats", "0101 - Tower\n0102 - Well"])
def test_rows_that_stand_alone_are_rooms_with_no_links(text):
    graph = read_site(text.encode()).value.graph
    assert (len(graph.boxes), graph.lines) == (text.count("\n") + 1, ())


def test_a_site_in_markdown():
    reading = read_site((CASES / "site-markup.md").read_bytes())
    assert write(reading.value) == "Gate - Hall - Crypt\n\nGate: rusted shut\nHall: six pillars\n"
    assert reading.warnings == ('Skipped pictures, quotations, rules and fences: line 6 ("![plan](plan.png)").',)


@pytest.mark.parametrize(
    "text",
    [
        "**Gate** - *Great hall*\n**Gate:** shut",
        "- [ ] [[Gate]] -> [[Rooms/hall|Great hall]]\n* __Gate__: shut",
        "[Gate](https://example.org/a?b=c) - Great **hall**\n`Gate`: shut",
        "The Keep\n========\n**Gate - Great hall**\n\n---\n\n![[plan.png|300]]\n***Gate***: shut",
        "**Level one**\n<!--\nGate - Pit\n-->\nGate - Great hall\n![plan](a.png) The plan\nGate: shut",
        "<!-- draft -->\n~~~\nGate - Great hall\n~~~\n> Beware!\nGate: shut",
    ],
)
def test_markup_is_no_part_of_a_name(text):
    assert write(read_site(text.encode()).value) == "Gate - Great hall\n\nGate: shut\n"


def test_markup_may_hold_a_sign_and_quotes_keep_it():
    assert parse('[[Pit - east]] - "**Well**"').value.graph.names == ("Pit - east", "**Well**")


@pytest.mark.parametrize("text", ["a - b (locked)", "a - b (door, locked)"])
def test_a_lock_in_a_name_is_pointed_out(text):
    reading = parse(text)
    assert "Only words that players read" in reading.guesses[0]
    assert not parse(write(reading.value)).guesses


def test_a_list_of_areas_is_pointed_out_unless_quoted():
    assert '"Hall, Kitchen" on line 1 is one area' in parse("Entrance -> Hall, Kitchen").warnings[0]
    assert not parse('Entrance -> "Hall, Kitchen" - 1,000 steps').warnings


@pytest.mark.parametrize(
    "line",
    [
        "hall - vault (secrte)",
        "hall - vault (secret",
        "vault (secrte)",
        "vault (secret",
        "hall - vault [hiden]",
        "hall - vault (Sercet door) - pit",
        "hall - vault (45m, conceled)",
        "hall - vault (45m",
        "hall - vault (gold - pit",
        "hall - vault secrte)",
        "hall - vault (way: door, lockd)",
        "hall - vault (way: scret)",
        "hall - vault (secrte) (way: door)",
        "hall: (secrte)",
        "hall: (secret",
        "Low (hiddn): (rooms) hall",
    ],
)
def test_a_slip_in_a_mark_is_refused_with_its_line(line):
    with pytest.raises(Unreadable, match=r"Line 2 .*(nearly|never closed)"):
        read_site(f"gate - hall\n{line}".encode())


@pytest.mark.parametrize("name", ["yard (midden)", "grove (sacred)", '"vault (secrte)"', '"vault (gold"', "2) Hall"])
def test_what_is_no_slip(name):
    plan = parse(f"hall - {name}").value
    assert (plan.graph.names[1], parse(write(plan)).value) == (name.strip('"'), plan)
