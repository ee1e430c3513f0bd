"""The names of tables, and links to them, which become the `{name}` that rolls a table in place."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

from bot.formats.text.lines import QUOTED, Lines
from bot.formats.text.markup import HEADING, read_typed, without_markup
from rules.basics import dice, limits
from rules.basics.names import fold, one_line

_DIE = re.compile(
    rf"[(（\[](?:roll )?{dice.NOTATION}[)）\]]|^(?-i:(?![KT])){dice.NOTATION}:? (?:[-–—] )?"
    rf"|(?: [-–—]|,)? (?-i:(?=\d*d)){dice.NOTATION}$",
    re.IGNORECASE,
)
_MARKDOWN = re.compile(r"(?<!!)\[(?P<label>[^\[\]]{0,200}+)\]\(<?(?P<target>[^()<>\[\]|:\n]{1,200}+)>?\)")
_ROLLER_BEFORE = re.compile(r"dice(?:-mod|[-+])?: ?[\dd]{0,7} ?$")
_WIKI = r"\[\[(?P<target>[^\[\]|\\]{1,200}+)(?P<alias>\\?\|[^\[\]]{0,200}+)?\]\]"
_ROLLER = re.compile(
    rf"`?\bdice(?:-mod|[-+])?: ?(?P<times>\d{{0,3}}d?\d{{1,3}})? ?{_WIKI}(?:\\?\|(?P<column>[^`\n]{{0,60}}+)(?=`))?`?"
)
_LINK = re.compile(rf"!?{_WIKI}")
_PLAINLY_TABLE = re.compile(r"\btables\b|\btable(?:$|[#^])", re.IGNORECASE)
_FOUNDRY = re.compile(r"@(?P<kind>\w{1,20}+)\[(?P<target>[^\[\]]{1,200}+)\](?:\{(?P<label>[^{}]{0,200}+)\})?")
_FOUNDRY_ID = re.compile(r"[A-Za-z\d]{16}")
BLOCK_ID = re.compile(r"\^([\w-]++)")
_MEANINGLESS_ID = re.compile(r"table|(?=.*\d)[a-z\d]{6}")


@lru_cache(maxsize=4096)
def table_name(title: str) -> str:
    """Without markup, its die or braces, and cut to fit. It may be blank."""
    plain = one_line(re.sub("[{}]", "", without_markup(title[:200]))).lstrip("# ")
    name = " ".join(_DIE.sub("", plain).split()).rstrip(": ")[: limits.NAME_LENGTH].strip()
    return name if fold(name) else ""


def _as_wiki_link(link: re.Match[str]) -> str:
    """Obsidian writes its links either way. One with words of its own is left to them, unless it is rolled."""
    label, target = link["label"], unquote(link["target"]).replace(".md", "")
    rolled = _ROLLER_BEFORE.search(link.string, max(0, link.start() - 20), link.start())
    if label and not rolled and "^" not in target:
        return link[0]
    return f"[[{target}|{label}]]" if label else f"[[{target}]]"


class Links:
    """A link may come before its table, so every table is learnt of before any is read."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._ids: dict[str, str] = {}

    def learn(self, names: Iterable[str], lines: Lines) -> None:
        """In Obsidian, a line such as `^loot` gives an id to the table above it."""
        self._names = {fold(name): name for name in names if name}
        heading = ""
        for _, line in lines:
            if HEADING.match(line):
                heading = line
            elif block := BLOCK_ID.fullmatch(line):
                self.learn_id(block[1], self._own(heading))

    def learn_id(self, identifier: str, name: str) -> None:
        self._ids[identifier] = name

    def by_id(self, uuid: str) -> str:
        return self._ids.get(uuid.rpartition(".")[2], "")

    def read_typed(self, text: str) -> str:
        return read_typed(text if QUOTED.fullmatch(text) else self.braced(text))

    def braced(self, text: str) -> str:
        """Any other link is left as it is."""
        if "[" not in text:
            return text
        if "](" in text:
            text = _MARKDOWN.sub(_as_wiki_link, text, count=limits.NESTED_ROLLS)
        return _FOUNDRY.sub(self._foundry, _LINK.sub(self._wiki, _ROLLER.sub(self._roller, text)))

    def _own(self, title: str) -> str:
        return self._names.get(fold(table_name(title)), "")

    def _target(self, target: str) -> str:
        path, _, block = target.partition("^")
        note, *headings = path.rstrip("#").split("#")
        title = headings[-1] if headings else note.rpartition("/")[2].removesuffix(".md")
        spelt = block.replace("-", " ")
        own = self._ids.get(block) or self._own(spelt) or self._own(title)
        return own or table_name(spelt if block and not (title and _MEANINGLESS_ID.fullmatch(block)) else title)

    def _roller(self, link: re.Match[str]) -> str:
        name = self._own(link["column"] or "") or self._target(link["target"])
        return f"{link['times'] or ''} {{{name}}}".strip() if name else link[0]

    def _wiki(self, link: re.Match[str]) -> str:
        name = self._target(link["target"])
        block = "^" in link["target"] and not link["alias"]  # Its own words would be only an id.
        is_table = fold(name) in self._names or block or _PLAINLY_TABLE.search(link["target"])
        return f"{{{name}}}" if name and is_table else link[0]

    def _foundry(self, link: re.Match[str]) -> str:
        target = link["target"]
        named = target if link["kind"] == "RollTable" and not _FOUNDRY_ID.fullmatch(target) else ""
        name = self.by_id(target)
        if link["kind"] == "RollTable" or "RollTable." in target:
            name = name or table_name(named or link["label"] or "")
        return f"{{{name}}}" if name else link[0]
