"""Working out a copy of prep from two parties' spools. It is for the worker, as decoded prep is ten times its text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.storage import codec
from bot.storage.instalments import instalments
from bot.storage.shelves import Shelved
from bot.storage.spool import Spool
from rules.game import Game, Part
from rules.gm.copying import copy_prep
from rules.state.party import Party


@dataclass(frozen=True)
class _Encoded(Mapping[str, Part]):
    """In UTF-8, since one emoji makes a `str` take four bytes for every letter."""

    texts: Mapping[str, bytes]

    def __getitem__(self, path: str) -> Part:
        return _decoded(path, self.texts[path])

    def __iter__(self) -> Iterator[str]:
        return iter(self.texts)

    def __len__(self) -> int:
        return len(self.texts)


@lru_cache(maxsize=8)
def _decoded(path: str, text: bytes) -> Part:
    return codec.for_part(path).load(text.decode())


def copied(party: Party, spool: Spool, source: Party, source_spool: Spool, *, known: bool) -> tuple[Game, Shelved, int]:
    """The game without its parts, the change to them, and their new size. The changed ones replace those in `spool`."""
    ours, theirs = ({path: text.encode() for path, text in each.parts} for each in (spool, source_spool))
    texts = dict(ours)

    def settle(game: Game) -> Game:
        for path, part in game.changed.items():
            if part:
                texts[path] = codec.for_part(path).dump(part).encode()
            else:
                texts.pop(path, None)
        return replace(game, stored=_Encoded(dict(texts)), changed={})

    game = settle(copy_prep(Game(party, _Encoded(ours)), Game(source, _Encoded(theirs)), settle, known=known))
    paths = tuple(path for path in ours | texts if ours.get(path) != texts.get(path))
    written = [path for path in paths if path in texts]
    spool.parts.write(instalments(((path, texts[path].decode()) for path in written), lambda row: len(row[1])))
    return replace(game, stored={}), Shelved(paths, len(written)), sum(len(text.decode()) for text in texts.values())
