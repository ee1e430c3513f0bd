"""Names for the wings behind secret links. If they were numbered, finding the second would betray the first."""

from collections import Counter
from collections.abc import Sequence
from zlib import crc32


class WingNames:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._uses: Counter[str] = Counter()

    def pick(self, wing: str) -> str:
        """Going by something that identifies the wing. None is repeated until all are used."""
        name = min(self._names, key=lambda name: (self._uses[name], crc32(f"{wing}{name}".encode())))
        self._uses[name] += 1
        return name
