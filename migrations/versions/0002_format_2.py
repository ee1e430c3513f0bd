"""Format 2. Its JSON has fields and events that format 1 lacks, so the release that reads only that must stop here."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("parties", sa.Column("had_bot", sa.Boolean, nullable=False, server_default=sa.false()))
    # Schema 0001 also marks servers that never had the bot as a member, and the two kinds cannot be told apart.
    op.execute("UPDATE parties SET bot_removed_at = NULL")
