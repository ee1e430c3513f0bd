"""What a GM does by hand, and which of it the table is told."""

from dataclasses import replace

import pytest

from rules.basics.refusal import Why
from rules.dungeon.maps import handouts
from rules.dungeon.site import edits, placing
from rules.dungeon.travel.departure import travel
from rules.dungeon.travel.journey import announce, held_notes
from rules.events.public import Arrived, EncounterResolved, MapChanged, Placed, SettingChanged, Shared, StageWaits
from rules.events.secret import (
    EncounterRolled,
    MapMade,
    MapRedrawn,
    MapRolledAlone,
    SetInSecret,
    StageRolled,
    TrulyPlaced,
)
from rules.gm import prep, refereeing
from rules.play import encounters, roster, timekeeping
from rules.reach.reaches import draw
from rules.state.hex_key import KeyEntry
from rules.state.map_roll import Cell, Score
from rules.state.position import Spot
from rules.state.site_plan import SitePlan
from rules.state.tables import Row, Table
from tests.dice import Loaded
from tests.rules.games import ANN, GM, KEEP, dungeon, fresh, only, party, plan, refused, rolling, save_table, stacked

NO_GM = replace(ANN, party_has_gm=False)


def always(text):
    return Table("d1", (Row(1, 1, text),))


def configured(game, **changes):
    return refereeing.configure(game, GM, Loaded(), replace(game.party.settings, **changes))


def waiting_stage(*faces, route="exit"):
    """Mira's score is 5: two twos arrive, and two fives are stuck."""
    return fresh(travel(dungeon(5, pace="narrated"), ANN, rolling(*faces), route))


def waiting_threat():
    return fresh(draw(party(10, pace="narrated"), ANN, stacked("3♠")))


def test_settings_are_announced_except_those_that_shape_only_secret_rolls():
    public = {"system": "5e", "pace": "narrated", "scale": "urban", "randomiser": "d8", "progress": "hexes"}
    secret = {"map_check": "d20", "wander_chance": 3, "wander_minutes": 5}
    game = configured(party(), **public, speed=4.0, stage_minutes=5, **secret)
    told = {**public, "speed": "4", "stage_minutes": "5"}
    assert game.told == tuple(SettingChanged(name, value) for name, value in told.items())
    assert game.noted == tuple(SetInSecret(name, str(value)) for name, value in secret.items())


def test_other_settings_change_during_a_watch():
    assert configured(draw(party(), ANN, Loaded()), speed=4.0).party.settings.speed == 4


def test_an_encounter_waits_only_where_a_gm_narrates_and_then_for_that_gm():
    game = waiting_threat()
    with refused(Why.WAITING_FOR_GM):
        refereeing.let_go(game, ANN, Loaded())
    for caller in (GM, NO_GM):
        resolved = refereeing.let_go(game, caller, Loaded())
        assert (resolved.told, resolved.party.unresolved) == ((EncounterResolved("threat"),), None)
    assert placing.place(game, None, None).party.unresolved is None
    assert draw(party(10, pace="narrated"), NO_GM, stacked("3♠")).party.unresolved is None
    with refused(Why.NOTHING_WAITS):
        refereeing.let_go(party(), GM, Loaded())


def test_going_back_to_the_automatic_pace_releases_what_waits():
    assert configured(waiting_threat(), speed=4.0).party.unresolved == "threat"
    assert configured(waiting_threat(), pace="automatic").party.unresolved is None
    game = refereeing.configure(waiting_stage(2, 2), GM, rolling(2, 2, 2, 2), party().party.settings)
    assert game.party.position.known.area == "exit"


def test_a_released_stage_leads_to_the_next_only_if_it_arrives():
    game = refereeing.let_go(waiting_stage(2, 2), GM, Loaded())
    assert game.told == (Arrived("crypts", 45, recognised=False), StageWaits())
    game = refereeing.let_go(waiting_stage(5, 5), GM, Loaded())
    assert (game.party.held, game.party.journey.goals, game.party.position.unsure) == (None, ("exit",), True)


def test_a_gm_may_choose_another_result_and_it_is_marked_as_chosen():
    game = waiting_stage(5, 5, route="crypts")
    assert [(note.held, note.chosen_by_gm) for note in held_notes(game)] == [(True, False)]
    game = announce(game, GM, Loaded(), Cell(2, success=True))
    assert only(game.told, Arrived) == Arrived("crypts", 30, recognised=False)
    assert [(note.held, note.chosen_by_gm) for note in game.noted] == [(False, True)]


def test_a_lost_party_learns_where_it_is_only_if_the_gm_says():
    game, astray = waiting_stage(5, 5), Cell(0, success=False)
    assert "ossuary" not in repr(announce(game, GM, Loaded(), astray).told)
    game = announce(game, GM, Loaded(), astray, locate=True)
    assert only(game.told, Placed) == Placed("ossuary")
    assert only(game.noted, TrulyPlaced) == TrulyPlaced("Keep", "ossuary", "", announced=True)
    assert game.party.position.sure_of("ossuary")


