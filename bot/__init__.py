"""Orienteer's Discord bot. `create_bot` is the only public Python name; everything else is private."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from random import Random

    from discord.ext.commands import Bot

__all__ = ["create_bot"]


def create_bot(database_url: str, *, rng: Random | None = None) -> Bot:
    """The client, ready to log in. Its `setup_hook` migrates the database and syncs the commands."""
    # Imported late: the worker process and `orienteer check` use this package without Discord.
    from bot.app.client import Orienteer

    return Orienteer(database_url, rng=rng)
