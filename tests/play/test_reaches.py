import pytest

from tests.table import controls


async def test_a_draw_needs_no_set_up_and_seats_no_gm(table):
    table.rng.stack("3♦")
    assert "**3♦**: 3 hours, 9 miles, and **a discovery**" in (await table.ann("reach draw")).public
    assert "No GM.\nTravelled so far: 9 miles." in (await table.bob("party status")).public


async def test_a_second_draw_shows_the_same_hand(table):
    first = await table.ann("reach draw", modifier=2)
    again = await table.ann("reach draw", modifier=9)
    assert (len(again.labels), first.labels[3:]) == (3, ["Start an adventure"])
    assert [each["custom_id"] for each in controls(again.card)] == [
        each["custom_id"] for each in controls(first.card)[:3]
    ]


async def test_a_card_is_picked_after_a_restart_and_its_buttons_are_then_gone(table):
    table.rng.stack("3♥ 5♠")
    hand = await table.ann("reach draw", modifier=1)
    await table.restart()
    await table.env.advance_time(40 * 24 * 3600)
    assert "**5♠**" in (await table.ann.tap(hand, "5♠")).public
    assert not controls(hand.card.live)


async def test_two_taps_at_once_give_one_reach(table):
    table.rng.stack("3♥ 5♣")
    hand = await table.ann("reach draw", modifier=1)
    said = await table.together(*(table.ann.press(hand.card, each) for each in controls(hand.card)[:2]))
    assert said.public.count("all quiet") == 1
    assert "nothing changed" in said.private
    assert len((await table.party()).watch.source.selected) == 1


async def test_a_stale_tap_privately_offers_buttons_that_work(table):
    table.rng.stack("2♥ 3♥ 4♥ 5♥")
    reach = await table.ann.tap(await table.ann("reach draw", modifier=1), "2♥")
    await table.restart()
    await table.ann("reach draw")
    stale = await table.ann.tap(reach, "End watch")
    assert "choose: 4♥ 5♥" in stale.refusal
    assert "**4♥**" in (await table.ann.tap(stale, "4♥")).public


async def test_an_interaction_that_was_refused_does_nothing_when_delivered_again(table):
    await table.ann("party light", kind="out")
    delivery = next(event[1:] for event in table.env.backend.transcript if event[1] == "INTERACTION_CREATE")
    await table.ann("party light", kind="torch")
    table.env.backend.emit(*delivery)
    await table.env.settle()
    assert (await table.party()).lights


async def test_another_players_tap_is_refused_but_a_gms_is_logged(table):
    await table.gm("party start")
    await table.ann("pc add", name="Mira", int=13)
    table.rng.stack("3♥ Joker")
    hand = await table.ann("reach draw")
    for label in ("3♥", "Joker"):
        assert "Mira is not yours" in (await table.bob.tap(hand, label)).refusal
    await table.gm.tap(hand, "3♥")
    assert "gwen (GM, acting for" in (await table.bob("party log")).private


async def test_a_modifier_is_not_for_someone_with_a_character(table):
    await table.ann("pc add", name="Mira", int=3)
    assert "leave `modifier` out" in (await table.ann("reach draw", modifier=10)).refusal


async def test_channels_are_independent_and_a_thread_shares_its_parents_party(table):
    other, thread = table.guild.create_text_channel("other"), await table.thread()
    hand = await table.ann.at(thread)("reach draw", modifier=1)
    assert len((await table.ann.at(other)("reach draw", modifier=4)).labels[:-1]) == 5
    assert (await table.ann("reach draw")).labels == hand.labels[:-1]
    assert f"goes on in <#{table.channel.id}>" in (await table.gm.at(thread)("party start")).public
    assert (await table.game(thread)).party.watch is None
    assert (await table.party()).watch.hand


