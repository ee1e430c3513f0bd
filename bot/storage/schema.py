"""The tables. A change here needs a new migration, and `REVISION` must name it."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

REVISION = "0004"
IN_USE = "(in use)"  # The shelf of the parts that a game reads. See `shelves.py`.

metadata = MetaData()


def _party_id() -> Column[int]:
    return Column("party_id", Integer, ForeignKey("parties.id", ondelete="CASCADE"), primary_key=True)


parties = Table(
    "parties",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    # "live"; "staged", an import not yet confirmed; "replaced ID", kept so that an import can be undone;
    # or "discarded ID", while it is being deleted.
    Column("standing", Text, nullable=False),
    Column("nonce", Text, nullable=False),
    Column("had_gm", Boolean, nullable=False),
    Column("prompt", Integer, nullable=False),
    Column("entries", Integer, nullable=False),
    Column("entries_told", Integer, nullable=False),
    Column("members_ever", Integer, nullable=False),
    Column("recent_interactions", Text, nullable=False),
    Column("bot_removed_at", BigInteger),
    Column("state", Text, nullable=False),
    # Whether the bot was a member when the server was last heard from. Only then can its absence mean removal.
    Column("had_bot", Boolean, nullable=False, server_default=false()),
    # The characters in its parts, log and undo images. Whatever writes to those keeps this in step.
    Column("size", BigInteger, nullable=False, server_default="0"),
    UniqueConstraint("channel_id", "standing", name="one_party_a_channel"),
)

# The only place where a Discord user's id or name is stored. Everything else uses `number`.
members = Table(
    "members",
    metadata,
    _party_id(),
    Column("number", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("is_gm", Boolean, nullable=False),
)

parts = Table(
    "parts",
    metadata,
    _party_id(),
    Column("path", Text, primary_key=True),
    Column("shelf", Text, primary_key=True, server_default=IN_USE),
    Column("body", Text, nullable=False),
)

event_log = Table(
    "journal",
    metadata,
    _party_id(),
    Column("number", Integer, primary_key=True),
    # Players see only this count, since gaps in the other would betray the GM's secret moves.
    Column("told_number", Integer),
    Column("member", Integer, nullable=False),
    Column("as_gm", Boolean, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("clock", BigInteger, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("told", Text, nullable=False),
    Column("noted", Text, nullable=False),
    Index("ix_journal_told", "party_id", "told_number"),
)

undo_images = Table(
    "undo_images",
    metadata,
    _party_id(),
    Column("number", Integer, primary_key=True),
    Column("replaced", Text, nullable=False),
)

drafts = Table(
    "drafts",
    metadata,
    Column("party_id", Integer, primary_key=True),
    Column("member", Integer, primary_key=True),
    Column("token", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("target", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    ForeignKeyConstraint(["party_id", "member"], ["members.party_id", "members.number"], ondelete="CASCADE"),
)
