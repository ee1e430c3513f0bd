"""`orienteer demo`: the real bot on a simulated Discord, with no token and no network."""

import asyncio
import re
import webbrowser
from collections.abc import Awaitable
from contextlib import suppress
from random import Random

import simcord
import typer

from bot.app.client import Orienteer

_SEED = 17


def run_demo(*, print_only: bool) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(_demo(print_only=print_only))


async def _demo(*, print_only: bool) -> None:
    rng = Random(_SEED)
    bot = Orienteer("sqlite://", rng=rng)
    async with simcord.run(bot, check_errors=False, settle_timeout=60) as env:
        try:
            if bot.user:
                await bot.user.edit(username="Orienteer")
            guild = env.create_guild("Orienteer demo")
            table = guild.create_text_channel("table")
            gm, player = (guild.add_member(env.create_user(name)) for name in ("Referee", "Player"))
            await _Opening(table).play(gm, player)
            if print_only:
                return
            rng.seed()  # The opening is the same each time; what follows is not.
            async with env.preview(table, viewers=[gm, player], layout="channel") as preview:
                typer.echo(
                    f"Play on in your browser, as Referee (the GM) or Player (Ctrl-C ends the demo):\n{preview.url}"
                )
                await asyncio.to_thread(webbrowser.open, preview.url)
                await preview.wait_closed()
        finally:
            await bot.release()


class _Opening:
    """Plays through the real commands, and prints what is said."""

    def __init__(self, table: simcord.ChannelHandle) -> None:
        self._table = table

    async def play(self, gm: simcord.MemberActor, player: simcord.MemberActor) -> None:
        await self._type(gm, "party start", sample=True)
        hand = await self._type(player, "reach draw")
        reach = await self._tap(player, hand, _labels(hand)[0])
        await self._tap(gm, reach, "GM notes")
        await self._tap(player, reach, "End watch")
        journey = await self._type(player, "map travel", route="crypts exit", reader="Brann")
        await self._tap(player, journey, "GM notes")
        await self._tap(gm, journey, "GM notes")

    async def _type(self, actor: simcord.MemberActor, command: str, **options: object) -> simcord.ResponseMessage:
        typed = " ".join([f"/{command}", *(f"{name}: {value}" for name, value in options.items())])
        return await _show(actor, typed, actor.slash(self._table, command, **options))

    async def _tap(
        self, actor: simcord.MemberActor, message: simcord.ResponseMessage, label: str
    ) -> simcord.ResponseMessage:
        return await _show(actor, f"taps [{label}]", actor.click(message, label=label))


async def _show(
    actor: simcord.MemberActor, doing: str, action: Awaitable[simcord.InteractionResult]
) -> simcord.ResponseMessage:
    message = (await action).response
    if message is None:
        raise RuntimeError(f"The bot did not answer {doing}")
    lines = re.sub(r"\*\*|`|\\(?=\W)", "", message.content).splitlines()
    buttons = " ".join(f"[{label}]" for label in _labels(message))
    private = f"(only {actor.name} sees this)" if message.ephemeral else ""
    typer.secho(f"{actor.name} {doing}", bold=True)
    typer.echo("".join(f"    {line}\n" for line in (private, *lines, buttons) if line))
    return message


def _labels(message: simcord.ResponseMessage) -> list[str]:
    return [button["label"] for row in message.components for button in row["components"]]
