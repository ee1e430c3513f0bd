"""A heading in a site, planned from the party's maps and memory alone."""

import heapq
from collections.abc import Collection
from dataclasses import replace

from rules.basics.map_graph import MapGraph
from rules.basics.names import fold
from rules.events.public import GoalReached, HeadingLost
from rules.game import Game
from rules.inside.memory import graph_of
from rules.state.position import MEMORY, Heading

Lines = tuple[tuple[str, int | None], ...]


def known_graphs(game: Game) -> list[MapGraph]:
    known = game.party.position.known
    held_maps = game.atlas.maps_of(known.site) if known else ()
    return [graph_of(game, MEMORY), *(game.graph(held_map.id) for held_map in held_maps)]


def quickest(game: Game, start: str, goals: Collection[str]) -> Lines | None:
    """To whichever of the `goals` is nearest in time. Ties go to fewer lines, and then alphabetically."""
    graphs, wanted, usual = known_graphs(game), set(map(fold, goals)), game.party.settings.stage_minutes
    best = {fold(start): (0, 0)}
    queue: list[tuple[tuple[int, int], str, Lines]] = [((0, 0), fold(start), ())]
    while queue:
        (minutes, count), area, path = heapq.heappop(queue)
        if area in wanted:
            return path
        for graph in graphs if best[area] == (minutes, count) else ():
            for near, line in graph.lines_from(area).items():
                cost = minutes + (line.minutes or usual), count + 1
                if near not in best or cost < best[near]:
                    best[near] = cost
                    heapq.heappush(queue, (cost, near, (*path, (graph.box(near).name, line.minutes))))
    return None


def with_heading(game: Game, heading: Heading | None) -> Game:
    return game.with_party(position=replace(game.party.position, heading=heading))


def replan(game: Game, heading: Heading | None) -> Game:
    """From wherever the party now knows that it is."""
    known = game.party.position.known
    if known is None or heading is None or not heading.goal:
        return with_heading(game, Heading() if known and heading else None)
    path = quickest(game, known.area, [heading.goal])
    if path is None:
        return with_heading(game, None).tell(HeadingLost(heading.goal))
    return go_on_by(game, replace(heading, path=path, made=0))


def go_on_by(game: Game, heading: Heading) -> Game:
    """Or arrive, if there is none of it left."""
    known = game.party.position.known
    if known is None or heading.path or not heading.goal:
        return with_heading(game, heading)
    plan = game.plan(known.site)
    if heading.to_way_out and not plan.graph.box(known.room).way_out:
        return with_heading(game, heading)
    place = plan.public_name(known.room) if heading.to_way_out else heading.goal
    return with_heading(game, None).tell(GoalReached("", place, last=True))
