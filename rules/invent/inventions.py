"""A site, a region or tables, as the prep of a party of its own, from which any other can copy it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple

from rules.basics.hex_grid import Cell, name_of
from rules.dungeon.site.edits import save_site
from rules.game import Game
from rules.gm import prep
from rules.invent import land, tables
from rules.invent.site import Prize, Site, invent_site, with_a_history
from rules.invent.teller import Lore, Teller
from rules.invent.town import Rumour, invent_town, rumours_of
from rules.state.adventure import Script
from rules.state.hex_key import KeyEntry
from rules.state.tables import SECRET_CLOSES, SECRET_OPENS, Scope, Table

Kind = Literal["site", "region", "tables"]
Size = Literal["small", "medium", "large"]

SEEDS = 2**53  # As many as Discord's numbers hold, and too many to try in turn.


class _Shape(NamedTuple):
    columns: int
    rows: int
    sites: tuple[int, ...]  # The rooms of each.
    results: int  # In a table.


_SHAPES = {
    "small": _Shape(7, 5, (8, 8, 8), 4),
    "medium": _Shape(9, 7, (20, 8, 8, 8), 6),
    "large": _Shape(14, 10, (50, 20, 20, 8, 8, 8), 8),
}
_AN_EVENING = _Shape(8, 6, (12, 8, 8), 8)
_HEXES_FOR_A_LANDMARK = 5


@dataclass(frozen=True)
class Invention:
    prep: Game
    sites: tuple[Site, ...] = ()  # Play begins in the first.
    pitch: str = ""
    goal: str = ""
    rumours: tuple[Rumour, ...] = ()  # The first is known from the start.
    script: Script = field(default_factory=Script)


def invent(lore: Lore, kind: Kind, size: Size, seed: int) -> Invention:
    teller, shape = Teller(lore, Random(f"{kind} {size} {seed}")), _SHAPES[size]
    if kind == "region":
        return _region(teller, shape, seed)
    if kind == "tables":
        return Invention(_as_prep(lore, (), tables.open_country(teller, shape.results)))
    teller = with_a_history(teller)
    site = invent_site(teller, shape.sites[0], Prize(*map(teller.phrase, teller.fields("treasures"))))
    return Invention(_as_prep(lore, [site], {}), (site,))


def for_an_adventure(lore: Lore, seed: int) -> Invention:
    """No seed of `invent` gives the same region."""
    return _region(Teller(lore, Random(f"adventure {seed}")), _AN_EVENING, seed)


def _region(teller: Teller, shape: _Shape, seed: int) -> Invention:
    terrain, home = land.lie_of_the_land(shape.columns, shape.rows, teller.rng)
    cells = land.spread_out(terrain, home, len(shape.sites), teller.rng)
    teller = _with_an_errand(teller)
    accused_rightly = teller.rng.random() < 0.5
    teller = teller.knowing(proof=teller.facts["damning" if accused_rightly else "clearing"])
    sites = _sites(teller, shape.sites, cells)
    teller = teller.knowing(goal=sites[0].name, direction=land.direction(home, cells[0]), hex=name_of(home))
    rumours = rumours_of(teller, sites)
    town = invent_town(teller, sites, rumours[1:], accused_rightly=accused_rightly)
    teller = teller.knowing(hall=town.facts["hall"], there=sites[1].name)
    pitch, truth = teller.say("{pitch}"), teller.say("{rightly accused}" if accused_rightly else "{wrongly accused}")
    town = replace(town, plan=town.plan.but(about=f"{pitch} {truth}"))

    verdicts = [
        f"{each.text} {SECRET_OPENS}{teller.say('{true}' if each.is_true else '{false}')}{SECRET_CLOSES}"
        for each in rumours
    ]
    every = tables.open_country(teller, shape.results) | {Scope("other", name="rumours"): Table.of(verdicts)}
    every[Scope("weather")] = teller.lore["weather"]
    game = prep.save_key(_as_prep(teller.lore, [town, *sites], every), _key(teller, terrain, home, cells, sites))
    lies = (teller.knowing(talk=each.text).say("{false rumour}") for each in rumours if not each.is_true)
    deeds, homeward = (deed for site in (town, *sites) for deed in site.deeds), teller.say("{homeward}")
    script = Script(
        seed,
        tuple(replace(deed, homeward=homeward) if deed.gives == teller.facts["prize"] else deed for deed in deeds),
        tuple(lock for site in sites for lock in site.locks),
        (truth, teller.say("{map lied}" if town.deeds[0].lie else "{map was honest}"), *lies),
    )
    game = prep.save_terrains(game, land.TERRAINS)
    return Invention(game, (town, *sites), pitch, teller.say("{errand}"), tuple(rumours), script)


def _with_an_errand(teller: Teller) -> Teller:
    teller = teller.settling("towns", "town", "town look").settling("witnesses", "witness")
    teller = teller.settling("prizes", "prize", "prize look", "trouble", "virtue", "boon")
    teller = teller.settling("patrons", "patron", "patron is", "offer", "patron pays")
    teller = teller.settling("rivals", "rival", "rival waits", "rival pays")
    return teller.settling("quarrels", "charge", "damning", "clearing", "patron ill", "rival ill")


def _sites(teller: Teller, sizes: Sequence[int], cells: Sequence[Cell]) -> list[Site]:
    """The first has the prize and the second the proof. Each of the rest has the key to a vault two sites back."""
    tellers = [with_a_history(teller).knowing(hex=name_of(cell)) for cell in cells]
    prizes = [Prize(*map(teller.phrase, teller.fields(table))) for table in ("the prize", "the proof")]
    vaults: list[tuple[str, str] | None] = []
    for there in tellers[:-2]:
        door, key = teller.fields("locks")
        vaults.append((door, key))
        prizes.append(Prize(*map(there.knowing(key=key).phrase, teller.fields("the key"))))
    return list(map(invent_site, tellers, sizes, prizes, [*vaults, None, None]))


def _key(
    teller: Teller, terrain: dict[Cell, str], home: Cell, cells: Sequence[Cell], sites: Sequence[Site]
) -> list[KeyEntry]:
    def entry(cell: Cell, name: str, text: str) -> KeyEntry:
        return KeyEntry(name_of(cell), f"{name}. {text}", name=name)

    town = teller.facts["town"]
    key = [replace(entry(home, town, teller.say("{town look}")), known=True, safe=True, site=town)]
    at = dict(zip(cells, sites, strict=True))
    for cell, site in at.items():
        text = teller.knowing(**site.facts).say(f"{{{site.facts['builders']} outside}}")
        key.append(replace(entry(cell, site.name, text), known=site is sites[0], site=site.name))
    free = [cell for cell, kind in terrain.items() if kind != land.WATER and cell != home and cell not in at]
    count = min(len(terrain) // _HEXES_FOR_A_LANDMARK, len(teller.lore["landmarks"].rows))
    for cell in teller.rng.sample(free, count):
        nearest = min((land.apart(cell, other), other) for other in at)[1]
        near = teller.knowing(**at[nearest].facts, direction=land.direction(cell, nearest))
        name, text = near.fields("landmarks")
        key.append(entry(cell, name, near.say(text)))
    return key + [KeyEntry(name_of(cell), kind, terrain_only=True) for cell, kind in terrain.items()]


def _as_prep(lore: Lore, sites: Sequence[Site], others: Mapping[Scope, Table]) -> Game:
    game, every = Game(), dict(others)
    for number, site in enumerate(sites, 1):
        game = save_site(game, site.name, site.plan)
        every |= {Scope(kind, number): table for kind, table in site.tables.items()}
    for scope, table in (every | tables.named_by(list(every.values()), lore)).items():
        game = prep.save_table_for(game, scope, table)
    return game
