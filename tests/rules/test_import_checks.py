"""An imported game must be one that play could have led to, and every game that play leads to must import."""

from dataclasses import replace

import pytest

from rules.basics.characters import Character
from rules.basics.clock import Light
from rules.basics.map_graph import Box, Line, MapGraph
from rules.dungeon.maps import handouts
from rules.dungeon.travel.departure import travel
from rules.game import Game, KeyPage
from rules.gm import prep
from rules.import_checks import first_flaw
from rules.play import timekeeping
from rules.reach.reaches import draw
from rules.state.atlas import Atlas, Site
from rules.state.hex_key import HexRoute, KeyEntry
from rules.state.position import Held, Position, Spot
from rules.state.site_plan import SitePlan
from rules.state.tables import Row, Table
from rules.state.watch import Leader, Pool
from tests.dice import Loaded, card
from tests.rules.games import ANN, dungeon, party, save_table, stacked

DAY = 24 * 60
A, B = Box("a"), Box("b")


def people(count):
    return {"characters": tuple(Character(n + 1, f"P{n}", 10) for n in range(count)), "characters_ever": count}


def rooms(count, links=0):
    pairs = ((a, b) for a in range(count) for b in range(a))
    lines = [Line(f"r{a}", f"r{b}") for (a, b), _ in zip(pairs, range(links), strict=False)]
    return MapGraph.of((Box(f"r{n}") for n in range(count)), lines)


def table(rows=1, die="d6"):
    return Table(die, (Row(1, 6, "rats"),) * rows)


def with_sites(*names, first_id=1):
    sites = tuple(Site(number, name, by_gm=True) for number, name in enumerate(names, first_id))
    return Game(stored={"atlas": Atlas(sites), **{f"site/{site.id}": SitePlan.of(rooms(1)) for site in sites}})


def with_maps(count):
    game = dungeon()
    for number in range(2, count + 1):
        game = game.with_map(replace(game.atlas.map(1), id=number, name=f"M{number}")).with_graph(number, rooms(1))
    return game


def test_games_that_were_played_are_sound():
    game = timekeeping.light(timekeeping.light(dungeon(pace="narrated"), "torch", 1), "lantern")
    game = save_table(save_table(game, "threat", None, table()), "wandering", "Keep", table())
    game = prep.set_hex_route(prep.save_key(game, [KeyEntry("0101", "well"), KeyEntry("B7", "ford")]), "0101")
    for played in (
        Game(),
        game,
        travel(game, ANN, Loaded(), "exit"),
        draw(game, ANN, Loaded()),
        draw(party(10), ANN, stacked("7♥")),
        draw(party(18, randomiser="d8"), ANN, Loaded()),
    ):
        assert first_flaw(played) is None


@pytest.mark.parametrize(
    ("changes", "flaw"),
    [
        ({"clock": 0}, None),
        ({"clock": -1}, "clock"),
        ({"clock": 2_000_000 * DAY}, None),
        ({"clock": 2_000_000 * DAY + 1}, "clock"),
        ({"lights": (Light("torch", 360),)}, "lights"),
        ({"lights": (Light("torch", 360 + 2**31),)}, "lights"),
        ({"lights": (Light("torch", 400),) * 3}, "lights"),
        ({"watches_since_rest": -1}, "counters"),
        ({"minutes_since_wandering_roll": -1}, "counters"),
        (people(20), None),
        (people(21), "characters"),
        ({"characters_ever": 0}, "characters"),
        ({"characters": (Character(1, "Mira", 10), Character(1, "Odo", 10))}, "characters"),
        ({**people(2), "characters": (Character(1, "Mira", 10), Character(2, "MÍRA", 10))}, "character_names"),
        ({"characters": (Character(1, " Mira", 10),)}, "character_names"),
        ({"characters": (Character(1, "Mi\nra", 10),)}, "name_or_die"),
        ({"last_leader": Leader(guest=2, modifier=10)}, None),
        ({"last_leader": Leader(guest=2, modifier=11)}, "last_orienteer"),
        ({"hex_route": HexRoute(("0101",) * 100)}, None),
        ({"hex_route": HexRoute(("0101",) * 101)}, "route"),
        ({"hex_route": HexRoute(("0101",), miles=-1)}, "route"),
        ({"hex_route": HexRoute(("0101",), miles=2**31)}, "route"),
    ],
)
def test_the_party(changes, flaw):
    assert first_flaw(party().with_party(**changes)) == flaw


@pytest.mark.parametrize(
    ("name", "sound", "unsound"),
    [
        ("speed", (0.1, 100), (0, 100.5, float("nan"))),
        ("stage_minutes", (1, DAY), (0, DAY + 1)),
        ("wander_chance", (0, 6), (-1, 7)),
        ("wander_minutes", (1, DAY), (0, DAY + 1)),
    ],
)
def test_a_setting_is_within_its_range(name, sound, unsound):
    assert {first_flaw(party(**{name: value})) for value in sound} == {None}
    assert {first_flaw(party(**{name: value})) for value in unsound} == {name}


@pytest.mark.parametrize(
    "changes",
    [{"spent": 8}, {"spent": -1}, {"spent": 0}, {"hand_size": 0}, {"hand_size": 1000}, {"source": Pool()}],
)
def test_an_impossible_watch(changes):
    game = draw(party(10), ANN, stacked("3♥"))
    assert first_flaw(game.with_party(watch=replace(game.party.watch, **changes))) == "watch"


