"""The sample game: a small dungeon, three characters and two maps."""

from dataclasses import replace
from random import Random

from bot.formats.sites import site_text
from bot.ui.denial import Denial, Denied
from rules import prep, roster
from rules.characters import Caller
from rules.events.public import SampleLoaded
from rules.game import Game
from rules.maps import handouts, placing, sites
from rules.names import fold
from rules.reach.watch import Leader
from rules.tables import Row, Table, TableKind

_SITE = """
exit - outer gates - crypts - treasure vaults
outer gates - prison - caves - fungus farms
crypts - library (45m)
crypts ? ossuary
caves - !river mouth
ossuary: bones to the ceiling
"""

_TABLES: dict[TableKind, tuple[str, ...]] = {
    "threat": (
        "2d4 toll-takers have felled a tree across the road.",
        "A sow bear, with the party between her and her cubs.",
        "The ford is in flood, and rising.",
        "1d6 wolves keep pace, waiting for a straggler.",
    ),
    "discovery": (
        "A milestone naming a town that is on no map.",
        "A charcoal burner's hut, with 1d4 days of food.",
        "A shrine under ivy, its bowl holding 3d6 old coins.",
        "A stair going down into a hillside.",
    ),
    "wandering": (
        "1d4 skeletons, still carrying a coffin.",
        "A fungus farmer, looking for an escaped crop.",
        "2d6 pale rats, all running the same way.",
        "The pedlar, lost, and offering to buy his map back.",
    ),
}


def load_sample(game: Game, gm: Caller, rng: Random) -> Game:
    if game.atlas.sites:
        raise Denied(Denial.SAMPLE_NEEDS_ROOM)
    told, noted = game.told, game.noted
    for name, intelligence, wisdom in (("Mira", 13, 10), ("Odo", 16, 10), ("Brann", 8, 14)):
        if all(fold(each.name) != fold(name) for each in game.party.characters):
            game = roster.add(game, gm, name, intelligence=intelligence, wisdom=wisdom)
    game = sites.save_site(game, "Old Keep", site_text.parse(_SITE).value)
    game = placing.place(game, "treasure vaults", "Old Keep")
    game = handouts.give_map(game, rng, "Odo's map", "Odo", maker_name="Odo")
    game = handouts.give_map(game, rng, "Pedlar's map", "Brann", maker_int=11)
    game = handouts.set_map(game, "Pedlar's map", lie=True)
    for kind, results in _TABLES.items():
        rows = tuple(Row(number, number, text) for number, text in enumerate(results, 1))
        game = prep.save_table(game, kind, None, game.table(kind, None) or Table(f"d{len(rows)}", rows))
    mira = Leader(game.party.find_character("Mira").id)
    game = game.with_party(last_leader=mira, last_map=game.atlas.find_map("Odo's map").id)
    return replace(game, told=told, noted=noted).tell(SampleLoaded())
