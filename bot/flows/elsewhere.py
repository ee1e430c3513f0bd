"""Exporting or deleting a party from another channel, as its GM must once its own channel is deleted."""

import re
from collections.abc import Callable

from bot.flows import suggestions, transfer
from bot.flows.buttons import Lifetime, button
from bot.session.bulk import discards
from bot.session.seats import Access, own_parties
from bot.session.session import Session
from bot.session.transaction import Transaction
from bot.ui.gm import transfer as words
from bot.ui.reply import Reply
from rules.basics.names import fold

_MOST_PARTIES = 200


def parties(tx: Transaction, typed: str, name_of: Callable[[int], str | None]) -> list[str]:
    """Those whose channel has no name come first."""
    own = sorted(own_parties(tx, _MOST_PARTIES), key=lambda each: name_of(each.stored.channel) or "")
    labels = (words.party_label(each.board, each.stored.channel, name_of(each.stored.channel)) for each in own)
    return [label for label in labels if fold(typed[: suggestions.LONGEST]) in fold(label)][: suggestions.MOST]


async def export(session: Session, party: str) -> Reply:
    session.turn_to(_channel(party))
    return await transfer.export(session)


async def ask_to_delete(session: Session, party: str) -> Reply:
    session.turn_to(_channel(party))
    return await session.read(_question, again=False)


@button("deletefar", who=Access.GM_FROM_ELSEWHERE, lasts=Lifetime.MESSAGE)
async def delete(session: Session, channel: int, log_length_when_asked: int) -> Reply:
    session.turn_to(channel)
    reply = await _delete(session, log_length_when_asked)
    await session.scrub()
    return reply


@discards
def _delete(tx: Transaction, log_length_when_asked: int) -> Reply:
    if log_length_when_asked != tx.stored.log_length():
        return _question(tx, again=True)
    tx.stored.delete()
    return words.DELETED_ELSEWHERE


def _question(tx: Transaction, *, again: bool) -> Reply:
    return words.ask_to_delete_elsewhere(tx.board, tx.stored.channel, tx.stored.log_length(), again=again)


def _channel(party: str) -> int:
    """The id that ends a suggestion or a channel's mention, or stands alone."""
    found = re.search(r"(\d{1,20})[)>]?$", party.strip()[-30:])
    return int(found[1]) if found else 0