def test_a_watch_and_a_journey_never_run_at_once():
    watch = draw(party(), ANN, Loaded()).party.watch
    assert first_flaw(travel(dungeon(pace="narrated"), ANN, Loaded(), "exit").with_party(watch=watch)) == "watch"


def test_the_deck_has_each_card_once():
    game = draw(party(), ANN, stacked("2♥ 3♥"))
    deck = replace(game.party.watch.source, hand=(card("2♥"), card("2♥")))
    assert first_flaw(game.with_party(watch=replace(game.party.watch, source=deck))) == "deck"


@pytest.mark.parametrize(
    ("hand", "flaw"), [("1♠ 2♦ 3♦ 4♥ 5♥ 6♥ 8♥", None), ("1♠ 2♠", "dice"), ("1♣", "dice"), ("9♥", "dice")]
)
def test_the_dice_come_from_the_pool(hand, flaw):
    game = draw(party(randomiser="d8"), ANN, Loaded())
    pool = Pool(tuple(map(card, hand.split())), selected=(card("1♠"),))
    assert first_flaw(game.with_party(watch=replace(game.party.watch, source=pool, spent=1))) == flaw


@pytest.mark.parametrize(
    ("graph", "sound"),
    [
        (MapGraph(), False),
        (rooms(400, links=1200), True),
        (rooms(401), False),
        (rooms(400, links=1201), False),
        (MapGraph((Box("a  b"),)), False),
        (MapGraph((A,), (Line("a", "b"),)), False),
        (MapGraph((A, B), (Line("a", "b", 1),)), True),
        (MapGraph((A, B), (Line("a", "b", 7 * DAY),)), True),
        (MapGraph((A, B), (Line("a", "b", 7 * DAY + 1),)), False),
        (MapGraph((A, B), (Line("a", "b", 0),)), False),
    ],
)
def test_the_drawing_of_a_site_or_a_map(graph, sound):
    assert first_flaw(with_sites("Keep").with_plan(1, SitePlan(graph))) == (None if sound else "site")
    assert first_flaw(dungeon().with_graph(1, graph)) == (None if sound else "map")


def test_the_sites():
    game, names = with_sites("Keep"), [f"S{n}" for n in range(101)]
    assert first_flaw(with_sites(*names[:100])) is None
    for unsound in (
        with_sites(*names),
        with_sites("Keep", "keep"),
        game.with_plan(1, None),
        game.with_plan(2, game.plan(1)),
    ):
        assert first_flaw(unsound) == "sites"
    assert first_flaw(with_sites("Keep", first_id=0)) == "site"
    assert first_flaw(game.with_plan(1, SitePlan(rooms(2), secret_links=(("r0", "r1"),)))) == "site"
    assert first_flaw(game.with_plan(1, SitePlan(rooms(2), notes=(("moon", "cheese"),)))) == "site"
    assert first_flaw(game.with_plan(1, SitePlan(rooms(2), notes=(("r0", "dust"),)))) is None


def test_the_maps():
    game = with_maps(2)
    held_map = game.atlas.map(2)
    assert first_flaw(with_maps(50)) is None
    for unsound in (with_maps(51), game.with_graph(2, None), game.with_map(replace(held_map, name="chart"))):
        assert first_flaw(unsound) == "maps"
    assert first_flaw(game.with_map(replace(held_map, site=2))) == "map"
    assert first_flaw(game.with_map(replace(held_map, maker_intelligence=31))) == "maker"


@pytest.mark.parametrize(
    "position", [Position(known=Spot(2, "crypts")), Position(true=Spot(2, "crypts")), Position(true=Spot(1, "moon"))]
)
def test_the_party_is_somewhere_that_exists(position):
    assert first_flaw(dungeon().with_party(position=position)) == "position"


def test_the_journey():
    game = travel(dungeon(pace="narrated"), ANN, Loaded(), "exit")
    journey = game.party.journey

    def flaw(**changes):
        return first_flaw(game.with_party(journey=replace(journey, **changes)))

    assert flaw(held=None) is flaw(goals=("exit",) * 400) is None
    assert flaw(map=2) == flaw(reader=2) == flaw(goals=()) == flaw(goals=("exit",) * 401) == "journey"
    assert flaw(held=Held(replace(journey.held.roll, total=13), seed=1)) == "waiting_stage"
    assert first_flaw(game.with_party(position=Position())) == "journey"


def test_a_map_with_false_lines_is_sound():
    assert first_flaw(handouts.redraw_map(dungeon(), "Chart", rooms(3, links=2))) is None


@pytest.mark.parametrize(
    ("site", "saved", "flaw"),
    [
        (1, table(1000), None),
        (1, table(1001), "table"),
        (None, table(0), "table"),
        (None, table(die="fireball"), "name_or_die"),
        (2, table(), "tables"),
    ],
)
def test_the_tables(site, saved, flaw):
    assert first_flaw(dungeon().with_table("threat", site, saved)) == flaw


def test_the_hex_key():
    well = KeyEntry("0101", "well")
    assert first_flaw(Game().with_key([well] * 10_000)) is None
    assert first_flaw(Game().with_key([well] * 10_001)) == "key_size"
    assert first_flaw(Game(stored={"key/01": KeyPage((well,))})) is None
    assert first_flaw(Game(stored={"key/02": KeyPage((well,))})) == "hex_key"
