import logging

import discord

from tests.table import controls


async def test_once_its_token_has_run_out_a_button_is_left_until_it_is_tapped(table, caplog):
    caplog.set_level(logging.DEBUG, "bot.app")
    unseen = {table.env.bot.user: discord.PermissionOverwrite(view_channel=False)}
    ann = table.ann.at(table.guild.create_text_channel("hidden", overwrites=unseen))
    hand = await ann("reach draw", modifier=2)

    await table.env.advance_time(16 * 60)
    await ann.tap(await ann("party status"), hand.labels[0])
    assert controls(hand.card.live)
    assert (await ann.tap(hand, hand.labels[0])).refusal
    assert not controls(hand.card.live)
    assert "refused" not in caplog.text
