"""What holds in any country and every layout, by reckonings that share no code with the rules."""

import heapq
import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise, product
from random import Random

import pytest

from rules.basics import hex_grid
from rules.basics.cards import DECK, JOKER, SUITED
from rules.basics.refusal import Refusal, Why
from rules.dungeon.explore import steps
from rules.dungeon.site import edits
from rules.events.public import (
    Dealt,
    GoalReached,
    HeadingLost,
    HeadingSet,
    ReachTravelled,
    Rested,
    WatchEnded,
    WatchOpened,
)
from rules.gm.places import place_in_hex
from rules.import_checks import first_flaw
from rules.play import roster
from rules.play.resting import camp, rest
from rules.reach import reaches, watches
from rules.reach.heading import head_for
from rules.reach.odds import forecast
from rules.showing.party import party_view
from rules.state.position import Step
from tests.rules.countries import country, ground, known, play
from tests.rules.games import ANN, KEEP, fresh, only, plan, refused, stacked

LOW = ((0, -1), (0, 1), (-1, 0), (-1, 1), (1, 0), (1, 1))
HIGH = ((0, -1), (0, 1), (-1, -1), (-1, 0), (1, -1), (1, 0))
RIGHT = ((-1, 0), (1, 0), (0, -1), (1, -1), (0, 1), (1, 1))
LEFT = ((-1, 0), (1, 0), (-1, -1), (0, -1), (-1, 1), (0, 1))
EVEN_AND_ODD = {
    "even-columns-low": (LOW, HIGH),
    "odd-columns-low": (HIGH, LOW),
    "even-rows-right": (RIGHT, LEFT),
    "odd-rows-right": (LEFT, RIGHT),
}
SPEEDS = {
    "plain": 1,
    "forest": Fraction(2, 3),
    "hills": Fraction(5, 7),
    "swamp": Fraction(1, 3),
    "road": Fraction(3, 2),
}
HEXES = [f"{column:02}{row:02}" for column, row in product(range(8), repeat=2)]

pytestmark = pytest.mark.parametrize("layout", EVEN_AND_ODD)


def beside(cell, layout, size=1000):
    column, row = cell
    offsets = EVEN_AND_ODD[layout][(column if "columns" in layout else row) % 2]
    return {(column + c, row + r) for c, r in offsets if 0 <= column + c < size and 0 <= row + r < size}


def around(name, layout):
    """On a grid with room to go right round HEXES."""
    return {f"{column:02}{row:02}" for column, row in beside((int(name[:2]), int(name[2:])), layout, 12)}


def any_terrain(rng, *others):
    return {name: rng.choice([*SPEEDS, *others]) for name in HEXES}


def key_of(terrain):
    return [ground(*each) for each in terrain.items()]


def hours_to_enter(name, terrain, speed=3):
    return Fraction(6) / speed / SPEEDS[terrain.get(name, "plain")]


def fewest_hours(start, goal, terrain, layout):
    queue, settled = [(Fraction(), start)], set()
    while queue:
        hours, here = heapq.heappop(queue)
        if here == goal:
            return hours
        if here not in settled:
            settled.add(here)
            for near in around(here, layout) - settled:
                if terrain.get(near) != "sea" and near in HEXES:
                    heapq.heappush(queue, (hours + hours_to_enter(near, terrain), near))
    return None


def test_neighbours_are_mutual_one_apart_and_as_the_table_of_offsets_has_them(layout):
    for cell in product([*range(6), 99, 100, 998, 999], repeat=2):
        found = hex_grid.neighbours(cell, layout)
        assert sorted(found) == sorted(beside(cell, layout))
        for near in found:
            assert cell in hex_grid.neighbours(near, layout)
            assert hex_grid.distance(cell, near, layout) == 1
            assert math.dist(hex_grid.centre(cell, layout), hex_grid.centre(near, layout)) == pytest.approx(1)


def test_the_planned_path_is_the_quickest_by_what_the_party_has_seen(layout):
    for seed in range(12):
        rng = Random(seed)
        terrain = any_terrain(rng, "sea")
        visited = rng.sample([name for name in HEXES if terrain[name] != "sea"], rng.randint(1, 16))
        game = country(*key_of(terrain), at=visited[0], hex_layout=layout)
        for name in visited:
            game = fresh(place_in_hex(game, name, announce=True))
        in_sight = set(visited).union(*(around(name, layout) for name in visited))
        seen, start = {name: terrain[name] for name in in_sight & set(HEXES)}, visited[-1]
        for _ in range(6):
            goals = rng.sample([name for name in HEXES if name != start], rng.randint(1, 2))
            legs = [fewest_hours(*leg, seen, layout) for leg in pairwise([start, *goals])]
            if None in legs:
                with refused(Why.NO_PATH):
                    head_for(game, ANN, ", ".join(goals))
                continue
            headed = head_for(game, ANN, ", ".join(goals))
            path = headed.party.country.path
            assert all(b in around(a, layout) for a, b in pairwise([start, *path]))
            assert (goals[0] in path, path[-1]) == (True, goals[-1])
            assert sum(hours_to_enter(name, seen) for name in path) == sum(legs)
            assert only(headed.told, HeadingSet).minutes == math.ceil(sum(legs) * 60)


