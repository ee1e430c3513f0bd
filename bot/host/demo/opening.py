"""A few moves of both procedures, played through the real commands and printed."""

import re
from collections.abc import Awaitable

import simcord
import typer

from bot.host.demo.stage import controls, words


async def play_opening(env: simcord.Env) -> None:
    """In a server of its own, so that it uses up nothing that the page offers."""
    guild = env.create_guild("The opening")
    gm, player = (guild.add_member(env.create_user(name)) for name in ("Referee", "Player"))
    await _Opening(guild.create_text_channel("table")).play(gm, player)


class _Opening:
    def __init__(self, table: simcord.ChannelHandle) -> None:
        self._table = table

    async def play(self, gm: simcord.MemberActor, player: simcord.MemberActor) -> None:
        hand = await self._type(player, "reach draw", modifier=1)
        reach = await self._tap(player, hand, _labels(hand)[0])
        await self._tap(player, reach, "End watch")
        await self._type(gm, "party start", sample=True)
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
    result = await action
    message = next((each for each in result.followups if not each.ephemeral), result.response)
    if message is None:
        raise RuntimeError(f"The bot did not answer {doing}")
    lines = re.sub(
        r"^-?#+ |\*\*|`|\\(?=\W)|<(?=/)|:\d+>|\ufe0e", "", words(message.message), flags=re.MULTILINE
    ).splitlines()
    buttons = " ".join(f"[{label}]" for label in _labels(message))
    private = f"(only {actor.name} sees this)" if message.ephemeral else ""
    typer.secho(f"{actor.name} {doing}", bold=True)
    typer.echo("".join(f"    {line}\n" for line in (private, *lines, buttons) if line))
    return message


def _labels(message: simcord.ResponseMessage) -> list[str]:
    return [each["label"] for each in controls(message.message) if "label" in each]
