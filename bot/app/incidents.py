"""Logging a fault without the game's secrets."""

import logging
import secrets
import traceback

log = logging.getLogger(__name__)

_MOST_CAUSES = 10


def record(error: BaseException, doing: str) -> str:
    """Log the fault, and return a reference by which the host can find it."""
    reference = secrets.token_hex(4)
    log.error("Reference %s, while %s: %s", reference, doing, outline(error))
    return reference


def outline(error: BaseException) -> str:
    """What was raised and where, cause by cause. An exception's text may quote a secret, so it is left out."""
    parts: list[str] = []
    cause: BaseException | None = error
    while cause is not None and len(parts) < _MOST_CAUSES:
        frames = "".join(traceback.format_tb(cause.__traceback__))
        parts.append(f"{type(cause).__module__}.{type(cause).__qualname__}\n{frames}")
        cause = cause.__cause__ if cause.__suppress_context__ else cause.__context__
    return "after ".join(parts).rstrip()
