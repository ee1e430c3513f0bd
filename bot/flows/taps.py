"""From a tapped button, a chosen option or a submitted text box to its handler."""

from dataclasses import replace
from functools import partial

from bot.flows import (  # noqa: F401 - They declare the buttons.
    adventure,
    copying,
    country,
    editing,
    elsewhere,
    exploring,
    guides,
    inventing,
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
from bot.flows.moves import present
from bot.session.session import Session
from bot.session.transaction import Transaction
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
    return await session.peek(_too_late, stale.UNKNOWN)


def _require_current(address: Address, tx: Transaction) -> None:
    nonce, prompt, _ = tx.stored.stamp
    if address.nonce != nonce:
        raise Answer(_too_late(tx, stale.EARLIER_GAME))
    if address.declared.lasts is Lifetime.PROMPT and address.prompt != prompt:
        raise Answer(_too_late(tx, stale.MOVED_ON))


def _too_late(tx: Transaction, why: str) -> Reply:
    return Reply(
        (present(tx, why) if tx.stored.log_length() or tx.stored.had_gm else stale.PARTY_GONE,), source="stale"
    )