async def test_a_hand_of_all_29_cards_fits_by_sharing_buttons(table):
    for name in ("Mira", "Odo", "Brann"):
        await table.ann("pc add", name=name, int=10, int_modifier=10)
    await table.ann("reach consult", with_="Odo Brann", orienteer="Mira", save="pass")
    hand = await table.ann("reach draw")
    assert (len((await table.party()).watch.hand), len(hand.labels)) == (29, 22)
    assert "2 hours" in (await table.ann.tap(hand, "2♣ 2♥ quiet")).public


async def test_the_joker_opens_its_choices_in_place_and_can_go_back(table):
    table.rng.stack("Joker 8♠")
    hand = await table.ann("reach draw", modifier=1)
    suits = await table.ann.tap(hand, "Joker")
    assert suits.labels == ["♥ quiet", "♣ quiet", "♠ threat", "♦ discovery", "Back"]
    values = await table.ann.tap(suits, "♦")
    assert values.labels == [*(f"{value}♦ discovery" for value in range(2, 9)), "Back"]
    assert (await table.ann.taps(values, "Back", "Back")).labels == ["8♠ threat", "Joker"]
    assert "**Joker as 4♣**" in (await table.ann.taps(hand, "Joker", "♣", "4♣")).public
    assert len(table.channel.history()) == 1


async def test_drawing_at_seven_asks_first(table):
    table.rng.stack("7♥ 2♥")
    reach = await table.ann("reach draw")
    asked = await table.ann.tap(reach, "Draw again (100% lost)")
    assert "will get the party lost" in asked.refusal
    assert "The party is lost" in (await table.ann.tap(asked, "Draw anyway")).public


async def test_odds_are_on_the_button_and_in_the_command(table):
    await table.sample()
    fresh = (await table.ann("reach odds")).public
    assert "only threats 5%" in fresh
    assert "Odo: 40% to pass, for 4 cards (+2)" in fresh
    assert "A failed save leaves 1 card (-1)" in fresh
    table.rng.stack("3♦ 7♠")
    reach = await table.ann.tap(await table.ann("reach draw"), "3♦")
    assert "Draw again (16% lost)" in reach.labels
    odds = (await table.ann("reach odds")).public
    assert "the party is lost: **16%**" in odds
    assert "A discovery that fits: **28%**" in odds


async def test_a_watch_leads_on_to_rest_which_burns_the_torch(table):
    await table.ann("party light", kind="torch", minutes=600)
    table.rng.stack("8♥")
    assert "The torch burns out** at 16:00" in (await table.ann.tap(await table.ann("reach draw"), "Rest")).public


@pytest.mark.parametrize("change", [("pc add", {"name": "Odo", "int": 9}), ("party light", {"kind": "torch"})])
async def test_other_public_changes_leave_a_hand_alive(table, change):
    table.rng.stack("3♥ 5♣")
    hand = await table.ann("reach draw", modifier=1)
    await table.bob(change[0], **change[1])
    assert "**3♥**" in (await table.ann.tap(hand, "3♥")).public


async def test_dice_that_fall_alike_share_a_button(table):
    await table.gm("gm settings", randomiser="d8")
    table.rng.roll(*[3] * 8)
    hand = await table.ann("reach draw", modifier=10)
    assert hand.labels == ["3♦ discovery", "3♥ quiet", "3♠ threat", "GM notes"]


async def test_a_stray_tap_does_not_take_the_lead_for_the_next_watch(table):
    table.rng.stack("8♥")
    over = await table.ann("reach draw")
    assert (await table.bob.tap(over, "Next watch")).refusal.startswith(
        "ann led the last watch, so that button is theirs. To lead the next one yourself, use </reach draw:"
    )
    assert "bob leads a watch" in (await table.bob("reach draw")).public


async def test_each_forum_post_has_its_own_party(table):
    forum = table.guild.create_forum_channel("games")
    await table.env.settle()
    for name in ("one", "two"):
        await table.env.bot.get_channel(forum.id).create_thread(name=name, content="Welcome")
    await table.env.settle()
    hands = [await table.ann.at(post)("reach draw", modifier=size) for size, post in enumerate(forum.threads, 1)]
    assert [len(hand.labels[:-1]) for hand in hands] == [2, 3]
