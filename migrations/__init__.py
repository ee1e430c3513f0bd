"""Alembic migrations, applied at start-up. Never edit one that has been released."""
