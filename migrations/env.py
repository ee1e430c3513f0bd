"""Alembic's entry point. The bot hands it a connection that is already in a locked transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
