"""A party's own row: its live state and its counters."""

import secrets
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, func, or_, select, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage import codec
from bot.storage.discards import DISCARDED, discard
from bot.storage.prepared import Prepared
from bot.storage.schema import drafts, members, parties
from rules.state.party import Party

IMPORTS_UNDONE = 5
_INTERACTIONS_REMEMBERED = 24


@dataclass
class PartyRow:
    id: int
    guild_id: int
    channel_id: int
    standing: str
    nonce: str
    had_gm: bool = False
    prompt: int = 0
    entries: int = 0
    entries_told: int = 0
    members_ever: int = 0
    recent_interactions: str = ""
    bot_removed_at: int | None = None
    state: str = codec.PARTY.dump(Party())
    had_bot: bool = False
    size: int = 0

    def has_seen(self, interaction: int) -> bool:
        return f"{interaction:x}" in self.recent_interactions.split()

    def remember(self, interaction: int) -> None:
        recent = [*self.recent_interactions.split(), f"{interaction:x}"]
        self.recent_interactions = " ".join(recent[-_INTERACTIONS_REMEMBERED:])


_IN_CHANNEL = select(parties).where(
    or_(parties.c.channel_id == bindparam("channel"), parties.c.channel_id == bindparam("parent")),
    parties.c.standing == bindparam("standing"),
)
_FIND, _LOCK = Prepared(_IN_CHANNEL), Prepared(_IN_CHANNEL.with_for_update())
_CREATE = {
    "postgresql": postgresql.insert(parties).on_conflict_do_nothing(),
    "sqlite": sqlite.insert(parties).on_conflict_do_nothing(),
}
_UPDATE = update(parties).where(parties.c.id == bindparam("party"))
_CHANGING = (
    "nonce",
    "had_gm",
    "prompt",
    "entries",
    "entries_told",
    "members_ever",
    "recent_interactions",
    "state",
    "had_bot",
    "size",
)
_SAVE = Prepared(_UPDATE, (*_CHANGING, "bot_removed_at"))


def new_nonce() -> str:
    return secrets.token_hex(4)


def find(
    connection: Connection,
    channel: int,
    parent: int | None = None,
    standing: str = "live",
    *,
    lock: bool,
) -> PartyRow | None:
    """The channel's party, else its parent's."""
    asked = {"channel": channel, "parent": parent or channel, "standing": standing}
    found = (_LOCK if lock else _FIND).run(connection, asked)
    if lock and connection.dialect.name == "postgresql" and all(PartyRow(*row).channel_id != channel for row in found):
        # A query that waited for a lock misses the party that an import made live meanwhile. A new one sees it.
        found = _LOCK.run(connection, asked)
    rows = [PartyRow(*row) for row in found]
    return max(rows, key=lambda row: row.channel_id == channel, default=None)


def create(connection: Connection, guild: int, channel: int, standing: str = "live") -> PartyRow:
    """If another process gets there first, its party is returned. Either way the row is locked."""
    values = {**vars(PartyRow(0, guild, channel, standing, new_nonce()))}
    del values["id"]
    while True:
        connection.execute(_CREATE[connection.dialect.name], values)
        if row := find(connection, channel, standing=standing, lock=True):
            return row


def save(connection: Connection, row: PartyRow) -> None:
    values = {name: getattr(row, name) for name in _CHANGING}
    _SAVE.run(connection, {"party": row.id, "bot_removed_at": None, **values})


def restand(connection: Connection, row: PartyRow, standing: str) -> None:
    row.standing = standing
    connection.execute(_UPDATE, {"party": row.id, "standing": standing})


def set_aside(connection: Connection, row: PartyRow) -> None:
    """Keep a party that an import replaces, with the few before it."""
    restand(connection, row, f"replaced {row.id}")
    for older in _replaced(connection, row.channel_id)[IMPORTS_UNDONE:]:
        discard(connection, parties.c.id == older.id)


def last_set_aside(connection: Connection, channel: int) -> PartyRow | None:
    return next(iter(_replaced(connection, channel)), None)


def _replaced(connection: Connection, channel: int) -> list[PartyRow]:
    query = select(parties).where(parties.c.channel_id == channel, parties.c.standing.startswith("replaced"))
    return [PartyRow(*row) for row in connection.execute(query.order_by(parties.c.id.desc()))]


def remove(connection: Connection, channel: int, standing: str | None = None) -> None:
    which = [parties.c.standing.startswith(standing)] if standing else []
    discard(connection, parties.c.channel_id == channel, *which)


def run_by(connection: Connection, guild: int, user_id: int, most: int) -> list[PartyRow]:
    theirs = (members.c.user_id == user_id, members.c.is_gm, parties.c.guild_id == guild, parties.c.standing == "live")
    query = select(parties).join(members).where(*theirs).order_by(parties.c.id.desc()).limit(most)
    return [PartyRow(*row) for row in connection.execute(query)]


def size_of_server(connection: Connection, row: PartyRow) -> int:
    """Of all the parties beside this one, whatever their standing, and their drafts. `row` need not be saved yet."""
    ours = (parties.c.guild_id == row.guild_id, ~DISCARDED)
    others = select(func.sum(parties.c.size)).where(*ours, parties.c.id != row.id)
    unsaved = select(func.sum(func.length(drafts.c.body))).join(parties, parties.c.id == drafts.c.party_id).where(*ours)
    return row.size + int(connection.scalar(others) or 0) + int(connection.scalar(unsaved) or 0)
