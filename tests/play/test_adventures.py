"""Play with no GM: from the first command to the truth, and all the ways of asking for that too soon."""

import re
from dataclasses import replace
from random import Random

import pytest

from bot.flows import lore
from rules.country.land import around
from rules.import_checks import first_flaw
from tests.play.adventurers import Adventurers
from tests.play.test_every_command import every_command, gm_commands, options_for
from tests.play.test_secrecy import Witness
from tests.table import controls, label_of

SEED = 918273645546372


async def test_one_person_plays_from_a_rumour_to_the_truth_by_taps(table):
    alone = Adventurers(table, table.ann)
    assert "You have heard a rumour" in (await alone.begin()).public
    end = await alone.play_it_through()
    steps = ("now holds **Bought map**", "goes on the map", "**You arrive**", "You try **the", " home to the ")
    assert re.search(".*".join(map(re.escape, (*steps, "The errand is done"))), alone.told, re.DOTALL)
    assert re.search("Reaction \\d+:", alone.told)
    assert "GM" not in alone.told.partition("What really happened")[0]
    assert f"The seed was {(await table.game()).script.seed}" in end.public
    names = [file.filename for file in end.attachments]
    assert (names.count("map.png"), names.count("site.txt")) == (4, 3)
    assert "*Truth:*" in (await end.attachments[0].read()).decode()
    assert "What really happened" in (await table.bob.tap(end, "What really happened")).private


async def test_four_players_share_one_by_post_across_restarts(table):
    people = [table.ann, table.bob, table.person("cat"), table.person("dan")]
    for number, person in enumerate(people):
        await person("pc add", name=f"Hero {number}", int=10 + 2 * number)

    async def days_pass():
        await table.env.advance_time(2 * 24 * 3600)
        if len(party.story) % 15 == 0:
            await table.restart()

    party = Adventurers(table, *people, between_taps=days_pass)
    assert "Wren" not in (await party.begin(seed=5)).public
    assert "What really happened" in (await party.play_it_through()).public


async def at_the_lock(table):
    party = Adventurers(table, table.ann)
    await party.begin(seed=SEED)
    game = await table.game()
    lock = next(lock for lock in game.script.locks if lock.site == game.atlas.sites[1].name)
    await party.leave()
    await party.cross_to(lock.site)
    await party.walk_to(lock.link[0])
    door = game.plan(2).way(*lock.link).from_a
    assert (await party.tap(door)).labels == ["Force it", "Leave it"]
    return party, door


async def test_a_lock_is_forced_in_a_turn_on_two_in_six_and_left_for_nothing(table):
    party, door = await at_the_lock(table)
    start, force = (await table.party()).clock, party.last.control("Force it")[1]["custom_id"]
    assert "stands at a lock" in (await table.bob("reach draw")).refusal
    assert "stands at a lock" in (await table.bob.send_id(force.replace(":force:", ":go:"))).refusal
    await party.tap("Leave it")
    await party.tap(door)
    table.rng.roll(3, 6)
    assert "**it holds**" in (await party.tap("Force it")).public
    assert (await table.party()).clock == start + 10
    table.rng.dice.clear()
    table.rng.roll(2)
    assert re.search("The lock gives.*you enter", (await party.tap("Force it")).public, re.DOTALL)


async def test_a_clue_opens_the_secret_door_and_no_deed_is_done_twice(table):
    party, _ = await at_the_lock(table)
    await party.tap("Leave it")
    game = await table.game()
    door = next(
        deed for deed in game.script.deeds if deed.opens and deed.needs and deed.site == game.atlas.sites[1].name
    )
    await party.walk_to(door.room)
    assert not party.offers(door.label)
    clue = next(deed for deed in game.script.deeds if deed.gives == door.needs)
    await party.walk_to(clue.room)
    before = party.last
    assert door.needs in (await party.tap(clue.label)).public
    assert "nothing changed" in (await table.bob.tap(before, clue.label)).refusal
    assert not party.offers(clue.label)
    assert "You find a hidden way" in (await party.do(door)).public
    await party.walk_to(door.opens)


