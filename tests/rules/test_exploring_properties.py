"""What holds after any sequence of taps, in any site."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot.storage import codec
from bot.ui.gm.notes import describe_notes
from bot.ui.players.events import describe
from rules.basics.map_graph import ends
from rules.basics.refusal import Refusal, Why
from rules.dungeon.explore import opening
from rules.dungeon.maps import handouts, own_maps
from rules.dungeon.site import edits, placing
from rules.events.public import Placed
from rules.events.secret import StageRolled
from rules.import_checks import first_flaw
from rules.play import roster
from rules.showing.party import map_to_show, party_view
from rules.state.site_plan import Area, SitePlan, Way
from rules.views import InRoom
from tests.rules.games import ANN, BOB, GM, fresh, party
from tests.rules.sites import any_site, any_tap


def delve(rng, **settings):
    plan = any_site(rng)
    chosen = {
        "explore": rng.choice(["gm", "players"]),
        "pace": rng.choice(["automatic", "narrated"]),
        "wander_chance": 1,
    }
    game = opening.enter(edits.save_site(party(rng.randint(6, 16), **chosen | settings), "Keep", plan), "Keep")
    match rng.randrange(4):
        case 0:
            game = handouts.give_map(game, rng, "Chart", "Mira")
        case 1:
            game = own_maps.start_map(game, ANN, own_maps.choose_drawing(game, ANN, None, None))
        case 2:
            game = roster.remove(game, GM, "Mira")
    return game, plan, rng.choice([ANN, BOB, GM, replace(ANN, party_has_gm=False)])


def assert_sound(game):
    assert first_flaw(game) is None
    stored = [(codec.PARTY, game.party), (codec.TOLD, game.told), (codec.NOTED, game.noted)]
    for how, value in stored + [(codec.for_part(path), game.part(path)) for path in game.paths()]:
        assert how.load(how.dump(value)) == value
    assert all(describe(event, {}) for event in game.told)
    assert bool(describe_notes(game.noted)) == bool(game.noted)


@pytest.mark.parametrize("seed", range(40))
def test_every_room_can_be_reached_by_taps_and_play_leaves_the_prep_as_it_was(seed):
    rng = Random(seed)
    game, plan, caller = delve(rng, search_chance=4)
    written = codec.for_part("site/1").dump(plan)
    for _ in range(6000):
        game, _ = any_tap(game, caller, rng)
        if all(map(game.progress(1).has_visited, plan.graph.names)):
            break
    assert set(plan.graph.names) <= set(game.progress(1).visited)
    assert codec.for_part("site/1").dump(game.part("site/1")) == written
    assert_sound(game)


@pytest.mark.parametrize("seed", range(40))
def test_no_tap_but_back_crosses_a_walked_link_between_areas_without_a_roll_or_passes_a_lock(seed):
    rng = Random(seed)
    game, _, caller = delve(rng)
    caller = replace(caller, party_has_gm=True)
    locked_out = seed % 2
    for _ in range(150):
        before, at_a_lock = game, game.party.proposal and game.party.proposal.lock
        game, step = any_tap(game, caller, rng, refusals=1 if locked_out and at_a_lock else 0.2)
        assert game.told
        was, now = before.party.position.true, game.party.position.true
        if was and now and was.area != now.area and not any(isinstance(each, StageRolled) for each in game.noted):
            newly = {ends(*link) for link in game.progress(1).walked} - {
                ends(*link) for link in before.progress(1).walked
            }
            assert step.kind == "back" or (step.kind == "way" and any(now.room in link for link in newly))
        if locked_out and now:
            plan = game.plan(1)
            open_to_them = plan.graph.without_lines(ends(way.a, way.b) for way in plan.ways if way.locked)
            assert now.room in open_to_them.distances("room 0")


@pytest.mark.parametrize("seed", range(60))
def test_there_is_a_way_forward_whatever_the_gm_does_meanwhile(seed):
    rng = Random(seed)
    game, plan, caller = delve(rng)
    for _ in range(80):
        if rng.random() < 0.15:
            with suppress(Refusal):
                game = meddle(game, plan, rng)
        game, _ = any_tap(game, caller, rng)
        assert_sound(game)
        if game.party.position.known:
            assert game.party.position.known.area in map_to_show(game, None).graph


def meddle(game, plan, rng):
    match rng.randrange(5):
        case 0:
            return edits.save_site(game, "Keep", any_site(rng))
        case 1:
            a, b = rng.sample(plan.graph.names, 2)
            return edits.save_site(game, "Keep", plan, [(a, b), (b, a)])
        case 2:
            return handouts.redraw_map(game, "Chart", any_site(rng).by_area.graph)
        case _:
            return placing.place(game, rng.choice(plan.places), "Keep", announce=rng.random() < 0.4)


def renamed(plan, new):
    return SitePlan.of(
        plan.graph.renamed({name: new(name) for name in plan.graph.names}),
        [(new(a), new(b)) for a, b in plan.secret_links],
        areas=[Area(f"new {area.name}", tuple(map(new, area.rooms))) for area in plan.areas[1:]],
        ways=[Way(new(way.a), new(way.b), way.from_a, way.from_b, way.locked) for way in plan.ways],
    )


@pytest.mark.parametrize("seed", range(30))
def test_renaming_and_regrouping_keep_what_was_seen_and_where_each_way_leads(seed):
    rng = Random(seed)
    game, plan, caller = delve(rng)
    for _ in range(25):
        game, _ = any_tap(game, caller, rng)
    names = dict(zip(plan.graph.names, rng.sample(plan.graph.names, len(plan.graph.names)), strict=True))

    def new(name):
        return names.get(name, name)

    edited = edits.save_site(game, "Keep", renamed(plan, new), names.items())
    was, now = game.progress(1), edited.progress(1)
    assert now.visited == tuple(map(new, was.visited))
    for kind in ("walked", "found", "unlocked"):
        assert getattr(now, kind) == tuple((new(a), new(b)) for a, b in getattr(was, kind))
    assert [(w.number, w.room, w.to) for w in now.ways] == [(w.number, new(w.room), new(w.to)) for w in was.ways]
    assert not game.party.position.true or edited.party.position.true.room == new(game.party.position.true.room)
    assert_sound(edited)


@pytest.mark.parametrize("seed", range(10))
def test_a_party_is_told_its_room_but_offered_no_way_until_the_site_is_opened(seed):
    rng = Random(seed)
    plan = any_site(rng)
    game = edits.save_site(party(), "Keep", plan)
    for room in plan.graph.names:
        game = placing.place(fresh(game), room, "Keep")
        assert game.told[0] == Placed(plan.area_of(room))
        assert "".join(event.aloud for event in game.told[1:]) == plan.read_aloud(room)
    assert not isinstance(party_view(game).prompt, InRoom)
    assert game.progress(1).visited == plan.graph.names
    with pytest.raises(Refusal) as caught:
        opening.explore(game, ANN)
    assert caught.value.why is Why.GM_OPENS_A_SITE


@pytest.mark.parametrize("seed", range(60))
def test_after_any_regroup_an_own_map_covers_what_was_walked(seed):
    rng = Random(seed)
    plan = any_site(rng)
    game = opening.enter(edits.save_site(party(18, explore="players", wander_chance=0), "Keep", plan), "Keep")
    game = own_maps.start_map(game, ANN, own_maps.choose_drawing(game, ANN, None, None))
    for _ in range(20):
        after, _ = any_tap(game, replace(ANN, party_has_gm=False), rng)
        game = after if after.party.position.knows_the_truth else game
    rooms = rng.sample(plan.graph.names, len(plan.graph.names))
    game = edits.save_site(game, "Keep", plan.but(areas=[Area(f"new {n}", tuple(rooms[n::4])) for n in range(3)]))
    drawn, now = game.graph(1), game.plan(1)
    assert all(drawn.route(game.party.position.known.area, now.area_of(room)) for room in game.progress(1).visited)
    assert handouts.false_lines(game, game.atlas.map(1)) == ()
    assert now.area_of("room 0") in drawn.ways_out
    assert set(drawn.ways_out) <= set(now.by_area.graph.ways_out)
    assert_sound(game)
