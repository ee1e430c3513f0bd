"""Prep at its limits, and a party with all of it and years of play."""

from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import get_args

from sqlalchemy import Connection

from benchmarks.rig import Sizes
from bot.flows.editing import PREP_BYTES
from bot.formats import read_key, read_site
from bot.session.visit import Visit
from bot.storage import parties
from bot.storage.database import connect
from bot.storage.journal import Journal
from bot.storage.stored_party import Origin, StoredParty, write_party
from rules import limits, prep, roster
from rules.game import Game
from rules.maps import handouts, placing, sites
from rules.members import User
from rules.tables import Row, Table, TableKind

_WORDS = (
    *("ruined", "tower", "ford", "goblins", "shrine", "of", "the", "drowned", "saint", "with", "2d6", "wolves"),
    *("and", "a", "ferryman", "who", "sells", "false", "maps", "under", "ivy", "bones", "old", "coins"),
)
_ROW_LENGTH = 72  # Brings all the prep to just under its cap.


def site_text(share: float) -> bytes:
    """It has the areas that a `Table` travels through."""
    rng, names = Random(1), ["treasure vaults", "crypts", "outer gates"]
    names += (f"{rng.choice(_WORDS)} room {number}" for number in range(int(limits.AREAS * share) - len(names)))
    links = [f"{a} - {b}" for step in (1, 7, 14, 15) for a, b in zip(names, names[step:], strict=False)]
    return "\n".join([*links[: limits.LINKS], *(f"{name}: {_prose(rng, 100)}" for name in names)]).encode()


def key_text(share: float) -> bytes:
    rng, hexes = Random(2), [f"{n // 70:02}{n % 70:02}" for n in range(int(limits.HEXES * share))]
    return "\n".join(f"{name} {_prose(rng, 190)}" for name in hexes * (limits.KEY_ENTRIES // limits.HEXES)).encode()


async def enlarge(database: Path, channel: int, sizes: Sizes) -> int:
    """Fill the sample party that has been played in `channel`, and return the bytes of its prep."""

    origin = Origin(0, 0, channel, None, User(1, "gwen"), manages_server=False, at=0)

    def fill(stored: StoredParty) -> int:
        stored.commit(_with_prep(Visit(stored, origin, Random(3)), sizes.prep))
        assert stored.prep_bytes() <= PREP_BYTES
        return stored.prep_bytes()

    store = connect(f"sqlite:///{database}")
    try:
        await store.migrate()
        size = await write_party(store, origin, fill, first=True)
        await store.write(lambda connection: _repeat_history(connection, channel, sizes.entries))
        return size
    finally:
        await store.close()


def _with_prep(visit: Visit, share: float) -> Game:
    game, rng, plan = visit.game, visit.rng, read_site(site_text(share), None).value
    for number in range(len(game.party.characters), limits.CHARACTERS):
        game = roster.add(game, visit.caller, f"Porter {number}", intelligence=10)
    game = placing.place(game, "crypts", "Old Keep")
    for sheet in game.atlas.maps:
        game = handouts.remove_map(game, sheet.name)
    names = ["Old Keep", *(f"Ruin {number}" for number in range(max(1, int(limits.SITES * share) - 1)))]
    for name in names:
        game = sites.save_site(game, name, plan)
        game = handouts.give_map(game, rng, f"Map of {name}", "Odo", site_name=name, maker_name="Odo")
    for name in (None, *names):
        for kind in get_args(TableKind):
            rows = tuple(Row(n, n, _prose(rng, _ROW_LENGTH)) for n in range(1, int(limits.TABLE_ROWS * share) + 1))
            game = prep.save_table(game, kind, name, Table(f"d{len(rows)}", rows))
    return prep.save_key(game, read_key(key_text(share), None).value)


def _repeat_history(connection: Connection, channel: int, entries: int) -> None:
    """Copies of the party's real moves, since playing so many would take minutes."""
    row = parties.find(connection, channel, lock=True)
    assert row
    journal = Journal(connection, row.id)
    played = [each for each in journal.newest_first(row.entries - 1, public=False) if each.told_number]
    copies = enumerate(islice(cycle(reversed(played)), entries - row.entries), 1)
    rows = [each._replace(number=row.entries + n, told_number=row.entries_told + n) for n, each in copies]
    journal.extend(rows)
    row.entries, row.entries_told = row.entries + len(rows), row.entries_told + len(rows)
    parties.save(connection, row)


def _prose(rng: Random, length: int) -> str:
    return " ".join(rng.choices(_WORDS, k=length // 3))[:length].strip()
