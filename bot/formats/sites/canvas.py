"""Obsidian Canvas, also called JSON Canvas."""

import re
from pathlib import PurePosixPath

from pydantic import BaseModel, Field

from bot.formats.json_models import validated
from bot.formats.reading import Reading
from bot.formats.sites.builder import Area, Link, SiteBuilder, require_site_size
from bot.formats.text.markup import without_markup
from bot.ui.readers import sites as words
from rules import limits
from rules.maps.plan import Plan

_ENTRANCE = re.compile(r"\b(?:entrance|entry|start|exit)\b", re.IGNORECASE)


class _Node(BaseModel):
    id: str | int
    type: str
    text: str = ""
    file: str = ""
    subpath: str | None = None
    url: str = ""
    label: str | None = None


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
    areas = {node.id: Area(_label(node)) for node in cards}
    edges = [edge for edge in canvas.edges if edge.a in areas and edge.b in areas]
    linked = {end for edge in edges for end in (edge.a, edge.b)}
    site = SiteBuilder(words.CANVAS_FORMAT)
    # The file's order is only which card lies on top, so the start is chosen by name.
    for key in sorted(areas, key=lambda key: (key not in linked, not _is_entrance(areas[key]))):
        site.areas[key] = areas[key]
    for edge in edges:
        site.link(Link(edge.a, edge.b, label=" ".join(without_markup(edge.label or "").split())))
    site.warnings += words.groups_skipped(node.label for node in canvas.nodes if node.type == "group")
    if skipped := len(canvas.edges) - len(edges):
        site.warnings.append(words.arrows_skipped(skipped))
    if not edges:
        site.warnings.append(words.NO_ARROWS)
    return site.finish()


def _is_entrance(area: Area) -> bool:
    return bool(_ENTRANCE.search(area.label.partition("\n")[0]))


def _label(node: _Node) -> str:
    if node.type == "file":
        return (node.subpath or "").lstrip("#^") or PurePosixPath(node.file[-500:].replace("\\", "/")).stem
    return re.sub(r"^(?:#++ |> |\[!\w++\][-+]? ?)++", "", without_markup(node.text or node.url))
