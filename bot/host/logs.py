"""The log of a running bot. It goes to standard error, and holds no token, password or game secret."""

import logging
import re
from collections.abc import Iterable

import aiohttp
import discord

from bot.app import incidents

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")
_NETWORK_FAULTS = (OSError, aiohttp.ClientError, discord.ConnectionClosed, discord.HTTPException)


class Discreet(logging.Formatter):
    """Also covers what libraries log, since an exception's text may quote anything."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        text = super().format(logging.makeLogRecord({**vars(record), "exc_info": None, "exc_text": None}))
        if isinstance(error, _NETWORK_FAULTS):
            text += f" ({type(error).__name__})"
        elif error:
            text += f"\n{incidents.outline(error)}"
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return _INTERACTION_TOKEN.sub(r"\1***", text)


def start(*secrets: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(capture=True)
    logging.raiseExceptions = False  # The report of a failed log call prints its arguments unfiltered.
    for name in ("bot", "discord.gateway"):
        logging.getLogger(name).setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
