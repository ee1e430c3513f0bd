"""Bringing a database's tables up to date. The caller holds a lock, so only one process does it."""

import logging
from collections.abc import Callable

from sqlalchemy import Connection, inspect, text

from bot.storage.failures import Unusable
from bot.storage.schema import REVISION

log = logging.getLogger(__name__)


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def upgrade(connection: Connection, back_up: Callable[[str], object] | None = None) -> None:
    """`back_up` is given the old revision before a database that holds anything is altered."""
    current = revision_of(connection)
    if current == REVISION:
        return
    # Imported only now: an ordinary start is quicker and smaller without Alembic.
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if current is not None and current not in known:
        raise Unusable(
            f"This database was written by a newer Orienteer (its schema is {current}; this version knows up "
            f"to {REVISION}). It has not been changed. Upgrade Orienteer, or restore an older backup."
        )
    if back_up and inspect(connection).get_table_names():
        back_up(current or "none")
    command.upgrade(config, "head")
    log.info("Migrated the database from schema %s to %s.", current or "none", REVISION)
