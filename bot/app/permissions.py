"""What the bot may do in a channel. Answers to an interaction need none of it, but posts and later edits do.

Discord bans an address that earns too many refusals, so these are asked before any such request.
"""

import discord

from bot.ui.delivery import Need
from bot.ui.reply import Message

_TO_SEE = {Need.MEMBERSHIP, Need.VIEW, Need.PLACE_IN_THREAD}


def missing(interaction: discord.Interaction, channel_id: int) -> frozenset[Need]:
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None:  # `app_permissions` then holds @everyone's, which are of no use to a bot that is not there.
        return frozenset({Need.MEMBERSHIP})
    cached = guild.get_channel_or_thread(channel_id)
    if channel_id == interaction.channel_id:
        channel, held = interaction.channel, interaction.app_permissions
    elif cached is None or (isinstance(cached, discord.Thread) and cached.parent is None):
        return frozenset({Need.VIEW})
    else:
        channel, held = cached, cached.permissions_for(guild.me)

    has = {Need.VIEW: held.view_channel, Need.ATTACH: held.attach_files}
    if isinstance(channel, discord.Thread):
        has[Need.SEND_IN_THREADS] = held.send_messages_in_threads
        # The gateway tells of a private thread only once the bot is in it.
        has[Need.PLACE_IN_THREAD] = not channel.is_private() or cached is not None or held.manage_threads
    else:
        has[Need.SEND] = held.send_messages
    return frozenset(need for need, met in has.items() if not met)


def may_edit(interaction: discord.Interaction, channel: int, message: Message) -> bool:
    return not missing(interaction, channel) & (_TO_SEE | {Need.ATTACH} if message.files else _TO_SEE)


def may_post(interaction: discord.Interaction, channel: int, message: Message) -> bool:
    lacking = missing(interaction, channel)
    return not lacking or (lacking == {Need.ATTACH} and not message.files)


def is_forum(interaction: discord.Interaction, channel: int) -> bool:
    """A forum holds posts, and takes no messages of its own."""
    return isinstance(interaction.client.get_channel(channel), discord.ForumChannel)


class Told:
    """Which GMs have heard what is missing, so that it is said once. Only the latest are remembered."""

    _MOST = 10_000

    def __init__(self) -> None:
        self._told: dict[tuple[int, int], frozenset[Need]] = {}

    def is_news(self, user: int, channel: int, lacking: frozenset[Need]) -> bool:
        """Also notes it as told."""
        known = self._told.pop((user, channel), frozenset())
        if lacking:
            self._told[user, channel] = lacking
        if len(self._told) > self._MOST:
            del self._told[next(iter(self._told))]
        return not lacking <= known

    def forget(self, user: int, channel: int) -> None:
        self._told.pop((user, channel), None)
