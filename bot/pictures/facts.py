"""What a scene says about the boxes that are drawn, by their folded names."""

from collections import Counter
from itertools import pairwise

from bot.pictures.captions import captions
from bot.pictures.gm_scene import GmScene
from bot.pictures.notes import Note
from rules.maps.sketch import Line, ends
from rules.names import fold


class Facts:
    """Only the boxes that are drawn reach the layout, so no gap hints at one that is not."""

    def __init__(self, secrets: GmScene) -> None:
        scene = secrets.scene
        whole = scene.sketch.adding(lines=(Line(a, b) for a, b in secrets.secret_links))
        self.sketch = whole if scene.shown is None else whole.only(scene.shown)
        self.captions = {fold(name): words for name, words in captions(whole.names).items()}
        self.here, self.truly = fold(scene.here or ""), fold(secrets.truly or "")
        self.unsure = scene.unsure
        self.route = [fold(name) for name in scene.route]
        self.visited = set(map(fold, secrets.visited))
        self.legs = {ends(a, b) for a, b in pairwise((self.here, *self.route))}
        self.secret = {ends(a, b) for a, b in secrets.secret_links}
        self.locked = {ends(a, b) for a, b in secrets.locked}
        cut = (line for line in whole.lines if (line.a in self.sketch) != (line.b in self.sketch))
        self.onward = Counter(end for line in cut for end in line.ends)
        self.notes = [
            Note(number, self.captions[fold(area)], text)
            for number, (area, text) in enumerate(scene.notes, 1)
            if area in self.sketch
        ]
        self.unexplored: dict[str, list[str]] = {}
        for area, label in scene.stubs:
            if area in self.sketch:
                self.unexplored.setdefault(fold(area), []).append(label)
        self.areas = self._areas(secrets)

    def _areas(self, secrets: GmScene) -> list[tuple[str, list[str]]]:
        """Each one's heading and rooms."""
        headings = captions([name for name, _ in secrets.areas])
        area_of = {fold(room): name for name, rooms in secrets.areas for room in rooms if room in secrets.scene.sketch}
        sizes = Counter(area_of.values())
        drawn: dict[str, list[str]] = {}
        for room in map(fold, self.sketch.names):
            if room in area_of:
                drawn.setdefault(area_of[room], []).append(room)
        return [
            (
                headings[name] if len(rooms) == sizes[name] else f"{headings[name]} ({len(rooms)} of {sizes[name]})",
                rooms,
            )
            for name, rooms in drawn.items()
        ]
