"""`python -m tests.wire.child PORT NAME MODULE:FUNCTION [ARGUMENTS]` runs a bot against the fake."""

import pkgutil
import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


async def _at_once(*_, **__):
    """Discord wants five seconds between identifies, and the fake does not."""


if __name__ == "__main__":
    port, name, entry, *sys.argv[1:] = sys.argv[1:]
    Route.BASE = f"http://127.0.0.1:{port}"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway/{name}")
    discord.Client.before_identify_hook = _at_once
    pkgutil.resolve_name(entry)()