def test_placing_ends_a_journey_unless_it_is_secret():
    game = fresh(travel(dungeon(5), ANN, rolling(2, 2, 5, 5), "exit"))
    told = placing.place(game, "caves", None)
    assert (told.told, told.party.journey) == ((Placed("caves"),), None)
    secret = placing.place(game, "caves", None, announce=False)
    assert (secret.told, secret.party.journey, secret.party.position.previous) == ((), game.party.journey, None)
    assert secret.noted == (TrulyPlaced("Keep", "caves", "", announced=False),)


def test_an_areas_note_is_given_on_coming_to_it_and_outlasts_changes_to_the_site():
    keep = plan(KEEP)
    notes = (("crypts", "bones"), ("ossuary", "skulls"))
    game = fresh(edits.save_site(dungeon(5), "Keep", SitePlan.of(keep.graph, keep.secret_links, notes)))
    stages = travel(game, ANN, rolling(2, 2, 5, 5), "exit").noted
    assert [(stage.area_note, stage.stages_ahead) for stage in stages] == [("bones", 3), ("", 2)]
    game = placing.place(fresh(placing.place(game, "crypts", None)), "ossuary", None)
    assert (only(game.noted, TrulyPlaced).area_note, game.plan(1).notes) == ("skulls", notes)


def test_a_makers_int_is_typed_else_a_characters_and_an_honest_roll_sells_a_true_map():
    game = handouts.give_map(dungeon(), rolling(2, 2), "A", "Mira", maker_name="Mira", maker_int=4, seller="chaotic")
    assert game.noted == (MapMade("A", "Keep", 9, 4, "typed", "chaotic", 4, lie=False),)
    assert game.told == (MapChanged("given", "A", "Mira"),)
    assert [(held_map.maker, held_map.maker_intelligence, held_map.lie) for held_map in game.atlas.maps] == [
        (1, 13, False),
        (1, 4, False),
    ]


@pytest.mark.parametrize(
    ("option", "field", "value", "shown"),
    [
        ("lie", "lie", True, "true"),
        ("incomplete", "incomplete", True, "true"),
        ("maker_int", "maker_intelligence", 4, "4"),
    ],
)
def test_a_maps_secret_flaws_are_set_unannounced_and_one_at_a_time(option, field, value, shown):
    before = dungeon()
    game = handouts.set_map(before, "Chart", **{option: value})
    assert (game.told, game.noted) == ((), (SetInSecret(option, shown, "Chart"),))
    assert game.atlas.map(1) == replace(before.atlas.map(1), **{field: value})
    assert handouts.set_map(game, "Chart", damaged=True).atlas.map(1) == replace(game.atlas.map(1), damaged=True)


def test_damage_to_a_map_is_announced():
    game = handouts.set_map(dungeon(), "Chart", damaged=True)
    assert handouts.set_map(game, "Chart", lie=True).atlas.map(1).damaged
    assert handouts.set_map(game, "Chart", damaged=False).told == (
        MapChanged("damaged", "Chart", None),
        MapChanged("mended", "Chart", None),
    )


def test_only_the_gm_hears_of_a_redrawn_maps_false_lines():
    game = handouts.redraw_map(dungeon(), "Chart", plan("treasure vaults - crypts - exit").graph)
    assert (game.told, game.noted) == ((), (MapRedrawn("Chart", (("crypts", "exit"),)),))
    assert edits.mismatched_maps(game, game.atlas.site(1)) == ("Chart",)
    assert edits.mismatched_maps(dungeon(), game.atlas.site(1)) == ()
    assert only(travel(game, ANN, Loaded(), "exit").noted[2:], StageRolled).false_line_to == "exit"


def test_removing_a_map_ends_only_the_journey_that_uses_it():
    game = handouts.give_map(travel(dungeon(5), ANN, rolling(5, 5), "exit"), Loaded(), "Spare", "Mira")
    assert handouts.remove_map(game, "Spare").party == game.party
    game = handouts.remove_map(game, "Chart")
    assert (game.party.journey, game.party.last_map, game.paths("map/")) == (None, None, ["map/2"])
    assert [held_map.name for held_map in game.atlas.maps] == ["Spare"]


def test_a_site_goes_with_its_tables_but_not_while_it_is_in_use_or_mapped():
    game = save_table(save_table(dungeon(), "threat", "Keep", always("ghouls")), "threat", None, always("x"))
    outside = placing.place(game, None, None)
    for in_use in (
        placing.place(game, None, None, announce=False),
        placing.place(outside, None, "Keep", announce=False),
    ):
        with refused(Why.SITE_IN_USE):
            edits.remove_site(in_use, "Keep")
    with refused(Why.SITE_HAS_MAPS):
        edits.remove_site(outside, "Keep")
    game = edits.remove_site(fresh(handouts.remove_map(outside, "Chart")), "Keep")
    assert (game.told, game.atlas.sites, game.paths()) == ((), (), ["atlas", "table/threat/0"])


