"""The life of the process: log in, serve until told to stop, and explain any other end."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord

from bot.app.client import Orienteer
from bot.app.registration import NoCommands, reason
from bot.app.sharding import ShardedOrienteer
from bot.host import Trouble, logs
from bot.host.health import Pulse
from bot.host.settings import Settings
from bot.storage.database import ping
from bot.storage.failures import Unavailable

log = logging.getLogger(__name__)

_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_PULSE_SECONDS = 5
_SPARE_LOGINS = 20
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. It must be the bot's token, not the application's id, public key or secret.\n"
    "At https://discord.com/developers/applications open your application, then Bot, then Reset Token."
)
_BAD_SHARDS = "Discord refused these shards. Set SHARD_COUNT, the same in every process: one for each 1,000 servers."
_CLOSE_CODES = {4004: _REJECTED, 4010: _BAD_SHARDS, 4011: _BAD_SHARDS}
_UNREACHABLE = (
    "Cannot reach Discord ({}).\n"
    "Check this machine's network, firewall and proxy, and https://discordstatus.com, then start again."
)
_UNTRUSTED = (
    "Cannot verify Discord's certificate ({}).\n"
    "On macOS with Python from python.org, run Install Certificates.command in Python's folder under Applications.\n"
    "Elsewhere, check the clock and the system's certificates, or name a file of them in SSL_CERT_FILE."
)


def run(settings: Settings, token: str) -> None:
    if not (token.isascii() and token.isprintable()):
        raise Trouble("DISCORD_TOKEN holds a line break or a character that no token has. Paste it again.")
    logs.start(token)
    try:
        asyncio.run(_live(settings, token.removeprefix("Bot ")))
    except discord.LoginFailure:
        raise Trouble(_REJECTED) from None
    except discord.ConnectionClosed as error:
        raise Trouble(_CLOSE_CODES.get(error.code) or _UNREACHABLE.format(f"gateway code {error.code}")) from None
    except NoCommands as error:
        raise Trouble(f"Discord did not take the bot's commands, and has none from before ({error}).") from None
    except discord.HTTPException as error:
        raise Trouble(f"Discord refused to let the bot start ({reason(error)}).") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise Trouble(_UNTRUSTED.format(getattr(error.certificate_error, "verify_message", "not trusted"))) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise Trouble(_UNREACHABLE.format(type(error).__name__)) from None


async def _live(settings: Settings, token: str) -> None:
    url, rate, quota = settings.database_url.get_secret_value(), settings.flood_limit, settings.server_quota_mb
    bot = (
        ShardedOrienteer(
            url, flood_rate=rate, quota=quota, shard_count=settings.shard_count, shard_ids=settings.shard_ids
        )
        if settings.shard_count
        else Orienteer(url, flood_rate=rate, quota=quota)
    )
    stop = asyncio.Event()
    _on_stop_signal(stop.set)
    serving, stopping = asyncio.create_task(_serve(bot, token, settings)), asyncio.create_task(stop.wait())
    await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
    if stop.is_set():
        log.info("Stopping, once the moves in hand are finished.")
        await bot.finish()
        serving.cancel()
    try:
        with suppress(asyncio.CancelledError):
            await serving
    finally:
        await bot.close()
    log.info("Stopped.")


async def _serve(bot: Orienteer, token: str, settings: Settings) -> None:
    await bot.database.migrate()  # Before logging in, so that a bad database is reported even with no network.
    await bot.login(token)
    # What is loaded by now lives for ever, and each full collection would stall the event loop to look through it.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    invite = discord.utils.oauth_url(bot.application_id or 0, permissions=_PERMISSIONS)
    log.info("Logged in as %s. Invite it to a server with %s", bot.user, invite)
    await _spare_logins(bot, len(settings.shard_ids or range(settings.shard_count or 1)))
    watching = asyncio.create_task(_watch(bot, Pulse(settings)))
    try:
        await bot.connect()
    except AttributeError:
        if bot.ws is not None or settings.shard_count:
            raise
        # discord.py retries a failed first connection by resuming the one that it never had.
        raise discord.GatewayNotFound from None
    finally:
        watching.cancel()


async def _spare_logins(bot: Orienteer, needed: int) -> None:
    """Discord resets a token that uses up a day's logins, as a restart loop soon would."""
    _, _, logins = await bot.http.get_bot_gateway()
    if logins["remaining"] < needed + _SPARE_LOGINS:
        seconds = logins["reset_after"] / 1000
        log.warning(
            "Only %d of today's logins are left, so something keeps restarting the bot. Waiting %.0f minutes for more.",
            logins["remaining"],
            seconds / 60,
        )
        await asyncio.sleep(seconds)


async def _watch(bot: Orienteer, pulse: Pulse) -> None:
    try:
        while True:
            with suppress(Unavailable):
                await ping(bot.database)
                pulse.beat("database")
            if bot.is_connected:
                pulse.beat("gateway")
            await asyncio.sleep(_PULSE_SECONDS if bot.is_ready() else 1)
    finally:
        pulse.stop()


def _on_stop_signal(act: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, act)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(act))
