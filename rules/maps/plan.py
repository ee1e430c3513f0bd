"""A site as it really is. Only a GM may see a plan."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.maps.sketch import Sketch, ends
from rules.names import fold


@dataclass(frozen=True)
class Plan:
    """Make one with `Plan.of`. The sketch has every area and link; its first box is where a party starts."""

    sketch: Sketch
    secret_links: tuple[tuple[str, str], ...] = ()
    notes: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(
        cls,
        sketch: Sketch,
        secret_links: Iterable[tuple[str, str]] = (),
        notes: Iterable[tuple[str, str]] = (),
    ) -> "Plan":
        """Keep the secret links and (area, note) pairs that the sketch has, in its order and spelling."""
        secret = {ends(a, b) for a, b in secret_links}
        noted = {fold(area): note for area, note in notes if note}
        return cls(
            sketch,
            tuple((line.a, line.b) for line in sketch.lines if line.ends in secret),
            tuple((name, noted[fold(name)]) for name in sketch.names if fold(name) in noted),
        )

    @property
    def first_area(self) -> str:
        return self.sketch.boxes[0].name

    def note(self, area: str) -> str:
        return next((note for name, note in self.notes if fold(name) == fold(area)), "")

    def in_plain_sight(self) -> Sketch:
        """Every area, and the links that are not secret."""
        return self.sketch.without_lines(ends(a, b) for a, b in self.secret_links)

    def cut_off(self) -> tuple[str, ...]:
        """Areas that no link, even a secret one, connects to the first."""
        reached = self.sketch.distances(self.first_area)
        return tuple(name for name in self.sketch.names if name not in reached)