async def test_no_command_or_suggestion_shows_a_secret_or_the_seed(table):
    ann, admin = Witness(table.ann), Witness(table.admin)
    begun = await ann("party adventure", seed=SEED)
    assert (begun.result.response.ephemeral, "ann chose its seed" in begun.public) == (True, True)
    await ann.tap(begun, "Buy the map")
    for command in every_command(table):
        name = command.qualified_name
        for person in (ann, admin):
            for option in (each.display_name for each in command.parameters if each.autocomplete):
                await person.suggestions(name, option)
            for everything in (False, True) if name not in {"party forget-me", "party adventure"} else ():
                said = await person(name, **options_for(table, command, everything=everything))
                if command in gm_commands(table) and name not in {"gm roll", "gm inbox"}:
                    assert said.labels == ["Take the seat", "Cancel"] or "no such party" in said.refusal, name
    for dice in ("threat", "rumours", "reaction"):
        assert "not a roll" in (await ann("gm roll", dice=dice)).refusal
    truth = begun.control("Search")[1]["custom_id"].replace(":search:", ":truth:")
    assert "only at the end" in (await ann.send_id(truth)).refusal
    await ann("party log", file=True)

    invented, received = lore.for_an_adventure(SEED), "\n".join([*await ann.received(), *await admin.received()])
    secrets = [str(SEED), *(site.name for site in invented.sites[2:]), "(True", "(False", "a lie"]
    secrets += (deed.outcome[-25:] for deed in invented.script.deeds[1:])
    secrets += (text[:25] for site in invented.sites[1:] for _, text in site.plan.aloud)
    assert invented.script.deeds[0].outcome[:25] in received
    assert [secret for secret in secrets if secret in received] == []


async def test_twins_whose_unseen_parts_differ_receive_the_same(table):
    """The second's script is changed in the database, since one seed gives one region."""
    seen = []
    for twisted in (False, True):
        ann = Witness(table.ann.at(table.guild.create_text_channel("twin")))
        table.rng.seed(1)
        party = Adventurers(table, ann)
        await party.begin(seed=SEED)
        if twisted:
            await table.change(ann.channel, with_other_secrets)
        await party.tap("Buy the map")
        await party.do(next(deed for deed in lore.for_an_adventure(SEED).script.deeds if deed.tells_of))
        await party.leave()
        await party.cross_to(lore.for_an_adventure(SEED).sites[1].name)
        for command in ("party status", "party log", "map show", "party recap"):
            await ann(command)
        seen.append((await ann.received(), await table.game(ann.channel)))
    assert seen[0][1].atlas != seen[1][1].atlas
    assert seen[0][0] == seen[1][0]


def with_other_secrets(game):
    deeds = [
        replace(deed, lie=not deed.lie)
        if deed.site == game.atlas.sites[0].name
        else replace(deed, outcome="", gives="")
        for deed in game.script.deeds
    ]
    plan = game.plan_as_written(2)
    plan = plan.but(aloud=plan.aloud[:1], notes=(), about="", secret_links=plan.secret_links[::-1])
    game = game.with_script(replace(game.script, seed=0, deeds=tuple(deeds), locks=(), truths=()))
    return game.with_plan(2, plan).with_plan(3, game.plan_as_written(4))


async def test_taking_the_seat_asks_first_is_announced_and_ends_the_refereeing_for_good(table):
    begun = await table.ann("party adventure", seed=SEED)
    for command in ("party start", "gm export", "prep show"):
        asked = await table.bob(command)
        assert "I stop refereeing here for good" in asked.refusal
    taken = await table.bob.tap(asked, "Take the seat")
    assert "**bob** is now a GM here. They can now see all" in taken.public
    assert ("Buy the map" in taken.labels, "Bring the" in taken.private) == (False, True)
    assert (
        "Buy the map: It costs" in (await table.bob("prep show", site=(await table.game()).atlas.sites[0].name)).private
    )
    assert "moved on" in (await table.ann.tap(begun, "Buy the map")).refusal


@pytest.mark.parametrize("how", ["in place", "after the end", "by undo", "by import"])
async def test_prep_that_a_person_wrote_is_never_shown_though_the_seat_is_empty(table, how):
    gm, ann = table.gm, table.ann
    await ann("party adventure", seed=SEED)
    question = await ann.tap(await ann("party status"), "End the adventure")
    if how != "in place":
        await ann.tap(question, "End it")
    await gm.tap(await gm("party start"), "Take the seat")
    if how == "by undo":
        await gm("gm undo")
    await table.site("exit - crypt\ncrypt: my own twist")
    if how == "by import":
        file = ("party.json", await (await gm("gm export")).attachments[0].read())
        gm, ann = (each.at(channel) for channel in [table.guild.create_text_channel("new")] for each in (gm, ann))
        await gm("gm import", file=file)
        assert (await table.game(gm.channel)).party.adventure
    await gm.leave()
    status = await ann("party status")
    assert not {"End the adventure", "What really happened"} & set(status.labels)
    for name in ("finish", "finished", "truth"):
        said = await ann.send_id(status.control("Search")[1]["custom_id"].replace(":search:", f":{name}:"))
        assert (bool(said.refusal), said.attachments) == (True, [])
    assert "never had a GM" in (await ann("party adventure")).refusal


