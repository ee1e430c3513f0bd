"""Format 2. Its JSON has fields and events that format 1 lacks, so the release that reads only that must stop here."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
