"""The key to a chart's marks. It has only those that are drawn and do not explain themselves."""

from collections.abc import Iterable

from bot.pictures import lettering, symbols
from bot.pictures.facts import Facts
from bot.pictures.svg import Drawing, centred, moved
from rules.basics.names import fold

_SAMPLE_LINE = ((-22, 0), (22, 0))
_SIZE = 22
_ROW = 40
_GAP = 26
_SPACING = 6

Entry = tuple[str, tuple[str, int]]  # Words, with their symbol and its width.


def legend(facts: Facts, width: float) -> list[Drawing]:
    return legend_rows(_entries(facts).items(), width)


def legend_rows(entries: Iterable[Entry], width: float) -> list[Drawing]:
    """In as many rows as it needs."""
    rows: list[Drawing] = []
    for words, (symbol, breadth) in entries:
        label = lettering.passage(words, _SIZE, width - breadth - _SPACING)
        room, height = breadth + _SPACING + label.width, max(_ROW, label.height)
        svg = moved(breadth / 2, _ROW / 2, symbol)
        svg += centred(label, room - label.width / 2, height / 2, fill=symbols.FADED)
        if rows and (left := rows[-1].width + _GAP) + room <= width:
            rows[-1] = Drawing(rows[-1].svg + moved(left, 0, svg), left + room, max(height, rows[-1].height))
        else:
            rows.append(Drawing(svg, room, height))
    return rows


def _entries(facts: Facts) -> dict[str, tuple[str, int]]:
    """For each kind of mark: its words, its symbol and the symbol's width."""
    drawn = set(map(fold, facts.graph.names))
    entries = {}
    if facts.here in drawn:
        entries["Last known (unsure)" if facts.unsure else "Last known"] = symbols.pin(unsure=facts.unsure), 30
    if facts.truly in drawn:
        entries["True position"] = symbols.cross(), 38
    if drawn.intersection(facts.route):
        entries["Route"] = symbols.line(_SAMPLE_LINE, on_route=True) + symbols.stages("1"), 50
    if drawn & facts.visited:
        entries["Visited"] = symbols.tick(), 32
    if any(box.way_out for box in facts.graph.boxes):
        entries["Way out"] = symbols.box(44, 26, way_out=True), 50
    if facts.unexplored:
        entries["Unexplored"] = symbols.unexplored(), 32
    if drawn.intersection(facts.onward):
        entries["Links off the page"] = moved(3, 0, symbols.onward("n")), 42
    if any(line.ends in facts.secret for line in facts.graph.lines):
        entries["Secret"] = symbols.line(_SAMPLE_LINE, secret=True), 44
    return entries
