"""Format 3. Its JSON has fields that format 2 lacks, so the release that reads only that must stop here."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """The tables stay as they are."""
