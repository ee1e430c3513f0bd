"""How long a picture takes through the worker, and how long the event loop stalls meanwhile.

Run it with `python -m benchmarks.pictures`.
"""

import asyncio
import random
import statistics
import time
from collections.abc import Iterable

from bot.pictures import draw
from bot.pictures.gm_scene import GmScene
from bot.pictures.scene import Drawable, Scene
from bot.worker import Worker
from rules.basics.map_graph import Box, Line, MapGraph

_ROOMS = ("Gatehouse", "Well", "Chapel of the Drowned Saint", "Guard Room", "Crypt", "Fungus Garden")
_REPEATS = {10: 9, 60: 5, 200: 3}
_TICK = 0.001


def dungeon(areas: int, seed: int) -> Scene:
    """Branching passages, with a loop for about every five areas and a time on a third of the links."""
    rng = random.Random(seed)
    names = [f"{rng.choice(_ROOMS)} {number}" for number in range(areas)]
    lines = [
        Line(names[number], rng.choice(names[:number][-5:]), rng.choice((None, None, 20)))
        for number in (*range(1, areas), *range(4, areas, 5))
    ]
    graph = MapGraph.of((Box(name, way_out=name == names[0]) for name in names), lines)
    route = graph.route(names[0], names[9]) or ()
    return Scene("The Sunken Abbey", graph, here=names[0], route=route[1:])


def in_areas(rooms: int, seed: int) -> GmScene:
    """The GM's picture of a dungeon with six rooms to an area."""
    scene = dungeon(rooms, seed)
    names = scene.graph.names
    return GmScene(
        scene, areas=tuple((f"Level {first // 6}", names[first : first + 6]) for first in range(0, rooms, 6))
    )


async def measure(sizes: Iterable[int] = _REPEATS) -> dict[str, float]:
    """All in seconds. A warm time is the median over different maps of that size."""
    scenes = {areas: [dungeon(areas, seed) for seed in range(_REPEATS[areas])] for areas in sizes}
    grouped = {rooms: [in_areas(rooms, seed) for seed in range(_REPEATS[rooms])] for rooms in scenes}
    worker = Worker()
    stalls = [0.0]

    async def timed(scene: Drawable) -> float:
        start = time.perf_counter()
        job = asyncio.create_task(worker.run(draw, scene))
        while not job.done():
            before = time.perf_counter()
            await asyncio.sleep(_TICK)
            stalls.append(time.perf_counter() - before - _TICK)
        job.result()
        return time.perf_counter() - start

    try:
        results = {"cold_first_picture_s": await timed(dungeon(10, seed=-99))}
        for areas, maps in scenes.items():
            results[f"warm_{areas}_areas_s"] = statistics.median([await timed(scene) for scene in maps])
        for rooms, maps in grouped.items():
            results[f"warm_{rooms}_rooms_s"] = statistics.median([await timed(scene) for scene in maps])
    finally:
        await worker.close()
    return results | {"longest_stall_s": max(stalls)}


if __name__ == "__main__":
    for name, seconds in asyncio.run(measure()).items():
        print(f"{name:<22}{seconds:7.3f}")
