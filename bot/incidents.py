"""Logging a fault without the game's secrets."""

import logging
import secrets
import traceback

log = logging.getLogger(__name__)


def record(error: BaseException, doing: str) -> str:
    """Log where it happened, and return a reference. An exception's text may quote a secret, so it is left out."""
    reference = secrets.token_hex(4)
    parts: list[str] = []
    cause: BaseException | None = error
    while cause is not None and len(parts) < 10:
        parts += [
            f"{type(cause).__module__}.{type(cause).__qualname__}\n",
            "".join(traceback.format_tb(cause.__traceback__)),
        ]
        cause = cause.__cause__
    log.error("Reference %s, while %s: %s", reference, doing, "".join(parts))
    return reference
