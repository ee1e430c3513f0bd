"""Several names in one piece of text: `outer gates exit`, `crypts > exit`, `Odo and Brann`."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from rules.names import Names, fold
from rules.refusal import Refusal, Subject, Why, require_at_most

_QUOTED = re.compile(r'"((?:[^"\\]|\\.){1,240})"')
_MARK = re.compile(r"<?-{0,3}>|[,→]")
_TOKEN = re.compile(rf"{_QUOTED.pattern}|{_MARK.pattern}|[^\s,>→]+?(?={_MARK.pattern}|\s|$)")
_JOINING_WORD = re.compile(r"-+|to|and|then|&")
_MOST_TOKENS = 3_000

# The cheapest reading wins: whole names before prefixes, and few long names before many short ones.
_NAME, _WORD_SKIPPED, _MARK_IN_A_NAME, _PREFIX = 1, 2, 10, 10_000


def find_all(typed: str, names: Iterable[str], what: Subject) -> tuple[str, ...]:
    known, text = Names(names), fold(typed)
    tokens = list(_TOKEN.finditer(text))
    require_at_most(len(tokens), _MOST_TOKENS, "words")

    best: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}  # For the first n tokens: cost, and names.
    for start in range(len(tokens)):
        for end, cost, found in _steps(tokens, start, known) if start in best else ():
            reading = (best[start][0] + cost, best[start][1] + found)
            if end not in best or reading[0] < best[end][0]:
                best[end] = reading

    stuck = max(best)
    if stuck == len(tokens) and best[stuck][1]:
        return best[stuck][1]
    if stuck - 1 in best and best[stuck][0] - best[stuck - 1][0] >= _PREFIX:
        stuck -= 1  # What seemed a prefix was probably the start of a misspelt name.
    words = [
        _unquoted(word) for word in takewhile(lambda word: not _is_separator(word), (t[0] for t in tokens[stuck:]))
    ]
    for attempt in filter(None, (" ".join(words), *words[:1])):
        if len(meant := known.meant_by(attempt)) > 1:
            raise Refusal(Why.AMBIGUOUS, what=what, typed=attempt, candidates=meant)
    raise Refusal(Why.UNKNOWN, what=what, typed=" ".join(words) or typed, candidates=known.all)


def _steps(tokens: list[re.Match[str]], start: int, known: Names) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Each way to read on from `start`: where it ends, what it costs, and the name that it finds."""
    first = tokens[start]
    if _is_separator(first[0]):
        yield start + 1, 0 if _MARK.fullmatch(first[0]) else _WORD_SKIPPED, ()
    if first[1] and len(meant := known.meant_by(_unquoted(first[0]))) == 1:
        yield start + 1, _cost(_unquoted(first[0]), known), meant
    for end in range(start, len(tokens)):
        phrase = first.string[first.start() : tokens[end].end()]
        if not (meant := known.meant_by(phrase)):
            return
        if len(meant) == 1:
            penalty = _MARK_IN_A_NAME if re.search('[,>→"]', phrase) else 0
            yield end + 1, _cost(phrase, known) + penalty, meant


def quoted(name: str) -> str:
    """`name` as `find_all` reads it back among others."""
    key = fold(name)
    if re.search('[,>→"]', key) or any(map(_is_separator, key.split())):
        return '"' + "".join(f"\\{letter}" if fold(letter) in {'"', "\\"} else letter for letter in name) + '"'
    return name


def _cost(phrase: str, known: Names) -> int:
    return _NAME if phrase in known else _PREFIX


def _is_separator(token: str) -> bool:
    return bool(_MARK.fullmatch(token) or _JOINING_WORD.fullmatch(token))


def _unquoted(token: str) -> str:
    match = _QUOTED.fullmatch(token)
    return re.sub(r"\\(.)", r"\1", match[1]).strip() if match else token
