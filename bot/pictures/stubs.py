"""Which unexplored ways get a stub of their own. Each takes the room of a box, and a phone has only so much."""

from collections.abc import Mapping, Sequence

_MOST_CELLS = 20  # For boxes and stubs together.
_MOST_ON_A_BOX = 5


def stub_words(labels: Mapping[str, Sequence[str]], boxes: int, here: str) -> dict[str, list[str]]:
    """The words at the end of each stub, by area. An area with no room for a stub has an empty list.

    Every area gets one before any gets two. After that, the area that the party is in comes first.
    """
    room = _MOST_CELLS - boxes
    shares = dict.fromkeys(sorted(labels, key=lambda area: area != here), 0)
    for most in (1, _MOST_ON_A_BOX):
        for area, share in shares.items():
            more = max(0, min(most - share, len(labels[area]) - share, room))
            shares[area] += more
            room -= more
    return {area: _words(labels[area], share) for area, share in shares.items()}


def ways(count: int) -> str:
    return "1 way" if count == 1 else f"{count} ways"


def _words(labels: Sequence[str], share: int) -> list[str]:
    if share in (0, len(labels)):
        return list(labels[:share])
    rest = len(labels) - share + 1
    return [*labels[: share - 1], f"{rest} more" if share > 1 else ways(rest)]
