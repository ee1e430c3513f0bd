"""A sketch as a few walks, each short enough for a line of text."""

from collections.abc import Callable, Iterator

from rules.maps.sketch import Sketch

_CHAIN_WIDTH = 60


def chains(sketch: Sketch, link_width: Callable[[str, str], int]) -> Iterator[list[str]]:
    """Walks that use each link once, and first name the areas in the sketch's order."""
    order = {name: index for index, name in enumerate(sketch.names)}
    unwalked = {name: sorted(sketch.neighbours(name), key=order.__getitem__) for name in order}
    named = 0
    while named < len(order) or any(unwalked.values()):
        if named < len(order):
            newest = sketch.names[named]
            earlier = [name for name in unwalked[newest] if order[name] < named]
            if earlier:
                chain = [earlier[-1]]
            else:
                chain = [newest]
                named += 1
        else:
            chain = [next(name for name in order if unwalked[name])]
        width = len(chain[0])
        while len(chain) == 1 or width < _CHAIN_WIDTH:
            steps = [name for name in unwalked[chain[-1]] if order[name] <= named]
            if not steps:
                break
            unwalked[chain[-1]].remove(steps[-1])
            unwalked[steps[-1]].remove(chain[-1])
            width += len(steps[-1]) + link_width(chain[-1], steps[-1])
            chain.append(steps[-1])
            if order[steps[-1]] == named:
                named += 1
        yield chain