def test_miles_and_hours_add_up_over_any_journey(layout):
    for seed in range(25):
        rng = Random(seed)
        terrain, speed, (start, *goals) = any_terrain(rng), rng.choice([1, 2.5, 3, 4.2]), rng.sample(HEXES, 3)
        game = country(*key_of(terrain), at=start, toward=", ".join(goals), hex_layout=layout, speed=speed)
        path, walked = game.party.country.path, 0
        hours = [hours_to_enter(name, terrain, Fraction(str(speed))) for name in path]
        while walked < sum(hours):
            if game.party.watch and (game.party.watch.room < 2 or rng.random() < 0.2):
                game = watches.end_watch(game, ANN)
            watch = game.party.watch
            value = rng.randint(2, watch.room if watch else 8)
            suit = "♣" if watch and (value, "H") in watch.source.selected else "♥"
            if watch and (value, "C") in watch.source.selected:
                continue
            before, game = game, play(game, f"{value}{suit}")
            needed = min(value, sum(hours) - walked)
            done_before, walked = hexes_done(hours, walked), walked + needed
            done, reach = hexes_done(hours, walked), only(game.told, ReachTravelled)
            entered = path[int(done_before) : int(done)]
            assert game.party.clock - before.party.clock == math.ceil(needed * 60)
            assert reach.spent == (watch.spent if watch else 0) + value
            assert reach.through == tuple((name, terrain.get(name, "")) for name in entered)
            assert reach.miles == pytest.approx(6 * (done - done_before), abs=0.0051)
            assert game.party.miles == pytest.approx(before.party.miles + reach.miles)
            assert game.party.country.hex == (start, *path)[int(done)]
            assert game.party.country.miles == pytest.approx(6 * (done % 1))
        assert game.party.miles == pytest.approx(6 * len(path), abs=0.1)
        assert GoalReached(goals[-1], "", last=True) in game.told


def hexes_done(hours, walked):
    """With a fraction for the hex that is being entered."""
    return sum(min(1, max(0, (walked - sum(hours[:number])) / each)) for number, each in enumerate(hours))


def pick(game, rng):
    held = rng.choice(game.party.watch.hand if game.party.watch and game.party.watch.hand else DECK)
    return reaches.select(game, ANN, rng, rng.choice(SUITED) if held == JOKER else held, joker=held == JOKER)


def turn(game, rng):
    return head_for(game, ANN, rng.choice(["Highford", "Tombs", "Tombs, Highford", "0404", "south", "1 ne"]))


MOVES = [
    *[lambda g, r: reaches.draw(g, ANN, r, certain=True), pick] * 4,
    *[turn, lambda g, r: steps.take(g, ANN, r, Step("enter"))] * 2,
    lambda g, r: watches.consult(g, ANN, r, "Odo", "Mira"),
    lambda g, r: watches.end_watch(g, ANN),
    lambda g, r: rest(g, ANN, r, r.choice([1, 8])),
    lambda g, r: camp(g, ANN, r),
]


def any_play(layout, seed):
    """Each move that was allowed, with the game before and after it, around a safe town and a site."""
    rng = Random(seed)
    key = *key_of(any_terrain(rng) | {"0505": "sea"}), known("0303", "Highford", safe=True)
    game = country(
        *key,
        known("0304", "Tombs", site="Keep"),
        at="0303",
        intelligence=rng.choice([10, 13, 16]),
        hex_layout=layout,
        explore="players",
        wander_chance=2,
        randomiser=rng.choice(["cards", "cards", "d8"]),
        progress=rng.choice(["miles", "miles", "hexes"]),
    )
    game = roster.add(edits.save_site(game, "Keep", plan(KEEP)), ANN, "Odo", intelligence=9)
    for _ in range(100):
        before, move = fresh(game), rng.choice(MOVES)
        with suppress(Refusal):
            game = move(before, rng)
            yield move, before, game
    assert first_flaw(game) is None


