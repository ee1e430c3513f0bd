"""Prep at its limits, and a party with all of it and years of play."""

from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import get_args

from sqlalchemy import Connection

from benchmarks import texts
from benchmarks.players import DELVE
from benchmarks.rig import Sizes
from bot.flows.editing import PREP_BYTES
from bot.formats import read_key, read_site, read_terrain
from bot.session.transaction import Transaction
from bot.storage import parties
from bot.storage.database import connect
from bot.storage.event_log import EventLog
from bot.storage.stored_party import Origin, StoredParty, write_party
from rules.basics import limits
from rules.basics.characters import User
from rules.country import land
from rules.dungeon.maps import handouts
from rules.dungeon.site import edits, placing
from rules.game import Game
from rules.gm import prep
from rules.play import roster
from rules.state.tables import Row, Scope, Table, TableKind

_ROW_LENGTH = 28  # Brings all the prep to just under its cap.


async def enlarge(database: Path, channel: int, sizes: Sizes, mark: str = "") -> int:
    """Fill the sample party that has been played in `channel`, and return the bytes of its prep.

    `mark` begins its rooms' notes, its key's entries and its tables' rows.
    """

    origin = Origin(0, 0, channel, None, User(1, "gwen"), manages_server=False, at=0)

    def fill(stored: StoredParty) -> int:
        stored.commit(_with_prep(Transaction(stored, origin, Random(3)), sizes.prep, mark))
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


def _with_prep(visit: Transaction, share: float, mark: str) -> Game:
    game, rng = visit.game, visit.rng
    for number in range(len(game.party.characters), limits.CHARACTERS):
        game = roster.add(game, visit.caller, f"Porter {number}", intelligence=10)
    game = placing.place(game, "crypts", "Old Keep")
    for held_map in game.atlas.maps:
        game = handouts.remove_map(game, held_map.name)
    game, plan = _with_delve(game, share), read_site(texts.site(share, mark)).value
    here = placing.choose_site(game, None).name
    ruins = (f"Ruin {number}" for number in range(len(game.atlas.sites), int(limits.SITES * share)))
    for name in (here, *ruins):
        game = edits.save_site(game, name, plan)
    for site in game.atlas.sites:
        game = handouts.give_map(game, rng, f"Map of {site.name}", "Odo", site_name=site.name, maker_name="Odo")
    return _with_tables(_with_country(game, share, mark), rng, share, mark)


def _with_delve(game: Game, share: float) -> Game:
    """The party has been everywhere in it but down the corridor, and has left every note that it may."""
    plan = read_site(texts.delve(share)).value
    game = edits.save_site(game, DELVE, plan)
    site, ahead = game.atlas.find_site(DELVE).id, set(texts.CORRIDOR[1:])
    visited = tuple(room for room in plan.graph.names if room not in ahead)
    walked = tuple((line.a, line.b) for line in plan.graph.lines if not ahead & {line.a, line.b})
    on_the_map = _notes(map(plan.area_of, visited), int(limits.MAP_NOTES * share), limits.MAP_NOTE_LENGTH)
    game = game.with_progress(site, visited=visited, walked=walked, map_notes=on_the_map)
    return game.with_gm_notes(site, _notes(plan.graph.names, int(limits.GM_NOTES * share), limits.GM_NOTE_LENGTH))


def _with_country(game: Game, share: float, mark: str) -> Game:
    """The party has seen all of it."""
    game = prep.save_terrains(game, read_terrain(texts.terrain(share)).value)
    game = prep.save_key(game, read_key(texts.key(share, mark)).value)
    for name in texts.hexes(share):
        game = land.survey(game, name)
    return game.with_gm_notes(None, _notes(texts.hexes(share), int(limits.GM_NOTES * share), limits.GM_NOTE_LENGTH))


def _with_tables(game: Game, rng: Random, share: float, mark: str) -> Game:
    plain = (
        Scope(kind, site) for site in (None, *(each.id for each in game.atlas.sites)) for kind in get_args(TableKind)
    )
    terrains = texts.terrain_names(share)[: limits.SCOPED_TABLES - len(game.scopes)]
    for scope in (*plain, *(Scope("threat", terrain=(name,)) for name in terrains)):
        rolls = range(1, int(limits.TABLE_ROWS * share) + 1)
        rows = tuple(Row(n, n, texts.prose(rng, _ROW_LENGTH, mark)) for n in rolls)
        game = prep.save_table_for(game, scope, Table(f"d{len(rows)}", rows))
    return game


def _notes(places: Iterable[str], count: int, length: int) -> tuple[tuple[str, str], ...]:
    rng = Random(5)
    return tuple((place, texts.prose(rng, length)) for place in islice(cycle(places), count))


def _repeat_history(connection: Connection, channel: int, entries: int) -> None:
    """Copies of the party's real moves, since playing so many would take minutes."""
    row = parties.find(connection, channel, lock=True)
    assert row
    event_log = EventLog(connection, row)
    played = [
        each for rows in event_log.instalments(row.entries - 1, public=False) for each in rows if each.told_number
    ]
    copies = enumerate(islice(cycle(reversed(played)), entries - row.entries), 1)
    rows = [each._replace(number=row.entries + n, told_number=row.entries_told + n) for n, each in copies]
    event_log.extend(rows)
    row.entries, row.entries_told = row.entries + len(rows), row.entries_told + len(rows)
    parties.save(connection, row)
