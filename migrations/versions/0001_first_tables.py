"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _party_id() -> sa.Column[int]:
    return sa.Column("party_id", sa.Integer, sa.ForeignKey("parties.id", ondelete="CASCADE"), primary_key=True)


def _required(kind: type, *names: str) -> list[sa.Column[object]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "parties",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.BigInteger, "guild_id", "channel_id"),
        *_required(sa.Text, "standing", "nonce"),
        *_required(sa.Boolean, "had_gm"),
        *_required(sa.Integer, "prompt", "entries", "entries_told", "members_ever"),
        *_required(sa.Text, "recent_interactions"),
        sa.Column("bot_removed_at", sa.BigInteger),
        *_required(sa.Text, "state"),
        sa.UniqueConstraint("channel_id", "standing", name="one_party_a_channel"),
    )
    op.create_index("ix_parties_guild_id", "parties", ["guild_id"])
    op.create_table(
        "members",
        _party_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        *_required(sa.BigInteger, "user_id"),
        *_required(sa.Text, "name"),
        *_required(sa.Boolean, "is_gm"),
    )
    op.create_index("ix_members_user_id", "members", ["user_id"])
    op.create_table("parts", _party_id(), sa.Column("path", sa.Text, primary_key=True), *_required(sa.Text, "body"))
    op.create_table(
        "journal",
        _party_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("told_number", sa.Integer),
        *_required(sa.Integer, "member"),
        *_required(sa.Boolean, "as_gm"),
        *_required(sa.BigInteger, "at", "clock"),
        *_required(sa.Boolean, "undone"),
        *_required(sa.Text, "told", "noted"),
    )
    op.create_index("ix_journal_told", "journal", ["party_id", "told_number"])
    op.create_table(
        "undo_images",
        _party_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        *_required(sa.Text, "replaced"),
    )
    op.create_table(
        "drafts",
        sa.Column("party_id", sa.Integer, primary_key=True),
        sa.Column("member", sa.Integer, primary_key=True),
        sa.Column("token", sa.Text, primary_key=True),
        *_required(sa.Integer, "position"),
        *_required(sa.Text, "target"),
        *_required(sa.LargeBinary, "body"),
        sa.ForeignKeyConstraint(["party_id", "member"], ["members.party_id", "members.number"], ondelete="CASCADE"),
    )
