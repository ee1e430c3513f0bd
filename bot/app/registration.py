"""Registering the commands with Discord."""

import asyncio
import logging

import aiohttp
import discord
from discord.app_commands import AppCommand, CommandTree

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 40  # discord.py retries a server's error for 25, but would sit out a rate limit of hours.
_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class NoCommands(Exception):
    """Discord has none of the bot's commands, and would not take them. The message is its reason."""


async def register(tree: CommandTree[discord.Client]) -> list[AppCommand]:
    """Returns the commands that Discord has, which after a failure are those of an earlier start."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await tree.sync()
    except _FAILURES as error:
        cause = reason(error)
    earlier = await registered(tree)
    if earlier == []:
        raise NoCommands(cause)
    log.warning("The commands could not be updated, so they stay as they were until the next start: %s", cause)
    return earlier or []


async def registered(tree: CommandTree[discord.Client]) -> list[AppCommand] | None:
    """None if Discord will not say. The bot can play without knowing."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await tree.fetch_commands()
    except _FAILURES as error:
        log.warning("The commands could not be listed, so those named in replies cannot be tapped: %s", reason(error))
        return None


def reason(error: Exception) -> str:
    """Only for a request with no game in it, since Discord may quote what it was sent."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {' '.join(error.text.split())[:500]}"
    return type(error).__name__
