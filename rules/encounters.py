"""What a threat, a discovery or a wandering monster turns out to be."""

from dataclasses import replace
from random import Random

from rules import dice
from rules.events.public import EncounterResolved, Shared
from rules.events.secret import EncounterRolled
from rules.game import Game
from rules.refusal import Refusal, Why
from rules.tables import Table, TableKind, roll_on

_SHARED_REMEMBERED = 500


def table_in_use(game: Game, kind: TableKind) -> Table | None:
    """The table of the site that the party is in, else the party's. A reach from a way out is outside."""
    spot = game.party.position.true
    if spot and (table := game.table(kind, spot.site)):
        outside = kind != "wandering" and game.plan(spot.site).sketch.box(spot.room).way_out
        if not outside:
            return table
    return game.table(kind, None)


def roll_encounter(game: Game, kind: TableKind, rng: Random, hexes: tuple[str, ...] = (), reason: str = "") -> Game:
    entries = (entry for name in hexes for entry in game.keyed(name)) if kind == "discovery" else ()
    entry = next((entry for entry in entries if not (entry.found or entry.terrain_only)), None)

    def is_hex(name: str) -> bool:
        return bool(entry and entry.hex[0].isalpha()) or bool(game.keyed(name))

    if entry:
        rolled = replace(entry, text=dice.roll_in_text(entry.text, rng, is_hex))
        return game.with_found(entry).note(EncounterRolled(kind, keyed=rolled))
    table = table_in_use(game, kind)
    return game.note(EncounterRolled(kind, rolled=roll_on(table, rng, is_hex) if table else None, reason=reason))


def resolve(game: Game) -> Game:
    if not game.party.unresolved:
        raise Refusal(Why.NOTHING_WAITS)
    return game.with_party(unresolved=None).tell(EncounterResolved(game.party.unresolved))


def share(game: Game, note: str, text: str) -> Game:
    """Read out `text`, once for each `note`."""
    if note in game.shared:
        raise Refusal(Why.ALREADY_SHARED)
    return game.with_shared((*game.shared, note)[-_SHARED_REMEMBERED:]).tell(Shared(text))
