"""Several names in one piece of text: `outer gates exit`, `crypts > exit`, `Odo and Brann`."""

import re
from collections.abc import Iterable

from rules import limits
from rules.names import find, fold
from rules.refusal import Refusal, Why, require_at_most

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)+"|<?-*>|[,→]|[^\s,>→]+?(?=<?-*>|[\s,→]|$)')
_PARTING = re.compile(r"<?-*>|[,→]|-+|to|and|then|&")
_MOST_TOKENS = 3_000
_GUESS = 100  # Any reading by whole names beats one that needs a prefix.


def find_all(typed: str, names: Iterable[str], what: str) -> tuple[str, ...]:
    """The reading of `typed` with the fewest guesses, and then the fewest names."""
    known = tuple(names)
    whole = {_squeezed(name): name for name in known}
    tokens = _TOKEN.findall(re.sub(r"-{3,}", "-", fold(typed)))
    require_at_most(len(tokens), _MOST_TOKENS, "words in a list of names")
    exact = {fold(name): name for name in known}
    begun = _beginnings(known)
    # best[n] is the cheapest reading of the first n tokens.
    best: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}

    def offer(end: int, cost: int, found: tuple[str, ...]) -> None:
        if end not in best or cost < best[end][0]:
            best[end] = (cost, found)

    for start, token in enumerate(tokens):
        if start not in best:
            continue
        cost, found = best[start]
        if _PARTING.fullmatch(token):
            offer(start + 1, cost + 2, found)
        for end in range(start + 1, len(tokens) + 1):
            phrase = _unquoted(" ".join(tokens[start:end]), exact)
            candidates = begun.get(_squeezed(phrase), ())
            if name := exact.get(phrase) or whole.get(_squeezed(phrase)):
                offer(end, cost + 1, (*found, name))
            elif len(candidates) == 1:
                offer(end, cost + _GUESS, (*found, *candidates))
            elif not candidates and _squeezed(phrase):
                break
    if len(tokens) in best and best[len(tokens)][1]:
        return best[len(tokens)][1]
    rest = tokens[max(best) :]
    phrase = " ".join(rest[: next((n for n, word in enumerate(rest) if _PARTING.fullmatch(word)), None)])
    for attempt in (phrase, *rest[:1]):
        if len(candidates := begun.get(_squeezed(attempt), ())) > 1:
            raise Refusal(Why.AMBIGUOUS, what=what, typed=attempt, candidates=tuple(candidates))
    return (find(phrase or typed, known, what),)


def quoted(name: str) -> str:
    """`name` as `find_all` reads it back among others."""
    if re.search(r'[,>→"]', name) or any(_PARTING.fullmatch(word) for word in fold(name).split()):
        return '"' + re.sub(r'(["\\“”„«»])', r"\\\1", name) + '"'
    return name


def _squeezed(name: str) -> str:
    return re.sub(r"-{3,}", "-", fold(name)).replace(" ", "")


def _unquoted(phrase: str, exact: dict[str, str]) -> str:
    if phrase not in exact and (match := re.fullmatch(r'"((?:[^"\\]|\\.)+)"', phrase)):
        return re.sub(r"\\(.)", r"\1", match[1]).strip()
    return phrase


def _beginnings(names: tuple[str, ...]) -> dict[str, list[str]]:
    begun: dict[str, list[str]] = {}
    for name in names:
        key = _squeezed(name)[: 4 * limits.NAME_LENGTH]
        for length in range(1, len(key) + 1):
            begun.setdefault(key[:length], []).append(name)
    return begun
