"""Numbers for the rooms and areas of a key or a generator.

They are given as the players learn of each place, so no gap among them can betray a secret.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from rules.basics.map_graph import MapGraph
from rules.basics.names import fold, numbered_name
from rules.game import Game

ROOM, AREA = "Room", "Area"


def learn_of(game: Game, site: int, places: Iterable[str]) -> Game:
    """`places` are true names. A number that a held map already shows is passed over."""
    plan = game.plan(site)
    new = [place for place in dict.fromkeys(places) if plan.awaits_a_number(place)]
    if not new:
        return game
    numbers, position = list(game.progress(site).numbers), game.party.position
    taken = {fold(name) for held_map in game.atlas.maps_of(site) for name in game.graph(held_map.id).names}
    taken |= {fold(name) for name in (*map(plan.public_name, plan.places), *(name for _, name in numbers))}
    rooms = (name for number in count(1) if fold(name := f"{ROOM} {number}") not in taken)
    areas = (name for number in count(1) if fold(name := f"{AREA} {number}") not in taken)
    shared = game.plan_as_written(site).shared_names
    renames = {}
    for place in new:
        name = numbered_name(shared[place], taken) if place in shared else next(rooms if place in plan.graph else areas)
        renames[plan.public_name(place)] = name
        taken.add(fold(name))
        numbers.append((place, name))
    if (true := position.true) and true.site == site:
        true = replace(true, area=renames.get(true.area, true.area))
        position = replace(position, true=true, previous=renames.get(position.previous or "", position.previous))
    return game.with_progress(site, numbers=tuple(numbers)).with_party(position=position)


def for_the_players(game: Game, site: int, graph: MapGraph) -> tuple[Game, MapGraph]:
    """A map in the GM's names, as the party comes to hold it."""
    plan = game.plan_in_gm_names(site)
    boxes = dict.fromkeys(map(plan.box_of, plan.graph.names))
    shown = [box for box in boxes if box in graph and plan.awaits_a_number(box)]
    game = learn_of(game, site, shown)
    return game, graph.renamed({fold(box): game.plan(site).public_name(box) for box in shown})


def gm_names(game: Game, site: int) -> dict[str, str]:
    """The true name behind each of the party's numbers, which are folded."""
    plan = game.plan_in_gm_names(site)
    return {fold(name): place for place, name in game.progress(site).numbers if plan.awaits_a_number(place)}