def test_no_move_dodges_the_eight_hours_or_gets_a_fresh_deck_for_nothing(layout):
    met = Counter()
    for seed in range(30):
        played, opened_at, dealt = [], None, False
        for move, before, game in any_play(layout, seed):
            was, now = before.party, game.party
            assert move is pick or not dealt or now == was
            assert now.clock >= was.clock
            for event in game.told:
                match event:
                    case WatchOpened():
                        assert opened_at is None
                        played, opened_at = [], was.clock
                    case Dealt():
                        assert not dealt
                        dealt = True
                    case ReachTravelled():
                        played, dealt = [*played, JOKER if event.joker else event.card], False
                        check_the_reach(event, before, game, layout)
                        met["arrived" if event.minutes else "passed eight" if event.spent > 8 else "walked"] += 1
                    case WatchEnded():
                        assert not dealt
                        assert now.watches_since_rest == was.watches_since_rest + 1 or refreshed(game)
                        assert now.clock > opened_at
                        met[check_the_ending(event, before, game), bool(played)] += 1
                        opened_at = None
            assert (now.watch is None) == (opened_at is None)
            if now.watch:
                assert list(now.watch.source.selected) == played
    assert {"arrived", "passed eight", ("entered", True), ("safe", True), ("idled", False)} <= met.keys()


def refreshed(game):
    return any(isinstance(event, Rested) and event.minutes >= 8 * 60 for event in game.told)


def check_the_reach(reach, before, game, layout):
    was, now = before.party, game.party
    assert reach.spent == (was.watch.spent if was.watch else 0) + reach.card.value
    assert (now.watch and now.watch.spent) == (reach.spent if reach.spent < 8 else None)
    assert 0 < now.clock - was.clock <= reach.card.value * 60
    if not any(isinstance(e, HeadingLost) or (isinstance(e, GoalReached) and e.last) for e in game.told):
        assert now.clock - was.clock == reach.card.value * 60
    if reach.spent > 8:
        assert (now.lost, now.miles, now.country.hex) == (True, was.miles, was.country.hex)
        assert not any(isinstance(event, GoalReached) for event in game.told)
        assert now.country.true_hex not in {"0505", *(goal.hex for goal in was.country.goals)}
        true_cells = (hex_grid.cell_of(party.country.true_hex) for party in (now, was))
        assert next(true_cells) in beside(next(true_cells), layout)


def check_the_ending(ending, before, game):
    """Returns how the watch came to end."""
    was, now = before.party, game.party
    if any(isinstance(event, ReachTravelled) for event in game.told):
        return "played out"
    entered = now.position.known and not was.position.known
    safe = was.country.hex == "0303" and not (was.lost or was.country.miles_out)
    how = "idled" if not was.watch.spent else "entered" if entered else "safe" if safe else "idled"
    slept = sum(event.minutes for event in game.told if isinstance(event, Rested))
    assert ending.idle_minutes == ((8 - was.watch.spent) * 60 if how == "idled" else 0)
    assert now.clock == was.clock + ending.idle_minutes + slept
    assert not entered or (was.country.true_hex == "0304" and not was.lost)
    return how


def gets_lost(game, held):
    """By playing it, and the joker as low as it goes."""
    watch = game.party.watch
    game = game.with_party(watch=replace(watch, source=replace(watch.source, hand=(held,))))
    return reaches.select(game, ANN, Random(0), min(SUITED) if held == JOKER else held, joker=held == JOKER).party.lost


@pytest.mark.parametrize("goal", ["0506", "0508", "0520"])
@pytest.mark.parametrize(("intelligence", "size"), [(13, 2), (16, 3)])
def test_the_odds_shown_are_those_of_every_hand_left_with_a_heading_and_after_arriving(
    layout, goal, intelligence, size
):
    for value in range(2, 8):
        game = country(toward=goal, intelligence=intelligence, hex_layout=layout)
        game = reaches.draw(game, ANN, stacked(f"{value}♥"))
        hand = game.party.watch.hand
        game = fresh(reaches.select(game, ANN, Random(0), next(each for each in hand if each == (value, "H"))))
        assert (game.party.country.hex == goal) == (value >= {"0506": 2, "0508": 6, "0520": 30}[goal])
        unseen = [each for each in DECK if each not in hand]
        fitting = {each for each in unseen if not gets_lost(game, each)}
        discoveries = {each for each in fitting if each.suit in "DJ"}
        hands = list(combinations(unseen, size))
        lost, barren = (Fraction(sum(map(cards.isdisjoint, hands)), len(hands)) for cards in (fitting, discoveries))
        for shown in (game, head_for(game, ANN, "1 east")):
            odds = forecast(shown, ANN).odds
            assert (party_view(shown).prompt.nothing_fits, odds.nothing_fits) == (lost, lost)
            assert odds.discovery_fits == 1 - barren
