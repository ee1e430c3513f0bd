"""The words in each box. A picture cannot show every character, yet no two areas may look alike."""

from collections import Counter
from collections.abc import Sequence

from bot.pictures.shaping import drawable, shape, symbol_names

_LONGEST_HINT = 40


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
