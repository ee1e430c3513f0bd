"""`python -m tests.wire.child PORT NAME MODULE:FUNCTION [ARGUMENTS]` runs a bot against the fake."""

import pkgutil
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    port, name, entry, *sys.argv[1:] = sys.argv[1:]
    Route.BASE = f"http://127.0.0.1:{port}"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway/{name}")
    pkgutil.resolve_name(entry)()
