"""What a picture shows."""

from dataclasses import dataclass

from rules.basics.map_graph import MapGraph

PHONE_AREAS, INSET_AREAS = 16, 6


class Drawable:
    """A scene of any kind. A message can hold one without naming the kinds that have secrets."""


@dataclass(frozen=True)
class Scene(Drawable):
    """The players' picture. It has no field for a secret. Names that the graph lacks are not drawn."""

    title: str
    graph: MapGraph
    here: str | None = None  # The last known area.
    unsure: bool = False  # The party may have left `here`.
    route: tuple[str, ...] = ()  # The areas ahead, in order.
    shown: frozenset[str] | None = None  # The boxes to draw; None is all of them.
    stubs: tuple[tuple[str, str], ...] = ()  # An area and a label, for each way that is not yet explored.
    notes: tuple[tuple[str, str], ...] = ()  # An area, and what the players wrote there.
    inset: bool = False  # For the card: small, wider than high, and with no legend.


def nearby(graph: MapGraph, centre: str | None) -> MapGraph:
    """As much of the graph as a phone can show: the areas nearest to `centre`, or to the first box."""
    if len(graph.boxes) <= PHONE_AREAS:
        return graph
    names: dict[str, int] = {}
    for start in (centre or "", *graph.names):  # Parts that no line joins to the centre take any room left.
        if len(names) < PHONE_AREAS and start not in names:
            names |= graph.distances(start)
    return graph.only(list(names)[:PHONE_AREAS])
