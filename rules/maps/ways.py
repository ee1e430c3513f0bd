"""Numbering the unexplored ways.

It is done only in a public move. So an edit shows nothing by itself, and undo, which rewinds the count, always
brings a new prompt with it: no old button can lead anywhere new.
"""

from dataclasses import replace

from rules.game import Game
from rules.maps.past import OpenWay
from rules.maps.plan import Link
from rules.names import fold


def with_ways_numbered(game: Game, site: int) -> Game:
    past = game.past(site)
    offered = {(fold(way.room), fold(way.to)): way for way in past.ways}
    ways, count = [], past.ways_ever
    for room, to, label in _unexplored(game, site):
        if way := offered.get((fold(room), fold(to))):
            ways.append(way if way.label == label else replace(way, label=label))
        else:
            count += 1
            ways.append(OpenWay(count, room, to, label))
    return game.with_past(site, ways=tuple(ways), ways_ever=count)


def is_in_sight(game: Game, site: int, link: Link) -> bool:
    plan = game.plan(site)
    return plan.sketch.line(*link) is not None and not plan.is_secret(*link)


def _unexplored(game: Game, site: int) -> list[tuple[str, str, str]]:
    """Each with its room, the room beyond and its label."""
    plan, past = game.plan(site), game.past(site)
    links = [
        (room, to, label)
        for room in past.visited
        for to, label, link in plan.ways_from(room)
        if link not in plan.secret and link not in past.walked_ends
    ]
    for sheet in game.atlas.maps_of(site) if game.atlas.site(site).typed else ():
        sketch = game.sketch(sheet.id)
        links = [(room, to, label) for room, to, label in links if not sketch.line(room, to)]
    return links
