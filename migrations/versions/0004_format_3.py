"""Format 3. Every party knows of rooms and locks, so the switch `explores` goes, from undo's images too.

Parts gain a shelf.
"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _give_parts_a_shelf()
    _open_the_locks_that_were_walked()
    for table, column, quote in (("parties", "state", '"'), ("undo_images", "replaced", '\\"')):
        for value in ("true", "false"):
            statement = sa.text(f"UPDATE {table} SET {column} = replace({column}, :switch, '')")  # noqa: S608
            op.execute(statement.bindparams(switch=f",{quote}explores{quote}:{value}"))
    op.execute(
        """
        UPDATE parties SET size =
            (SELECT coalesce(sum(length(body)), 0) FROM parts WHERE party_id = parties.id)
            + (SELECT coalesce(sum(length(told) + length(noted)), 0) FROM journal WHERE party_id = parties.id)
            + (SELECT coalesce(sum(length(replaced)), 0) FROM undo_images WHERE party_id = parties.id)
        """
    )


def _give_parts_a_shelf() -> None:
    """SQLite cannot change a table's key, so the table is made anew."""
    op.rename_table("parts", "unshelved_parts")
    op.create_table(
        "parts",
        sa.Column("party_id", sa.Integer, sa.ForeignKey("parties.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("path", sa.Text, primary_key=True),
        sa.Column("shelf", sa.Text, primary_key=True, server_default="(in use)"),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.execute("INSERT INTO parts (party_id, path, body) SELECT party_id, path, body FROM unshelved_parts")
    op.drop_table("unshelved_parts")


def _open_the_locks_that_were_walked() -> None:
    """No lock stopped a party that had never explored, and none must now shut behind it."""
    connection = op.get_bind()
    unexplored = sa.text(
        """
        SELECT past.party_id, past.path, past.body, site.body FROM parties
        JOIN parts AS past ON past.party_id = parties.id AND past.path LIKE 'past/%'
        JOIN parts AS site ON site.party_id = parties.id AND site.path = replace(past.path, 'past/', 'site/')
        WHERE parties.state LIKE :switch AND site.body LIKE :lock
        """
    )
    rows = connection.execute(unexplored, {"switch": '%"explores":false%', "lock": '%"locked":true%'}).all()
    for party, path, past_text, site_text in rows:
        past = json.loads(past_text)
        locks = [{way["a"], way["b"]} for way in json.loads(site_text)["data"]["ways"] if way["locked"]]
        past["data"]["unlocked"] = [link for link in past["data"]["walked"] if set(link) in locks]
        connection.execute(
            sa.text("UPDATE parts SET body = :body WHERE party_id = :party AND path = :path"),
            {"body": json.dumps(past, ensure_ascii=False, separators=(",", ":")), "party": party, "path": path},
        )