async def test_a_second_adventure_waits_for_the_end_of_the_first_and_keeps_only_the_party(table):
    await table.ann("pc add", name="Mira", int=14)
    await table.ann.type(await table.ann("map draw", name="Cellar"), "exit - vats")
    await table.ann.tap(await table.ann("party adventure", seed=1), "Buy the map")
    again = await table.bob("party adventure")
    question = await table.bob.tap(again, "End the adventure")
    assert "The errand is not done" in question.refusal
    await table.bob.tap(await table.bob.tap(question, "End it"), "Start an adventure")
    game = await table.game()
    fresh = lore.for_an_adventure(game.script.seed)
    assert [each.name for each in game.atlas.maps] == ["Cellar", f"Map of {fresh.sites[0].name}"]
    assert (game.key(), len(game.scopes), len(game.atlas.sites)) == (fresh.prep.key(), len(fresh.prep.scopes), 5)
    assert (game.party.adventure.done, game.places("learnt")) == ((), ())


async def test_a_bare_channel_offers_one_and_a_game_under_way_is_asked_first(table):
    assert (await table.ann("party status")).labels[0] == "Start an adventure"
    assert "An adventure begins" in (await table.ann.tap(await table.ann("reach draw"), "Start an adventure")).public
    bob = table.bob.at(table.guild.create_text_channel("old"))
    for _ in range(11):
        await bob("party rest")
    question = await bob("party adventure")
    assert "a game under way" in question.refusal
    assert "An adventure begins" in (await bob.tap(question, "Start the adventure")).public


async def test_it_is_refused_beside_a_gm_but_not_in_a_thread(table):
    await table.sample()
    assert "in a thread" in (await table.ann("party adventure")).refusal
    assert "An adventure begins" in (await table.ann.at(await table.thread())("party adventure")).public
    assert (await table.party()).adventure is None


async def test_a_map_carries_nobody_across_the_country(table):
    party = Adventurers(table, table.ann)
    await party.begin(seed=SEED)
    await party.tap("Buy the map")
    await party.leave()
    assert "Get there first" in (await table.ann("map travel", route="exit", map="Bought")).refusal


async def test_a_site_that_the_lost_come_upon_is_left_to_be_found_again(table):
    party = Adventurers(table, table.ann)
    await party.begin(seed=SEED)
    await party.leave()
    await party.tap("Head for", "Nowhere")
    game = await table.game()
    site = next(entry for entry in game.key() if entry.site and not entry.known)
    everywhere = [replace(site, hex=near) for near in around(game, game.party.country.hex)]
    await table.change(table.channel, lambda game: game.with_key([*(e for e in game.key() if e.known), *everywhere]))
    table.rng.stack("5♥ 2♥ 8♦ 3♥")
    await party.tap("Draw")
    for label in ("5♥", "Draw again", "8♦"):
        said = await party.tap(label)
    assert (f"> {site.name}." in said.public, "goes on the map" in said.public) == (True, False)
    assert not any(entry.found for entry in (await table.game()).key())


async def test_a_lair_is_talked_to_or_robbed_and_cards_end_where_there_is_something_to_do(table):
    party, _ = await at_the_lock(table)
    await party.tap("Leave it")
    game = await table.game()
    talk, rob = (deed for deed in game.script.deeds if deed.either and deed.site == game.atlas.sites[1].name)
    await party.walk_to(talk.room)
    assert party.offers(rob.label)
    await party.tap(talk.label)
    assert not party.offers(rob.label)
    assert "The key to the first lock is in" in (await party.tap("Ask ")).public
    await party.walk_to(game.plan(2).areas[1].rooms[0])
    await party.tap("Head for", game.plan(2).areas[0].name)
    table.rng.stack("7♥ 2♥")
    await party.tap("Draw")
    assert "with no time lost" in (await party.tap("7♥")).public


async def test_an_ending_in_a_thread_is_told_in_the_channel(table):
    await table.ann("party adventure", seed=SEED)
    mark, bob = table.ann.mark(), table.bob.at(await table.thread())
    await bob.taps(await bob("party status"), "End the adventure", "End it")
    assert any("bob ends the adventure" in each.content for each in table.ann.heard_since(mark))
    assert "Take the seat" in (await table.bob("gm log")).labels


@pytest.mark.parametrize("seed", range(3))
async def test_tapping_at_random_always_gets_an_answer_and_leaves_a_sound_game(table, seed):
    party, rng = Adventurers(table, table.ann), Random(seed)
    await party.begin(seed=seed)
    await party.leave()
    await party.cross_to((await table.game()).atlas.sites[1].name)
    for _ in range(60):
        control = rng.choice([each for each in controls(party.last.card) if label_of(each) != "Way out: leave"])
        chosen = [rng.choice(control["options"])["value"]] if "options" in control else []
        said = party.heard(await table.ann._hear(table.ann.press(party.last.card, control, *chosen)))
        assert "nothing changed" not in said.private
        assert "GM" not in said.public + said.private
    assert first_flaw(await table.game()) is None
