"""Health, with no port to open: the running bot touches one file for each thing that works."""

import hashlib
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

from bot.host import Trouble
from bot.host.settings import Settings
from bot.storage.database import file_of, is_sqlite, parse_url
from bot.storage.scratch import temporary_folder

Vital = Literal["gateway", "database"]

_SPARE_BYTES = 1024 * 1024


class Pulse:
    """Processes with the same working folder, database and shards find the same files."""

    def __init__(self, settings: Settings) -> None:
        database = settings.database_url.get_secret_value().rpartition("@")[2].partition("?")[0]
        digest = hashlib.sha256(repr((Path.cwd(), database, settings.shard_ids)).encode()).hexdigest()
        self._stem = f"orienteer-{digest[:16]}"
        url = parse_url(settings.database_url.get_secret_value())
        self._database_file = file_of(url) if is_sqlite(url) else None

    def beat(self, vital: Vital) -> None:
        with suppress(OSError):  # With nowhere to write, the bot looks unhealthy, but it plays on.
            self._file(vital).touch()

    def stop(self) -> None:
        for vital in get_args(Vital):
            with suppress(OSError):
                self._file(vital).unlink()

    def require(self, within: float) -> None:
        _require_room(temporary_folder())  # First, since with none the bot cannot make its files.
        ages = {vital: self._age(vital) for vital in get_args(Vital)}
        if all(age is None for age in ages.values()):
            raise Trouble("Unhealthy: no bot is running in this folder with these settings.")
        faults = [
            f"the {vital} has not answered {'yet' if age is None else f'for {age:.0f} s'}"
            for vital, age in ages.items()
            if age is None or age > within
        ]
        if faults:
            raise Trouble(f"Unhealthy: {', and '.join(faults)}.")
        if self._database_file:
            _require_room(self._database_file.resolve().parent)

    def _age(self, vital: Vital) -> float | None:
        try:
            return time.time() - self._file(vital).stat().st_mtime
        except OSError:
            return None

    def _file(self, vital: Vital) -> Path:
        return temporary_folder() / f"{self._stem}.{vital}"


def _require_room(folder: Path) -> None:
    """Only a write meets every kind of limit, such as a quota. Random bytes cannot be compressed."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(_SPARE_BYTES))
    except OSError as error:
        raise Trouble(f"Unhealthy: cannot write 1 MB in {folder}: {error.strerror}.") from None
