"""The pace that stops only where the GM is needed, the inbox, and taking over from a player who is away."""

from tests.play.country import reach, set_off

DAY = 24 * 60 * 60


async def halt(table, said, reason):
    """It pings once, nobody gets past it, the inbox lists it days later, and one tap ends it."""
    gm, ann, ping = table.gm, table.ann, f"<@{table.gm.id}>"
    assert said.public.count(ping) == 1
    before = await table.game()
    for command, options in [
        ("reach draw", {}),
        ("party camp", {}),
        ("party rest", {}),
        ("reach toward", {"goal": "s"}),
    ]:
        assert (await ann(command, **options)).refusal
    assert (await ann.tap(said, "Resolved")).refusal
    await table.env.advance_time(3 * DAY)
    status = await table.bob("party status")
    assert ping not in status.public
    assert "Take over" not in status.labels
    assert await table.game() == before
    assert f"**Waiting for you:** {reason}" in (await gm("gm inbox")).private
    assert f"**Waiting for you:** {reason}" in (await gm("gm status")).private
    resolved = await gm.tap(said, "Resolved")
    assert "Nothing waits" in (await gm("gm inbox")).private
    return resolved


async def test_an_expedition_stops_for_its_gm_at_each_encounter_and_nowhere_else(table):
    ann, said = table.ann, await set_off(table, pace="encounters", explore="players")
    table.rng.stack("2♥ 8♠ 2♦ 8♣ 2♠ 8♦ 4♥ 7♥")
    said = await reach(ann, said, "2♥")
    assert "<@" not in said.public
    said = await halt(table, await reach(ann, said, "2♦"), "a discovery")
    said = await halt(table, await reach(ann, said, "2♠"), "a threat")
    said = await reach(ann, said, "4♥")
    assert ("The party is lost" in said.public, said.pinged, "Next watch" in said.labels) == (True, [], True)
    await table.gm("gm settings", wander_chance=1)
    table.rng.roll(1, 90)
    await halt(table, await ann("party camp"), "a wandering monster")
    await table.gm("gm settings", wander_chance=0)
    said = await table.gm("gm place", hex="0402")
    table.rng.stack("3♥ 8♠")
    said = await halt(table, await reach(ann, said, "3♥"), "the party has arrived")
    said = await halt(table, await ann.tap(said, "Enter"), "a new room")
    said = await halt(table, await ann.tap(said, "way 1"), "a new room")
    said = await ann.tap(said, "Back")
    assert "<@" not in said.public
    assert "out in the open" in (await ann.tap(said, "Way out")).public


async def test_the_inbox_lists_what_was_met_in_each_of_the_callers_parties_and_no_others(table):
    gm, said = table.gm, await set_off(table)
    second, bobs = (table.guild.create_text_channel(name) for name in ("second", "bobs"))
    await gm.at(second)("party start")
    await table.bob.at(bobs)("party start")
    table.rng.stack("5♦ 2♠")
    await reach(table.ann, said, "5♦")
    await gm("gm roll", dice="d6")
    inbox = (await gm.at(bobs)("gm inbox")).refusal
    assert "- Day 1, 11:00: discovery: A cairn" in inbox
    assert [f"<#{each.id}>" in inbox for each in (table.channel, second, bobs)] == [True, True, False]
    assert "cairn" not in (await table.bob("gm inbox")).refusal
    assert "You run no party" in (await table.ann("gm inbox")).refusal


async def test_a_passer_by_cannot_spend_the_partys_time_or_light(table):
    await set_off(table, pace="encounters")
    before = await table.game()
    moves = {"party light": {"kind": "torch"}, "reach toward": {"goal": "south"}, "reach consult": {"with_": "Mira"}}
    for command, options in [("party rest", {}), ("party camp", {}), ("reach draw", {}), *moves.items()]:
        assert "only someone who can act for a character" in (await table.bob(command, **options)).refusal
    assert await table.game() == before


async def test_after_a_day_another_player_may_answer_one_prompt_with_the_same_hand(table):
    bob, said = table.bob, await set_off(table)
    table.rng.stack("2♥ 3♥ 4♥ 5♥")
    hand = await table.ann.tap(said, "Draw")
    await table.env.advance_time(DAY - 60)
    assert "Take over" not in (await bob("party status")).labels
    assert (await bob.tap(hand, "2♥")).refusal
    await table.env.advance_time(120)
    taken = await bob.tap(await bob("party status"), "Take over")
    assert taken.labels == hand.labels
    said = await bob.tap(taken, "2♥")
    assert "2 of 8 h" in said.public
    assert (await bob.tap(said, "Draw again")).refusal
    await table.env.advance_time(DAY + 60)
    hand = await bob.tap(await bob.tap(await bob("party status"), "Take over"), "Draw again")
    assert "of 8 h" in (await bob.tap(hand, hand.labels[0])).public


async def test_the_pace_is_one_tap_after_starting(table):
    changed = await table.gm.tap(await table.gm("party start"), "Encounters")
    assert changed.private == "`pace` is now **encounters**."
    assert (await table.party()).settings.pace == "encounters"
