"""The renames in site text, checked against one another and against the links."""

from bot.formats.reading import Unreadable
from bot.formats.sites.line_syntax import Statements, blaming
from bot.ui.readers import site_text as words
from rules.names import fold


def read_renames(statements: Statements) -> tuple[tuple[str, str], ...]:
    pairs = {n: (s.mentions[0].name, s.mentions[1].name) for n, s in statements.items() if s.kind == "rename"}
    first_use = {
        fold(mention.name): number
        for number, said in reversed(statements.items())
        if said.kind in ("chain", "rooms")
        for mention in (said.mentions if said.kind == "chain" else said.mentions[:1])
    }
    vacated = {fold(old) for old, _ in pairs.values()}
    olds, news = set(), set()
    for number, (old, new) in pairs.items():
        was, now = fold(old), fold(new)
        with blaming(number, statements[number].line):
            if was in olds:
                raise Unreadable(words.renamed_twice(old))
            if was not in first_use and now not in first_use:
                raise Unreadable(words.nothing_to_rename(old))
            # The old name above the rename and the new one below it are plainly one area.
            both = was in first_use and now in first_use and not first_use[was] < number < first_use[now]
            if now in news or (both and now not in vacated):
                raise Unreadable(words.name_taken(new))
        olds.add(was)
        news.add(now)
    return tuple(pairs.values())
