"""The tables that sites, regions and built-in encounters are made from. `rules/invent` says what each row's fields are.

Each is a `# name` and then a table as a GM would type it. These functions are slow at first, so they are for a worker.
"""

import re
from functools import cache
from importlib.resources import files

from bot import formats
from rules.invent import inventions
from rules.invent.inventions import Invention, Kind, Size
from rules.invent.teller import Lore

FILES = ("encounters", "builders", "dwellers", "rooms", "region")


def sections(file: str) -> dict[str, str]:
    _, *parts = re.split(r"(?m)^# (.+)\n", files(__name__).joinpath(f"{file}.txt").read_text(encoding="utf-8"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


@cache
def read(*names: str) -> Lore:
    return {name: formats.read_table(text.encode()).value for file in names for name, text in sections(file).items()}


def invent(kind: Kind, size: Size, seed: int) -> Invention:
    return inventions.invent(read(*FILES), kind, size, seed)


def for_an_adventure(seed: int) -> Invention:
    return inventions.for_an_adventure(read(*FILES), seed)
