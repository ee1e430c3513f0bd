"""From a tapped button, a chosen option or a submitted text box to its handler."""

from dataclasses import replace
from functools import partial

from bot.flows import (  # noqa: F401 - They declare the buttons.
    copying,
    country,
    editing,
    exploring,
    guides,
    logs,
    maps,
    narration,
    party,
    prep,
    reach,
    rulings,
    seats,
    transfer,
    ways,
)
from bot.flows.buttons import Address, Lifetime
from bot.session.session import Session
from bot.session.visit import Visit
from bot.ui.players import stale
from bot.ui.reply import Answer, Reply


async def answer(session: Session, address: Address | None, submitted: dict[str, str]) -> Reply:
    if address is None:
        return await _show_the_present(session)
    try:
        arguments, extras = address.filled_in(submitted)
    except ValueError:
        return await _show_the_present(session)
    if address.declared.lasts is not Lifetime.ALWAYS:
        session.guard = partial(_require_current, address)
    reply = await address.declared.handler(session, *arguments, **extras)
    if address.declared.lasts is Lifetime.PROMPT and reply.source is None:
        return replace(reply, source="spent")
    return reply


async def _show_the_present(session: Session) -> Reply:
    return Reply((await session.peek(lambda visit: stale.unknown(visit.board)),), source="spent")


def _require_current(address: Address, visit: Visit) -> None:
    nonce, prompt = visit.stored.stamp
    if address.nonce != nonce:
        message = (
            stale.earlier_game(visit.board) if visit.stored.log_length() or visit.stored.had_gm else stale.NO_PARTY
        )
    elif address.declared.lasts is Lifetime.PROMPT and address.prompt != prompt:
        message = stale.moved_on(visit.board)
    else:
        return
    raise Answer(Reply((message,), source="spent"))
