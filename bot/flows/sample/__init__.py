"""The sample campaign: three characters deep in a dungeon, and the country between it and a town."""

from dataclasses import replace
from functools import cache
from importlib.resources import files
from random import Random

from bot import formats
from bot.ui.denial import Denial, Denied
from rules.basics.characters import Caller
from rules.basics.names import fold
from rules.dungeon.maps import handouts
from rules.dungeon.site import edits, placing
from rules.events.public import SampleLoaded
from rules.game import Game
from rules.gm import prep
from rules.play import roster
from rules.state.hex_key import KeyEntry, Terrain
from rules.state.site_plan import SitePlan
from rules.state.tables import Scope, Table
from rules.state.watch import Leader

_KEEP, _TOWN = 1, 2  # The ids that their sites get, since the party has no others.
_TERRAINS = (
    Terrain("forest", 3, 4),
    Terrain("hills", 3, 4),
    Terrain("marsh", 1, 2),
    Terrain("mountains", 1, 3),
    Terrain("lake", 0, 1),
)

_TABLES = {
    Scope("threat"): (
        "2d4 toll-takers have felled a tree across the road.",
        "A sow bear, with the party between her and her cubs.",
        "The ford is in flood, and rising.",
        "1d6 wolves keep pace, waiting for a straggler.",
    ),
    Scope("discovery"): (
        "A milestone naming a town that is on no map.",
        "A charcoal burner's hut, with 1d4 days of food.",
        "A shrine under ivy, its bowl holding 3d6 old coins.",
        "A stair going down into a hillside.",
    ),
    Scope("wandering"): (
        "1d4 skeletons, still carrying a coffin.",
        "A fungus farmer, looking for an escaped crop.",
        "2d6 pale rats, all running the same way.",
        "The pedlar, lost, and offering to buy his map back.",
    ),
    Scope("wandering", terrain=("forest", "hills", "marsh", "mountains", "plains")): (
        "1d4+1 {beasts}, drawn by the smell of supper.",
        "A shepherd, counting a flock that has grown by one.",
        "Lanterns on the next ridge, moving in step.",
        "1d4+1 {beasts}, in flight from something larger.",
    ),
    Scope("other", name="beasts"): ("boars", "wolves", "wild dogs", "moor ponies"),
    Scope("threat", _KEEP): (
        "The floor sags, and 1d4 flagstones drop into the dark.",
        "2d4 toll-takers, who have come to dig and want no witnesses.",
    ),
    Scope("threat", _KEEP, areas=("caves", "fungus farms")): (
        "The pool ahead is rising, a step at a time.",
        "1d6 caps burst, and the air turns yellow.",
    ),
    Scope("discovery", _KEEP): (
        "A chalk arrow, and under it, in another hand, the word NO.",
        "A pack with 1d4 torches.",
    ),
    Scope("threat", _TOWN): (
        "A cutpurse, with 1d4 cousins to block the lane behind her.",
        "The watch wants to know why you smell of tombs.",
    ),
    Scope("discovery", _TOWN): (
        "A notice offers 200 gold for a lost seal.",
        "An inn with one bed left, and it is wide.",
    ),
    Scope("wandering", _TOWN): ("A drover with 3d6 geese, and right of way.", "A crier, who is paid by the listener."),
}


def load_sample(game: Game, gm: Caller, rng: Random) -> Game:
    """Characters, tables and a hex key that the party has already are kept."""
    if game.atlas.sites:
        raise Denied(Denial.SAMPLE_NEEDS_ROOM)
    told, noted = game.told, game.noted
    for name, intelligence, wisdom in (("Mira", 13, 10), ("Odo", 16, 10), ("Brann", 8, 14)):
        if all(fold(each.name) != fold(name) for each in game.party.characters):
            game = roster.add(game, gm, name, intelligence=intelligence, wisdom=wisdom)
    game = edits.save_site(game, "Old Keep", _site("old-keep.txt"))
    game = edits.save_site(game, "Highford", _site("highford.txt"))
    game = placing.place(game, "treasure vaults", "Old Keep")
    game = handouts.give_map(game, rng, "Odo's map", "Odo", maker_name="Odo")
    game = handouts.give_map(game, rng, "Pedlar's map", "Brann", maker_int=11)
    game = handouts.set_map(game, "Pedlar's map", lie=True)
    game = handouts.give_map(game, rng, "Street plan", "Mira", site_name="Highford", maker_int=16)
    for scope, results in _TABLES.items():
        game = prep.save_table_for(game, scope, game.table_for(scope) or Table.of(results))
    if not game.paths("key/"):
        game = prep.save_terrains(prep.save_key(game, _country()), game.terrains or _TERRAINS)
    game = game.with_party(
        last_leader=Leader(game.party.find_character("Mira").id),
        last_map=game.atlas.find_map("Odo's map").id,
        settings=replace(game.party.settings, explore="players"),
    )
    return replace(game, told=told, noted=noted).tell(SampleLoaded())


@cache
def _site(name: str) -> SitePlan:
    return formats.read_site(files(__name__).joinpath(name).read_bytes()).value


@cache
def _country() -> tuple[KeyEntry, ...]:
    return formats.read_key(files(__name__).joinpath("country.txt").read_bytes()).value
