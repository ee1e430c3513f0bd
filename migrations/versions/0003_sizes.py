"""Each party keeps count of its size, so that a server's quota can be checked without reading its rows."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("parties", sa.Column("size", sa.BigInteger, nullable=False, server_default="0"))
    op.execute(
        """
        UPDATE parties SET size =
            (SELECT coalesce(sum(length(body)), 0) FROM parts WHERE party_id = parties.id)
            + (SELECT coalesce(sum(length(told) + length(noted)), 0) FROM journal WHERE party_id = parties.id)
            + (SELECT coalesce(sum(length(replaced)), 0) FROM undo_images WHERE party_id = parties.id)
        """
    )
