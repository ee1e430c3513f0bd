"""Paths among the rooms of a site, the locks on them, and the numbers of the unexplored ways.

Ways are numbered only in a public move. So an edit shows nothing by itself, and undo, which rewinds the count, always
brings a new prompt with it: no old button can lead anywhere new.
"""

import heapq
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.basics.map_graph import ends
from rules.basics.names import fold
from rules.game import Game
from rules.state.position import Spot
from rules.state.site_plan import Link, SitePlan
from rules.state.site_progress import OpenWay

Path = tuple[str, ...]


def spot_in(game: Game, site: int, room: str) -> Spot:
    plan = game.plan(site)
    area, room = plan.area_of(room), plan.graph.box(room).name
    return Spot(site, area, None if room == area else room)


def path_to(game: Game, start: Spot, goals: Sequence[str]) -> Path:
    """Through the rooms of this area to the first of `goals`, which may lie just beyond it. Empty if there is none.

    It shuns secret links above all, then locks, then links that the party has not walked.
    """
    plan, progress = game.plan(start.site), game.progress(start.site)
    if start.room not in plan.graph:
        return ()
    wanted, inside = set(map(fold, goals)), set(plan.rooms_in(start.area))
    if len(inside) == len(goals) == 1 and start.room in inside:  # With one room on each side there is no choice.
        (goal,) = goals
        if plan.graph.line(start.room, goal):
            return start.room, plan.graph.box(goal).name
    queue: list[tuple[tuple[int, ...], Path]] = [((0, 0, 0, 0), (plan.graph.box(start.room).name,))]
    done, shut = set[str](), shut_links(game, start.site)
    while queue:
        cost, path = heapq.heappop(queue)
        room = path[-1]
        if fold(room) in wanted:
            return path
        if room in done or room not in inside:
            continue
        done.add(room)
        for to in plan.graph.neighbours(room):
            more = (
                plan.is_secret(room, to),
                ends(room, to) in shut,
                not progress.has_walked(room, to),
                1,
            )
            heapq.heappush(queue, (tuple(map(sum, zip(cost, more, strict=True))), (*path, to)))
    return ()


def is_shut(game: Game, site: int, link: Link) -> bool:
    return ends(*link) in shut_links(game, site)


def shut_links(game: Game, site: int) -> frozenset[frozenset[str]]:
    return game.plan(site).locked - game.progress(site).unlocked_ends


def locks_on(game: Game, site: int, path: Path) -> list[Link]:
    shut = shut_links(game, site)
    return [link for link in pairwise(path) if ends(*link) in shut]


def unlock(game: Game, site: int, locks: Sequence[Link]) -> Game:
    return game.with_progress(site, unlocked=(*game.progress(site).unlocked, *locks)) if locks else game


def ways_out_of(plan: SitePlan, area: str) -> list[str]:
    return [room for room in plan.rooms_in(area) if plan.graph.box(room).way_out]


def with_ways_numbered(game: Game, site: int) -> Game:
    progress = game.progress(site)
    offered = {(fold(way.room), fold(way.to)): way for way in progress.ways}
    ways, count = [], progress.ways_ever
    for room, to, label in _unexplored(game, site):
        if way := offered.get((fold(room), fold(to))):
            ways.append(way if way.label == label else replace(way, label=label))
        else:
            count += 1
            ways.append(OpenWay(count, room, to, label))
    order = {room: number for number, room in enumerate(progress.visited)}
    ways.sort(key=lambda way: (order.get(way.room, 0), fold(way.label), way.number))  # Whatever an edit has reordered.
    return game.with_progress(site, ways=tuple(ways), ways_ever=count)


def is_in_sight(game: Game, site: int, link: Link) -> bool:
    plan = game.plan(site)
    return plan.graph.line(*link) is not None and not plan.is_secret(*link)


def _unexplored(game: Game, site: int) -> list[tuple[str, str, str]]:
    """Each with its room, the room beyond and its label."""
    plan, progress = game.plan(site), game.progress(site)
    links = [
        (room, to, label)
        for room in progress.visited
        for to, label, link in plan.ways_from(room)
        if link not in plan.secret and link not in progress.walked_ends
    ]
    for held_map in game.atlas.maps_of(site) if game.atlas.site(site).typed else ():
        graph = game.graph(held_map.id)
        links = [(room, to, label) for room, to, label in links if not graph.line(room, to)]
    return links
