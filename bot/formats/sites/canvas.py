"""Obsidian Canvas, also called JSON Canvas."""

import re
from pathlib import PurePosixPath

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from bot.formats.json_models import validated
from bot.formats.reading import Reading
from bot.formats.sites.builder import Link, Room, SiteBuilder, require_site_size
from bot.formats.text.markup import without_markup
from bot.ui.readers import sites as words
from rules import limits
from rules.maps.plan import Plan

_ENTRANCE = re.compile(r"\b(?:entrance|entry|start|exit)\b", re.IGNORECASE)


class _Frame(BaseModel):
    x: FiniteFloat
    y: FiniteFloat
    width: FiniteFloat
    height: FiniteFloat

    def holds(self, card: "_Frame") -> bool:
        """Its middle, since a card that sticks out a little still looks to be inside."""
        return (
            0 <= card.x + card.width / 2 - self.x <= self.width
            and 0 <= card.y + card.height / 2 - self.y <= self.height
        )


class _Node(BaseModel, extra="allow"):
    id: str | int
    type: str
    text: str = ""
    file: str = ""
    subpath: str | None = None
    url: str = ""
    label: str | None = None

    def frame(self) -> _Frame | None:
        try:
            return _Frame.model_validate(self.model_extra)
        except ValidationError:
            return None


class _Edge(BaseModel):
    a: str | int = Field(alias="fromNode")
    b: str | int = Field(alias="toNode")
    label: str | None = None


class _Canvas(BaseModel):
    nodes: list[_Node] = Field(fail_fast=True, max_length=10 * limits.AREAS)
    edges: list[_Edge] = Field([], fail_fast=True, max_length=10 * limits.LINKS)


def is_canvas(value: object) -> bool:
    nodes = value.get("nodes") if isinstance(value, dict) else None
    return isinstance(nodes, list) and all(isinstance(node, dict) and "type" in node for node in nodes[:1])


def read(value: object) -> Reading[Plan]:
    canvas = validated(_Canvas, value, "canvas")
    cards = [node for node in canvas.nodes if node.type != "group"]
    require_site_size(len(cards), 0)
    groups = [(frame, node) for node in canvas.nodes if node.type == "group" and (frame := node.frame())]
    groups.sort(key=lambda group: group[0].width * group[0].height)
    rooms = {node.id: Room(_label(node), group=_group_round(node, groups)) for node in cards}
    edges = [edge for edge in canvas.edges if edge.a in rooms and edge.b in rooms]
    linked = {end for edge in edges for end in (edge.a, edge.b)}
    site = SiteBuilder(words.CANVAS_FORMAT, groups={node.id: without_markup(node.label or "") for _, node in groups})
    # The file's order is only which card lies on top, so the start is chosen by name.
    for key in sorted(rooms, key=lambda key: (key not in linked, not _is_entrance(rooms[key]))):
        site.rooms[key] = rooms[key]
    for edge in edges:
        site.link(Link(edge.a, edge.b, label=" ".join(without_markup(edge.label or "").split())))
    if skipped := len(canvas.edges) - len(edges):
        site.warnings.append(words.arrows_skipped(skipped))
    if not edges:
        site.warnings.append(words.NO_ARROWS)
    return site.finish()


def _group_round(card: _Node, smallest_first: list[tuple[_Frame, _Node]]) -> str | int | None:
    place = card.frame()
    return next((group.id for frame, group in smallest_first if place and frame.holds(place)), None)


def _is_entrance(room: Room) -> bool:
    return bool(_ENTRANCE.search(room.label.partition("\n")[0]))


def _label(node: _Node) -> str:
    if node.type == "file":
        return (node.subpath or "").lstrip("#^") or PurePosixPath(node.file[-500:].replace("\\", "/")).stem
    return re.sub(r"^(?:#++ |> |\[!\w++\][-+]? ?)++", "", without_markup(node.text or node.url))
