"""Obsidian Canvas, also called JSON Canvas."""

import re
from pathlib import PurePosixPath

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from bot.formats.json_models import validated
from bot.formats.reading import Reading
from bot.formats.sites import remarks as words
from bot.formats.sites.builder import Room, SiteBuilder, require_site_size
from bot.formats.text.markup import without_markup
from rules.basics import limits
from rules.state.site_plan import SitePlan

_DEEPEST = 10  # Groups inside one another.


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
    style: object = Field(None, alias="styleAttributes")  # From the Advanced Canvas plugin.

    @property
    def dotted(self) -> bool:
        return isinstance(self.style, dict) and self.style.get("path") in ("dotted", "short-dashed", "long-dashed")


class _Canvas(BaseModel):
    nodes: list[_Node] = Field(fail_fast=True, max_length=10 * limits.AREAS)
    edges: list[_Edge] = Field([], fail_fast=True, max_length=10 * limits.LINKS)


def is_canvas(value: object) -> bool:
    nodes = value.get("nodes") if isinstance(value, dict) else None
    return isinstance(nodes, list) and all(isinstance(node, dict) and "type" in node for node in nodes[:1])


def read(value: object) -> Reading[SitePlan]:
    canvas = validated(_Canvas, value, "canvas")
    cards = [node for node in canvas.nodes if node.type != "group"]
    require_site_size(len(cards), 0)
    groups = [(frame, node) for node in canvas.nodes if node.type == "group" and (frame := node.frame())]
    groups.sort(key=lambda group: group[0].width * group[0].height)
    titles = {node.id: without_markup(node.label or "") for node in canvas.nodes if node.type == "group"}
    site = SiteBuilder(words.CANVAS_FORMAT, groups={key: Room(title) for key, title in titles.items()})
    for card in cards:
        place = card.frame()
        around = [group.id for frame, group in groups if place and frame.holds(place)][:_DEEPEST]
        key = (card.id, len(site.rooms)) if card.id in site.rooms else card.id
        site.rooms[key] = Room(_label(card), groups=tuple(around))
    names = titles | {card.id: site.rooms[card.id].label[:100].partition("\n")[0] for card in cards}
    skipped = []
    for edge in canvas.edges:
        label = " ".join(without_markup(edge.label or "").split())
        if edge.a in site.rooms and edge.b in site.rooms:
            site.arrow(edge.a, edge.b, label, dashed=edge.dotted)
        else:
            skipped.append((names.get(edge.a, ""), names.get(edge.b, ""), label))
    site.warnings += words.arrows_skipped(skipped)
    site.start_at_entrance(ordered=False)  # The file's order is only which card lies on top.
    return site.finish()


def _label(node: _Node) -> str:
    if node.type == "file":
        return (node.subpath or "").lstrip("#^") or PurePosixPath(node.file[-500:].replace("\\", "/")).stem
    return re.sub(r"^(?:#++ |> |\[!\w++\][-+]? ?)++", "", without_markup(node.text or node.url))
