"""Several names in one piece of text: `outer gates exit`, `crypts > exit`, `Odo and Brann`."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import takewhile

from rules.names import fold
from rules.refusal import Refusal, Why, require_at_most

_QUOTED = re.compile(r'"((?:[^"\\]|\\.){1,240})"')
_MARK = re.compile(r"<?-{0,3}>|[,→]")
_TOKEN = re.compile(rf"{_QUOTED.pattern}|{_MARK.pattern}|[^\s,>→]+?(?={_MARK.pattern}|\s|$)")
_JOINING_WORD = re.compile(r"-+|to|and|then|&")
_MOST_TOKENS = 3_000

# The cheapest reading wins: whole names before prefixes, and few long names before many short ones.
_NAME, _WORD_SKIPPED, _MARK_IN_A_NAME, _PREFIX = 1, 2, 10, 10_000


def find_all(typed: str, names: Iterable[str], what: str) -> tuple[str, ...]:
    known = {fold(name): name for name in names}
    keys, text = sorted(known), fold(typed)
    tokens = list(_TOKEN.finditer(text))
    require_at_most(len(tokens), _MOST_TOKENS, "words in a list of names")

    def meant_by(phrase: str) -> list[str]:
        if phrase in known:
            return [phrase]
        return list(takewhile(lambda key: key.startswith(phrase), keys[bisect_left(keys, phrase) :]))

    best: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}  # For the first n tokens: cost, and names.

    def offer(start: int, end: int, cost: int, *found: str) -> None:
        reading = (best[start][0] + cost, best[start][1] + found)
        if end not in best or reading[0] < best[end][0]:
            best[end] = reading

    for start, token in enumerate(tokens):
        if start not in best:
            continue
        if _parts(token[0]):
            offer(start, start + 1, 0 if _MARK.fullmatch(token[0]) else _WORD_SKIPPED)
        if token[1] and len(meant := meant_by(inner := _unquoted(token[0]))) == 1:
            offer(start, start + 1, _NAME if inner in known else _PREFIX, known[meant[0]])
        for end in range(start, len(tokens)):
            phrase = text[token.start() : tokens[end].end()]
            if not (meant := meant_by(phrase)):
                break
            if len(meant) == 1:
                cost = _NAME if phrase in known else _PREFIX
                cost += _MARK_IN_A_NAME * bool(re.search('[,>→"]', phrase))
                offer(start, end + 1, cost, known[meant[0]])

    stuck = max(best)
    if stuck == len(tokens) and best[stuck][1]:
        return best[stuck][1]
    if stuck - 1 in best and best[stuck][0] - best[stuck - 1][0] >= _PREFIX:
        stuck -= 1  # What seemed a prefix was probably the start of a misspelt name.
    words = [_unquoted(word) for word in takewhile(lambda word: not _parts(word), (t[0] for t in tokens[stuck:]))]
    for attempt in filter(None, (" ".join(words), *words[:1])):
        if len(meant := meant_by(attempt)) > 1:
            raise Refusal(Why.AMBIGUOUS, what=what, typed=attempt, candidates=tuple(known[key] for key in meant))
    raise Refusal(Why.UNKNOWN, what=what, typed=" ".join(words) or typed, candidates=tuple(known.values()))


def quoted(name: str) -> str:
    """`name` as `find_all` reads it back among others."""
    key = fold(name)
    if re.search('[,>→"]', key) or any(map(_parts, key.split())):
        return '"' + "".join(f"\\{letter}" if fold(letter) in {'"', "\\"} else letter for letter in name) + '"'
    return name


def _parts(token: str) -> bool:
    return bool(_MARK.fullmatch(token) or _JOINING_WORD.fullmatch(token))


def _unquoted(token: str) -> str:
    match = _QUOTED.fullmatch(token)
    return re.sub(r"\\(.)", r"\1", match[1]).strip() if match else token
