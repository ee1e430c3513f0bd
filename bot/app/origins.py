"""Who sent an interaction, and from where."""

import discord

from bot.storage.stored_party import Origin
from bot.ui.denial import Denial, Denied
from rules.basics.characters import User


def origin_of(interaction: discord.Interaction) -> Origin:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Denied(Denial.SERVERS_ONLY)
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return Origin(
        interaction.id,
        interaction.guild_id,
        interaction.channel_id,
        thread.parent_id if thread else None,
        user_of(interaction.user),
        interaction.permissions.manage_guild or interaction.permissions.administrator,
        int(interaction.created_at.timestamp()),
        has_bot=interaction.client.get_guild(interaction.guild_id) is not None,
        may_be_post=thread is not None and _may_be_post(thread),
    )


def _may_be_post(thread: discord.Thread) -> bool:
    """An interaction gives the parent's id but not its kind, which only a server with the bot as a member tells."""
    if thread.parent is None:
        return thread.type is discord.ChannelType.public_thread
    return isinstance(thread.parent, discord.ForumChannel)  # Media channels are of this class too.


def user_of(user: discord.User | discord.Member) -> User:
    return User(user.id, " ".join(user.display_name.split()) or user.name)
