"""The obvious thing happens, a refusal says what is in the way, and a costly slip is asked about first."""

import pytest


async def test_a_refusal_names_who_is_in_the_way_and_what_to_do_with_no_gm(table):
    table.rng.stack("2♥")
    await table.ann("reach draw")
    refusal = (await table.bob("reach draw")).refusal
    assert refusal.startswith("ann is leading this watch.")
    assert "> lets you take over" in refusal
    assert "ann is leading a watch" in (await table.bob("map travel", route="exit")).refusal
    await table.gm("party start")
    assert (await table.bob("reach end")).refusal.startswith(
        "ann is leading this watch. If they are away, a GM can act for them, and after a day </party status:"
    )
    assert "GM only: gwen." in (await table.bob("gm status")).refusal


async def test_an_area_on_another_held_map_is_not_called_off_the_map(table):
    await table.sample()
    await table.gm("gm map give", name="Scrap", to="Mira", areas="treasure crypts ossuary")
    refusal = (await table.ann("map travel", route="ossuary crypts")).refusal
    assert refusal.startswith("Odo's map does not show ossuary, but Scrap does.")
    await table.gm("gm place", area="caves")
    refusal = (await table.ann("map travel", route="crypts", map="Scrap")).refusal
    assert refusal.startswith("Scrap shows no route from caves to crypts, but Odo's map does.")


async def test_a_players_own_character_leads_before_one_with_no_player_unless_they_choose(table):
    async def leader(person, **options):
        table.rng.stack("8♥ 8♣ 8♦ 8♠")
        said = await person("reach draw", **options)
        await table.gm("gm place")
        return said.public.removeprefix("-# ").split()[0]

    await table.sample()
    await table.ann("pc add", name="Ida", int=3)
    assert await leader(table.bob) == "Mira"
    assert await leader(table.ann) == "Ida"
    assert await leader(table.ann, orienteer="Odo") == await leader(table.ann) == "Odo"
    await table.ann("pc add", name="Jo", int=18)
    assert await leader(table.ann) == "Jo"


async def test_the_map_just_started_is_shown_until_the_party_travels_by_another(table):
    await table.sample()
    await table.env.bot.jobs.close()
    await table.ann("map draw", maker="Mira")
    assert (await table.ann("map show")).public.startswith("**Mira's map**")
    assert "by Odo's map" in (await table.ann("map travel", route="crypts")).public
    assert (await table.ann("map show")).public.startswith("**Odo's map**")


async def test_odds_can_be_asked_for_any_orienteer_and_advisers(table):
    await table.sample()
    odds = (await table.ann("reach odds", orienteer="Brann", with_="Odo, Mira")).public
    assert odds.startswith("**Brann**'s next hand of 1 card")
    assert "- Odo and Mira: 30% to pass, for 3 cards (+2)" in odds
    assert "cannot advise themselves" in (await table.ann("reach odds", orienteer="Odo", with_="Odo")).refusal
    await table.ann("reach draw")
    assert "Mira is leading a watch" in (await table.ann("reach odds", with_="Odo")).refusal


@pytest.mark.parametrize(
    ("route", "told"),
    [
        ("exit", "hall > north exit."),
        ("20, exit", "hall > 2. Guards > 20. Crypt > sewer."),
        ("2", "hall > 2. Guards."),
        ("7", "hall > A7."),
    ],
)
async def test_exit_is_the_nearest_way_out_and_a_number_is_its_place(table, route, told):
    await table.sample()
    await table.site('hall - "2. Guards" - "20. Crypt" - !sewer\nA7 - hall - !north exit - !south exit', "Mine")
    await table.gm("gm place", site="Mine", area="hall")
    await table.gm("gm map give", name="Chart", to="Odo", maker="Odo")
    assert told in (await table.ann("map travel", route=route)).public.replace("\\", "")


async def test_names_are_in_counting_order(table):
    await table.ann("pc add", name="Mira", int=13)
    await table.gm.tap(await table.site("Room 10 - Room 1 - Room 2"), "Start there with a map")
    shown = (await table.ann("map show")).public
    assert "- **Room 1**: Room 2, Room 10\n- **Room 2**: Room 1\n- **Room 10**" in shown
    assert await table.ann.suggestions("map travel", "route") == ["Room 1", "Room 2", "Room 10"]
    assert "Room 1, Room 2 and Room 10" in (await table.ann("map travel", route="Room")).refusal


async def test_only_the_first_move_says_that_it_has_started_a_party(table):
    thread = await table.thread()
    assert (
        f"A party has started in <#{table.channel.id}>" in (await table.ann.at(thread)("reach draw", modifier=1)).public
    )
    assert "started" not in (await table.ann("party light", kind="torch")).public


async def test_dice_in_other_languages_and_words_after_the_dice(table):
    for notation in ("2W6", "2к6", "2Д6"):
        table.rng.roll(3, 4)
        assert "= **7**" in (await table.gm("gm roll", dice=notation)).private
    for typed, dice in (("2d6 + 1 for morale", "2d6 + 1"), ("threat for morale", "threat")):
        refusal = (await table.gm("gm roll", dice=typed)).refusal
        assert refusal == f"Put only “{dice}” in `dice:`, and “for morale” in `reason:`."


