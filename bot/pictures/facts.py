"""What a scene says about the boxes that are drawn, by their folded names."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from bot.pictures.gm_scene import GmScene
from bot.pictures.notes import Note
from bot.pictures.shaping import drawable, shape, symbol_names
from rules.basics.map_graph import Line, ends
from rules.basics.names import fold

_LONGEST_HINT = 40


class Facts:
    """Only the boxes that are drawn reach the layout, so no gap hints at one that is not."""

    def __init__(self, secrets: GmScene) -> None:
        scene = secrets.scene
        whole = scene.graph.adding(lines=(Line(a, b) for a, b in secrets.secret_links))
        self.graph = whole if scene.shown is None else whole.only(scene.shown)
        self.captions = {fold(name): words for name, words in captions(whole.names).items()}
        self.here, self.truly = fold(scene.here or ""), fold(secrets.truly or "")
        self.unsure, self.inset = scene.unsure, scene.inset
        self.route = [fold(name) for name in scene.route]
        self.visited = set(map(fold, secrets.visited))
        self.legs = {ends(a, b) for a, b in pairwise((self.here, *self.route))}
        self.secret = {ends(a, b) for a, b in secrets.secret_links}
        self.locked = {ends(a, b) for a, b in secrets.locked}
        cut = (line for line in whole.lines if (line.a in self.graph) != (line.b in self.graph))
        self.onward = Counter(end for line in cut for end in line.ends)
        self.notes = [
            Note(number, self.captions[fold(area)], text)
            for number, (area, text) in enumerate(scene.notes, 1)
            if area in self.graph
        ]
        self.unexplored: dict[str, list[str]] = {}
        for area, label in scene.stubs:
            if area in self.graph:
                self.unexplored.setdefault(fold(area), []).append(label)
        self.areas = self._areas(secrets)

    def _areas(self, secrets: GmScene) -> list[tuple[str, list[str]]]:
        """Each one's heading and rooms."""
        headings = captions([name for name, _ in secrets.areas])
        area_of = {fold(room): name for name, rooms in secrets.areas for room in rooms if room in secrets.scene.graph}
        sizes = Counter(area_of.values())
        drawn: dict[str, list[str]] = {}
        for room in map(fold, self.graph.names):
            if room in area_of:
                drawn.setdefault(area_of[room], []).append(room)
        return [
            (
                headings[name] if len(rooms) == sizes[name] else f"{headings[name]} ({len(rooms)} of {sizes[name]})",
                rooms,
            )
            for name, rooms in drawn.items()
        ]


def captions(names: Sequence[str]) -> dict[str, str]:
    """Names that would be drawn alike have their emoji spelt out, and failing that are numbered."""
    words = {name: drawable(name) for name in names}
    for name in _lookalikes(words):
        hint = symbol_names(character for character in name if character not in words[name])
        if hint and hint != words[name].lower():
            words[name] = f"{words[name]} ({hint[:_LONGEST_HINT].strip()})"

    taken = {_look(each) for each in words.values()}
    last: Counter[str] = Counter()
    for name in _lookalikes(words):
        bare = words[name]
        while _look(words[name]) in taken:
            last[bare] += 1
            words[name] = f"{bare} ({last[bare]})".strip()
        taken.add(_look(words[name]))
    return words


def _lookalikes(words: dict[str, str]) -> list[str]:
    """Sorted, so that an area has the same number on every map that holds the same lookalikes."""
    looks = {name: _look(each) for name, each in words.items()}
    counts = Counter(looks.values())
    return sorted(name for name, look in looks.items() if counts[look] > 1)


def _look(words: str) -> str:
    """The outlines, since a font may have a character and draw nothing for it, or draw two alike."""
    return shape(words).svg
