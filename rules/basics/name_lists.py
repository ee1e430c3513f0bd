"""Several names in one piece of text: `outer gates exit`, `crypts > exit`, `Odo and Brann`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

from rules.basics.names import Names, fold, having
from rules.basics.refusal import Refusal, Subject, Why, require_at_most

_QUOTED = re.compile(r'"((?:[^"\\]|\\.){1,240})"')
_MARK = re.compile(r"<?-{0,3}>|[,→]")
_TOKEN = re.compile(rf"{_QUOTED.pattern}|{_MARK.pattern}|[^\s,>→]+?(?={_MARK.pattern}|\s|$)")
_JOINING_WORD = re.compile(r"-+|to|and|then|&")
_MOST_TOKENS = 3_000
_LIKE_A_LIST = re.compile('[,>→"]')

# Names that repeat the same few words can be read in millions of ways. Effort is in letters looked at.
_MOST_EFFORT, _EFFORT_OF_A_NAME, _EFFORT_OF_A_PHRASE = 40_000_000, 60, 1_500

# The cheapest reading wins: whole names before prefixes, and few long names before many short ones.
_NAME, _WORD_SKIPPED, _MARK_IN_A_NAME, _PREFIX = 1, 2, 10, 10_000


def find_all(typed: str, names: Iterable[str], what: Subject) -> tuple[str, ...]:
    return ListReader(names, what).read(typed)


class ListReader:
    """All the lists that it reads share one allowance of effort."""

    def __init__(self, names: Iterable[str], what: Subject) -> None:
        self._known, self._what = Names(names), what
        self._phrases: dict[str, tuple[Sequence[str], tuple[str, ...]]] = {}
        self._effort = 0
        self._effort_of_a_name = _EFFORT_OF_A_NAME + sum(map(len, self._known.keys)) // max(1, len(self._known.keys))

    def read(self, typed: str) -> tuple[str, ...]:
        tokens = list(islice(_TOKEN.finditer(fold(typed)), _MOST_TOKENS + 1))
        require_at_most(len(tokens), _MOST_TOKENS, "words")

        # For the first n tokens: their cost, where the last step began, and the name that it found.
        best: dict[int, tuple[int, int, tuple[str, ...]]] = {0: (0, 0, ())}
        for start in range(len(tokens)):
            for end, cost, found in self._steps(tokens, start) if start in best else ():
                if end not in best or best[start][0] + cost < best[end][0]:
                    best[end] = best[start][0] + cost, start, found

        stuck = at = max(best)
        backwards: list[str] = []
        while at:
            _, at, found = best[at]
            backwards += found
        if stuck == len(tokens) and backwards:
            return tuple(reversed(backwards))
        if stuck - 1 in best and best[stuck][0] - best[stuck - 1][0] >= _PREFIX:
            stuck -= 1  # What seemed a prefix was probably the start of a misspelt name.
        raise self._refusal(typed, (token[0] for token in tokens[stuck:]))

    def _refusal(self, typed: str, unread: Iterable[str]) -> Refusal:
        words = [_unquoted(word) for word in takewhile(lambda word: not _is_separator(word), unread)]
        for attempt in filter(None, (" ".join(words), *words[:1])):
            if len(meant := self._known.meant_by(attempt)) > 1:
                return Refusal(Why.AMBIGUOUS, what=self._what, typed=attempt, candidates=meant)
        return Refusal(Why.UNKNOWN, what=self._what, typed=" ".join(words) or typed, candidates=self._known.all)

    def _steps(self, tokens: list[re.Match[str]], start: int) -> Iterator[tuple[int, int, tuple[str, ...]]]:
        """Each way to read on from `start`: where it ends, what it costs, and the name that it finds."""
        first, known = tokens[start], self._known
        if _is_separator(first[0]):
            yield start + 1, 0 if _MARK.fullmatch(first[0]) else _WORD_SKIPPED, ()
        if first[1] and len(meant := self._look_up(_unquoted(first[0]), known.keys)[1]) == 1:
            yield start + 1, _cost(_unquoted(first[0]), known), meant
        among: Sequence[str] = known.keys
        for end in range(start, len(tokens)):
            phrase = first.string[first.start() : tokens[end].end()]
            among, meant = self._look_up(phrase, among)
            if not meant:
                return
            if len(meant) == 1:
                penalty = _MARK_IN_A_NAME if _LIKE_A_LIST.search(phrase) else 0
                yield end + 1, _cost(phrase, known) + penalty, meant

    def _look_up(self, phrase: str, among: Sequence[str]) -> tuple[Sequence[str], tuple[str, ...]]:
        """The names that have the phrase, which alone can have a longer one, and those that it means."""
        self._effort += _EFFORT_OF_A_PHRASE + len(phrase)
        if self._effort > _MOST_EFFORT:
            raise Refusal(Why.LIST_TOO_TANGLED)
        if phrase not in self._phrases:
            found = having(phrase, among)
            self._effort += (len(among) + 3 * len(found)) * self._effort_of_a_name
            self._phrases[phrase] = found, self._known.meant_by(phrase, found)
        return self._phrases[phrase]


def quoted(name: str) -> str:
    """`name` as `find_all` reads it back among others."""
    key = fold(name)
    if _LIKE_A_LIST.search(key) or any(map(_is_separator, key.split())):
        return '"' + "".join(f"\\{letter}" if fold(letter) in {'"', "\\"} else letter for letter in name) + '"'
    return name


def _cost(phrase: str, known: Names) -> int:
    return _NAME if phrase in known else _PREFIX


def _is_separator(token: str) -> bool:
    return bool(_MARK.fullmatch(token) or _JOINING_WORD.fullmatch(token))


def _unquoted(token: str) -> str:
    match = _QUOTED.fullmatch(token)
    return re.sub(r"\\(.)", r"\1", match[1]).strip() if match else token