async def test_the_clock_takes_turns_and_goes_back_giving_a_torch_its_time(table):
    await table.ann("party light", kind="torch")
    assert "on 10 minutes, to day 1, 06:10" in (await table.gm("gm time", add="1 turn")).public
    assert "The torch has 55 minutes left" in (await table.gm("gm time", add="-5m")).public
    assert "burns out" in (await table.gm("gm time", add="+2h")).public
    assert "torch" not in (await table.gm("gm time", add="-1h")).public
    assert "The torch has 55 minutes left" in (await table.gm("gm time", add="−1h")).public
    await table.gm("gm settings", scale="underground")
    assert "on 30 minutes" in (await table.gm("gm time", add="2 turns")).public


async def test_the_log_names_the_character_that_a_gm_acted_for(table):
    async def heading(said):
        assert "acting" not in said.public
        return (await table.ann("party log")).private.partition("\n")[0].rpartition(" · ")[2]

    await table.sample()
    table.rng.stack("2♥ 3♥")
    hand = await table.ann("reach draw")
    assert await heading(hand) == "ann"
    assert await heading(await table.gm.tap(hand, "2♥")) == "gwen (GM, acting for Mira)"
    assert await heading(await table.gm("party light", kind="torch")) == "gwen (GM)"
    assert await heading(await table.gm("reach end")) == "gwen (GM, acting for Mira)"
    table.rng.roll(5, 5)
    lost = await table.gm("map travel", route="exit", reader="Brann")
    assert await heading(lost) == await heading(await table.gm.tap(lost, "Stop")) == "gwen (GM, acting for Brann)"


async def test_a_sold_map_can_be_edited_before_the_players_hear_of_it(table):
    await table.sample()
    log = (await table.ann("party log")).private
    table.rng.roll(1, 2)
    made = await table.gm("gm map give", name="Bargain", to="Mira", seller="chaotic", maker_int=9, edit=True)
    assert "it is a lie" in made.refusal
    assert (await table.ann("party log")).private == log
    assert "Bargain" not in await table.ann.suggestions("map show", "map")
    await table.restart()
    box = await table.gm.tap(made, "Edit the lines")
    given = await table.gm.type(box, f"{box.typed}\nexit - library")
    assert given.public.startswith("Mira now holds **Bargain**.\n\n")
    assert "a lie" in given.private
    assert "False lines: exit to library" in given.private
    assert "already saved" in (await table.gm.tap(made, "Hand it over")).refusal


async def test_a_map_that_was_held_back_goes_over_as_it_is_unless_its_holder_has_gone(table):
    await table.sample()
    made = [await table.gm("gm map give", name=f"For {to}", to=to, edit=True) for to in ("Mira", "Odo")]
    await table.gm("pc remove", name="Odo")
    assert (await table.gm.tap(made[0], "Hand it over")).public.startswith("Mira now holds **For Mira**.")
    assert "has been removed since" in (await table.gm.tap(made[1], "Hand it over")).refusal


async def test_resting_away_a_watch_is_asked_about_first(table):
    table.rng.stack("2♥")
    await table.ann("reach draw")
    before = await table.game()
    assert "Nothing has changed" in (await table.ann.tap(await table.ann("party rest"), "Cancel")).refusal
    asked = await table.ann("party rest", hours=3)
    assert "the rest of it (6 hours) passes first" in asked.refusal
    assert await table.game() == before
    assert "rests for 3 hours" in (await table.ann.tap(asked, "End the watch")).public
    assert "rests for 8 hours" in (await table.ann("party rest")).public


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        ("reach draw", {"orienteer": "Odo"}, "Odo leads a watch at +2"),
        ("reach draw", {"modifier": -1}, "ann leads a watch at -1"),
        ("reach consult", {"with_": "Odo Mira", "orienteer": "Brann"}, "Brann consults Odo and Mira"),
    ],
)
async def test_giving_up_a_journey_while_lost_is_asked_about_first(table, command, options, told):
    await table.sample()
    table.rng.roll(5, 5)
    await table.ann("map travel", route="exit", reader="Brann")
    asked = await table.ann(command, **options)
    assert "gives up making for exit" in asked.refusal
    assert (await table.party()).journey
    await table.restart()
    assert told in (await table.ann.tap(asked, "Give up")).public


async def test_only_a_sole_gm_is_asked_before_being_forgotten_wherever_they_ask(table):
    await table.gm("party start")
    elsewhere = table.gm.at(table.guild.create_text_channel("other"))
    asked = await elsewhere("party forget-me")
    assert f"the only GM** in <#{table.channel.id}>" in asked.refusal
    await table.gm("gm seat", user=table.bob)
    assert "You are forgotten" in (await table.bob("party forget-me")).refusal
    assert "You are forgotten" in (await elsewhere.tap(asked, "Forget me")).refusal
    assert not (await table.rows())["members"]


async def test_undoing_an_import_is_asked_about_and_not_done_once_the_game_has_changed(table):
    await table.sample()
    saved = ("party.json", await (await table.gm("gm export")).attachments[0].read())
    await table.gm.tap(await table.gm("gm import", file=saved), "Replace")
    asked = await table.gm("gm undo")
    assert "drops this one and its log for good" in asked.refusal
    await table.ann("party light", kind="torch")
    assert "I undid nothing" in (await table.gm.tap(asked, "Undo the import")).refusal
    assert (await table.party()).lights


@pytest.mark.parametrize(("command", "options"), [("gm place", {"area": "caves"}), ("gm undo", {})])
async def test_a_ruling_in_a_thread_is_announced_in_the_partys_channel_too(table, command, options):
    await table.sample()
    await table.ann("reach draw")
    gm = table.gm.at(await table.thread())
    mark = table.ann.mark()
    said = await gm(command, **options)
    assert [each.content for each in table.ann.heard_since(mark)] == [said.public]
