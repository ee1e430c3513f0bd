"""Numbering the unexplored ways.

It is done only in a public move. So an edit shows nothing by itself, and undo, which rewinds the count, always
brings a new prompt with it: no old button can lead anywhere new.
"""

from dataclasses import replace

from rules.game import Game
from rules.maps.past import OpenWay
from rules.maps.plan import Link
from rules.maps.sketch import ends
from rules.names import fold


def with_ways_numbered(game: Game, site: int) -> Game:
    plan, past = game.plan(site), game.past(site)
    offered = {(fold(way.room), fold(way.to)): way for way in past.ways}
    ways, count = [], past.ways_ever
    for room, to in _unexplored(game, site):
        label = plan.way(room, to).from_a
        if way := offered.get((fold(room), fold(to))):
            ways.append(replace(way, label=label))
        else:
            count += 1
            ways.append(OpenWay(count, room, to, label))
    return game.with_past(site, ways=tuple(ways), ways_ever=count)


def is_in_sight(game: Game, site: int, link: Link) -> bool:
    plan = game.plan(site)
    return plan.sketch.line(*link) is not None and not plan.is_secret(*link)


def _unexplored(game: Game, site: int) -> list[Link]:
    """A room's ways go by their labels, so that their order tells nothing of what lies beyond."""
    plan, past = game.plan(site), game.past(site)
    typed_maps = game.atlas.maps_of(site) if game.atlas.site(site).typed else ()
    typed = {line.ends for sheet in typed_maps for line in game.sketch(sheet.id).lines}
    order = {room: number for number, room in enumerate(plan.sketch.names)}
    links = []
    for room in past.visited:
        beyond = [
            (fold(plan.way(room, to).from_a), order[to], to)
            for to in plan.sketch.neighbours(room)
            if not (plan.is_secret(room, to) or past.has_walked(room, to) or ends(room, to) in typed)
        ]
        links += [(room, to) for *_, to in sorted(beyond)]
    return links
