"""Storing or deleting a whole party, in many short transactions so that other tables play on between them."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from bot.session.session import Flow, Session, Work
from bot.session.transaction import Transaction
from bot.storage import discards as discarded
from bot.storage.imports import Instalment, instalments_of
from bot.storage.shelves import Shelved
from bot.storage.spool import Head, Spool, spooling
from bot.storage.spooled_copy import copied
from bot.ui.reply import Reply

__all__ = ["Shelved", "Spool", "clear_away", "copied", "discards", "spooling", "stage"]

P = ParamSpec("P")


async def stage(session: Session, spool: Spool, head: Head, progress: Callable[[int], None]) -> str:
    """Returns the import's token. `progress` hears how many rows are stored."""

    def add(tx: Transaction, instalment: Instalment) -> None:
        tx.stored.imports.add(token, instalment)

    def begin(tx: Transaction) -> str:
        token = tx.stored.imports.stage(head)
        tx.require_room(spool.parts.size + spool.log.size)
        return token

    token, done = await session.write(begin), 0
    await clear_away(session)  # An earlier import that was never confirmed.
    for instalment in instalments_of(head, spool):
        progress(done)
        await session.write(add, instalment)
        done += len(instalment[1])
    return token


def discards(work: Work[P, Reply]) -> Flow[P]:
    """As `writes`, for a flow that may discard a party. It is wholly gone before the reply is sent."""

    @wraps(work)
    async def flow(session: Session, /, *args: P.args, **kwargs: P.kwargs) -> Reply:
        reply = await session.write(work, *args, **kwargs)
        await clear_away(session)
        return reply

    return flow


async def clear_away(session: Session) -> None:
    await discarded.clear_away(session.resources.database, session.party_channel)