@pytest.mark.parametrize("area", ["treasure vaults", "caves"])
def test_a_site_keeps_both_the_known_and_the_true_area(area):
    with refused(Why.AREA_IN_USE):
        edits.save_site(placing.place(dungeon(), "caves", None, announce=False), "Keep", plan(f"exit - {area}"))


def test_a_rename_follows_the_party_its_goals_and_its_maps_lines():
    game = travel(dungeon(5), ANN, rolling(2, 2, 5, 5), "library")
    renames = [("crypts", "tombs"), ("treasure vaults", "hoard"), ("library", "archive")]
    text = KEEP
    for old, new in renames:
        text = text.replace(old, new)
    game = edits.save_site(game, "Keep", plan(text), renames)
    position = game.party.position
    assert position.known == position.true == Spot(1, "tombs")
    assert game.party.journey.goals == ("archive",)
    assert (game.graph(1).line("tombs", "archive").minutes, game.graph(1).box("river mouth").way_out) == (45, True)
    walked = edits.save_site(travel(dungeon(), ANN, Loaded(), "crypts"), "Keep", plan(text), renames)
    assert walked.party.position.previous == "hoard"


@pytest.mark.parametrize(
    ("area", "kind", "met"),
    [("crypts", "threat", "ghouls"), ("exit", "threat", "ghouls"), ("exit", "wandering", "ghouls")],
)
def test_a_sites_table_is_used_anywhere_inside_it(area, kind, met):
    game = save_table(save_table(dungeon(at=area), kind, "Keep", always("ghouls")), kind, None, always("wolves"))
    game = refereeing.roll(game, Loaded(), kind)
    assert (game.told, only(game.noted, EncounterRolled).text) == ((), met)
    assert game.table_for(encounters.table_in_use(save_table(game, kind, "Keep", None), kind)) == always("wolves")


def test_a_new_key_replaces_the_whole_of_the_old():
    game = prep.save_key(party(), [KeyEntry("0101", "well"), KeyEntry("0201", "ford")])
    assert prep.save_key(game, [KeyEntry("0301", "tor")]).key() == (KeyEntry("0301", "tor"),)
    assert prep.save_key(game, []).key() == ()


def test_a_map_roll_by_itself_is_secret_and_may_be_typed():
    score = Score(9, 10, None)
    game = refereeing.roll_map_alone(party(), rolling(3, 4), score)
    rolled = only(game.noted, MapRolledAlone)
    assert (game.told, rolled.roll.total, rolled.roll.d20, rolled.typed) == ((), 7, None, False)
    typed = only(refereeing.roll_map_alone(party(map_check="d20"), rolling(15), score, 12).noted, MapRolledAlone)
    assert (typed.roll.total, typed.roll.d20, typed.typed) == (12, 15, True)
    for bad in ((score, 1), (score, 13), (Score(9, 10, 31), 7)):
        with refused(Why.OUT_OF_RANGE):
            refereeing.roll_map_alone(party(), Loaded(), *bad)


def test_each_note_is_shared_once():
    game = encounters.share(encounters.share(party(), "1:0", "wolves"), "2:0", "wolves")
    assert game.told == (Shared("wolves"), Shared("wolves"))
    with refused(Why.ALREADY_SHARED):
        encounters.share(game, "1:0", "wolves")


def test_time_is_added_to_the_clock_or_to_the_time_that_is_set():
    assert timekeeping.set_time(party(), to=None, add="90m").party.clock == 7 * 60 + 30
    assert timekeeping.set_time(party(), to="12:00", add="1h").party.clock == 13 * 60


def test_a_light_that_has_burnt_out_or_been_put_out_is_gone():
    game = timekeeping.light(timekeeping.light(party(), "torch"), "lantern")
    assert [light.kind for light in timekeeping.advance(game, 60).party.lights] == ["lantern"]
    assert timekeeping.put_out(game).party.lights == ()


def test_in_the_open_a_gm_with_two_sites_must_say_which():
    game = placing.place(edits.save_site(dungeon(), "Mine", plan("exit - shaft")), None, None)
    with refused(Why.NAME_A_SITE):
        placing.place(game, "exit", None)


def test_a_rename_in_one_site_leaves_a_party_in_another_alone():
    game = edits.save_site(dungeon(at="crypts"), "Mine", plan("adit - crypts"))
    assert edits.save_site(game, "Mine", plan("adit - pit"), [("crypts", "pit")]).party == game.party


def test_starting_in_a_site_gives_its_map_to_the_best_reader():
    game = roster.add(dungeon(), GM, "Odo", intelligence=9, wisdom=16)
    game = handouts.start_in(fresh(game), Loaded(), "Keep", "Chart")
    assert game.told == (Placed("exit"), MapChanged("given", "Chart 2", "Odo"))
