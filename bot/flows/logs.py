"""The two logs, a page at a time or as a Markdown file."""

from typing import Literal

from bot.flows.buttons import Lifetime, button
from bot.formats.export import log_file
from bot.session.bulk import Spool, spooling
from bot.session.jobs import Job
from bot.session.seats import Access
from bot.session.session import Session, reads
from bot.session.transaction import Transaction
from bot.ui import logs as words
from bot.ui.reply import File, Message, Reply
from rules.basics.characters import Members

Direction = Literal["older", "newer"]


async def show(session: Session, *, public: bool, file: bool) -> Reply:
    if not file:
        return Reply((await session.read(_page, "older", None, public=public),))
    await session.read(Transaction.require_party)
    return Reply((words.attached(*await as_a_file(session, public=public), public=public),))


async def as_a_file(session: Session, *, public: bool) -> tuple[File, int, int]:
    """Also returns how many entries it has, and how many are left out."""
    async with session.turn(words.GATHERING, long=True) as job:
        with spooling() as spool:
            newest, members = await session.read_at_length(_gather, spool, job, public=public)
            job.begin(words.WRITING)
            name, count = await job.run(log_file.write, spool, members, newest, session.file_limit, public=public)
            return File(name, await spool.take_file()), count, newest - count


@button("log", who=Access.ANYONE, lasts=Lifetime.MESSAGE)
@reads
def turn_page(tx: Transaction, direction: Direction, start: int) -> Reply:
    return Reply(source=_page(tx, direction, start, public=True))


@button("gmlog", who=Access.GM, lasts=Lifetime.MESSAGE)
@reads
def turn_gms_page(tx: Transaction, direction: Direction, start: int) -> Reply:
    return Reply(source=_page(tx, direction, start, public=False))


def _page(tx: Transaction, direction: Direction, start: int | None, *, public: bool) -> Message:
    tx.require_party()
    newest, older = tx.stored.log_length(public=public), direction == "older"
    entries = tx.stored.event_log.page(start or newest, words.PAGE_ENTRIES + 1, public=public, older=older)
    return words.page(tx.board, entries, newest, public=public, older=older)


def _gather(tx: Transaction, spool: Spool, job: Job, *, public: bool) -> tuple[int, Members]:
    tx.require_party()
    tx.stored.exports.spool_log(spool, log_file.STORED_CHARACTERS, job.progress, public=public)
    return tx.stored.log_length(public=public), tx.stored.members
