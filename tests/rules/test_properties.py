"""What holds after any sequence of moves."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.storage import codec
from bot.ui.gm.notes import describe_notes
from bot.ui.players.events import describe
from rules.basics.cards import DECK, JOKER, SUITED
from rules.basics.map_graph import Box, Line, MapGraph
from rules.basics.refusal import Refusal, Why
from rules.dungeon.maps import handouts
from rules.dungeon.maps import own_maps as drawing
from rules.dungeon.site import edits, placing
from rules.dungeon.travel import departure, journey
from rules.events.public import JourneyEnded
from rules.gm import refereeing
from rules.import_checks import first_flaw
from rules.play import roster, timekeeping
from rules.play.resting import rest
from rules.reach import reaches, watches
from rules.state.map_roll import CELLS
from rules.state.site_plan import SitePlan
from rules.state.watch import Deck
from tests.dice import Loaded
from tests.rules.games import ANN, BOB, GM, dungeon, fresh, party

AREAS = ("exit", "crypts", "treasure vaults", "prison", "ossuary", "library")


def any_graph(rng):
    lines = [Line(*rng.sample(AREAS, 2), rng.choice([None, 5, 90])) for _ in range(rng.randint(0, 9))]
    return MapGraph.of([Box(area) for area in rng.sample(AREAS, rng.randint(3, 6))], lines)


def any_plan(rng):
    graph = any_graph(rng)
    return SitePlan.of(graph, [(line.a, line.b) for line in graph.lines if rng.random() < 0.2], [("crypts", "cold")])


def pick(game, caller, rng):
    card = rng.choice(game.party.watch.hand if game.party.watch and game.party.watch.hand else DECK)
    return reaches.select(game, caller, rng, rng.choice(SUITED) if card == JOKER else card, joker=card == JOKER)


def settings_change(game, _, rng):
    change = rng.choice([{"pace": "narrated"}, {"pace": "automatic"}, {"randomiser": "d8"}, {"randomiser": "cards"}])
    return refereeing.configure(game, GM, rng, replace(game.party.settings, **change))


def type_a_map(game, caller, rng):
    return drawing.type_map(game, drawing.choose_drawing(game, caller, rng.choice("XY"), "Mira"), any_graph(rng))


MOVES = [
    *[lambda g, c, r: reaches.draw(g, c, r, certain=True), pick] * 3,
    *[lambda g, c, r: departure.travel(g, c, r, " > ".join(r.sample(AREAS, r.randint(1, 2)))), journey.press_on] * 3,
    *[refereeing.let_go, settings_change, type_a_map],
    lambda g, c, r: reaches.draw(g, c, r, r.choice(["Mira", "Odo"])),
    lambda g, c, r: watches.consult(g, c, r, "Odo"),
    lambda g, c, r: watches.end_watch(g, c),
    lambda g, c, r: rest(g, c, Loaded(), r.choice([1, 8])),
    lambda g, c, r: timekeeping.light(g, "torch"),
    lambda g, c, r: journey.stop(g, c),
    lambda g, c, r: journey.announce(g, c, r, r.choice(CELLS), locate=r.random() < 0.5),
    lambda g, c, r: roster.add(g, c, r.choice(["Mira", "Odo"]), intelligence=r.randint(1, 18), int_modifier=10),
    lambda g, c, r: roster.remove(g, c, r.choice(["Mira", "Odo"])),
    lambda g, c, r: placing.place(g, r.choice([None, *AREAS]), None, announce=r.random() < 0.5),
    lambda g, c, r: placing.place(g, None, r.choice(["Keep", "Mine", "X"]), announce=r.random() < 0.5),
    lambda g, c, r: edits.save_site(g, r.choice(["Keep", "Mine", "X"]), any_plan(r)),
    lambda g, c, r: edits.save_site(g, "Keep", any_plan(r), [tuple(r.sample(AREAS, 2))]),
    lambda g, c, r: edits.remove_site(g, r.choice(["Keep", "Mine"])),
    lambda g, c, r: handouts.give_map(g, r, r.choice(["Chart", "Y"]), "Mira", seller="chaotic"),
    lambda g, c, r: handouts.redraw_map(g, r.choice(["Chart", "X", "Y"]), any_graph(r)),
    lambda g, c, r: handouts.remove_map(g, r.choice(["Chart", "X", "Y"])),
]


@settings(max_examples=150)
@given(st.integers(), st.booleans())
def test_any_play_conserves_cards_keeps_time_going_forward_and_reads_back_equal(seed, prepared):
    rng = Random(seed)
    game = dungeon(rng.randint(1, 14), wander_chance=1) if prepared else party(rng.randint(1, 8))
    for _ in range(120):
        before = game = fresh(game)
        with suppress(Refusal):
            game = rng.choice(MOVES)(game, rng.choice([GM, ANN, ANN, BOB]), rng)
        if game is before:
            continue
        assert game.party.clock >= before.party.clock
        if game.party.watch and isinstance(deck := game.party.watch.source, Deck):
            assert Counter(deck.stock + deck.hand + deck.discards + deck.selected) == Counter(DECK)
        assert first_flaw(game) is None
        stored = [(codec.PARTY, game.party), (codec.TOLD, game.told), (codec.NOTED, game.noted)]
        for how, value in stored + [(codec.for_part(path), game.part(path)) for path in game.paths()]:
            assert how.load(how.dump(value)) == value
        assert all(describe(event, {}) for event in game.told)
        assert bool(describe_notes(game.noted)) == bool(game.noted)


@settings(max_examples=300)
@given(st.integers(), st.integers(4, 18), st.sampled_from(["2d6", "d20"]))
def test_a_journey_that_presses_on_always_ends(seed, intelligence, check):
    rng = Random(seed)
    game = edits.save_site(party(intelligence, wander_chance=1, map_check=check), "Keep", any_plan(rng))
    game = handouts.give_map(placing.place(game, None, "Keep"), rng, "Chart", "Mira", maker_name="Mira")
    drawn = any_graph(rng).adding(game.graph(1).boxes, any_graph(rng).lines)
    game, goal = handouts.redraw_map(game, "Chart", drawn), rng.choice(drawn.names)
    refusal = None
    try:
        game = departure.travel(game, ANN, rng, goal)
    except Refusal as raised:
        refusal = raised.why
    if refusal:
        assert refusal in {Why.NO_ROUTE, Why.ALREADY_THERE}
        return
    for _ in range(20_000):
        if game.party.journey is None:
            break
        game = journey.press_on(fresh(game), ANN, rng)
    assert game.told[-1] in {JourneyEnded("arrived", goal), JourneyEnded("no route", goal)}
    assert (game.told[-1].how == "arrived") == (game.party.position.true.area == goal)
