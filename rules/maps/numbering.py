"""Numbers for the rooms and areas of a key or a generator.

They are given as the players learn of each place, so no gap among them can betray a secret.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from rules.game import Game
from rules.maps.sketch import Sketch
from rules.names import fold

ROOM, AREA = "Room", "Area"


def learn_of(game: Game, site: int, places: Iterable[str]) -> Game:
    """`places` are true names. A number that a held map already shows is passed over."""
    plan = game.plan(site)
    new = [place for place in dict.fromkeys(places) if plan.awaits_a_number(place)]
    if not new:
        return game
    numbers, position = list(game.past(site).numbers), game.party.position
    taken = {fold(name) for sheet in game.atlas.maps_of(site) for name in game.sketch(sheet.id).names}
    taken |= {fold(name) for name in (*map(plan.public_name, plan.places), *(name for _, name in numbers))}
    rooms = (name for number in count(1) if fold(name := f"{ROOM} {number}") not in taken)
    areas = (name for number in count(1) if fold(name := f"{AREA} {number}") not in taken)
    renames = {}
    for place in new:
        renames[plan.public_name(place)] = name = next(rooms if place in plan.sketch else areas)
        numbers.append((place, name))
    if (true := position.true) and true.site == site:
        true = replace(true, area=renames.get(true.area, true.area))
        position = replace(position, true=true, previous=renames.get(position.previous or "", position.previous))
    return game.with_past(site, numbers=tuple(numbers)).with_party(position=position)


def for_the_players(game: Game, site: int, sketch: Sketch) -> tuple[Game, Sketch]:
    """A map in the GM's names, as the party comes to hold it."""
    plan = game.plan_in_gm_names(site)
    boxes = dict.fromkeys(map(plan.box_of, plan.sketch.names))
    shown = [box for box in boxes if box in sketch and plan.awaits_a_number(box)]
    game = learn_of(game, site, shown)
    return game, sketch.renamed({fold(box): game.plan(site).public_name(box) for box in shown})


def gm_names(game: Game, site: int) -> dict[str, str]:
    """The true name behind each of the party's numbers, which are folded."""
    plan = game.plan_in_gm_names(site)
    return {fold(name): place for place, name in game.past(site).numbers if plan.awaits_a_number(place)}
