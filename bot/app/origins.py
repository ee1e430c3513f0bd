"""Who sent an interaction, and from where."""

import discord

from bot.storage.stored_party import Origin
from bot.ui.denial import Denial, Denied
from rules.members import User


def origin_of(interaction: discord.Interaction) -> Origin:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Denied(Denial.SERVERS_ONLY)
    return Origin(
        interaction.id,
        interaction.guild_id,
        interaction.channel_id,
        _parent_of(interaction.channel),
        user_of(interaction.user),
        interaction.permissions.manage_guild or interaction.permissions.administrator,
        int(interaction.created_at.timestamp()),
    )


def _parent_of(channel: object) -> int | None:
    """Nobody can play in a forum itself, so each of its posts counts as a channel."""
    if isinstance(channel, discord.Thread) and not isinstance(channel.parent, discord.ForumChannel):
        return channel.parent_id
    return None


def user_of(user: discord.User | discord.Member) -> User:
    return User(user.id, " ".join(user.display_name.split()) or user.name)
