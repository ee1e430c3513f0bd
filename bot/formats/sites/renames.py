"""The renames in site text, checked against one another and against the links."""

from bot.formats.reading import Unreadable
from bot.formats.remarks import cited
from bot.formats.sites.site_syntax import Statements, blaming
from rules.names import fold


def read_renames(statements: Statements) -> tuple[tuple[str, str], ...]:
    pairs = {n: (s.mentions[0].name, s.mentions[1].name) for n, s in statements.items() if s.kind == "rename"}
    first_use = {
        fold(mention.name): number
        for number, said in reversed(statements.items())
        if said.kind == "chain"
        for mention in said.mentions
    }
    vacated = {fold(old) for old, _ in pairs.values()}
    olds, news = set(), set()
    for number, (old, new) in pairs.items():
        was, now = fold(old), fold(new)
        with blaming(number, statements[number].line):
            if was in olds:
                raise Unreadable(f"{cited(old)} is renamed twice. Keep one of the two lines.")
            if was not in first_use and now not in first_use:
                raise Unreadable(f"there is no area {cited(old)} to rename. Check its spelling.")
            # The old name above the rename and the new one below it are plainly one area.
            both = was in first_use and now in first_use and not first_use[was] < number < first_use[now]
            if now in news or (both and now not in vacated):
                raise Unreadable(
                    f"{cited(new)} is already another area. Pick another name or, "
                    "if they are one area, use only one of its names in the links."
                )
        olds.add(was)
        news.add(now)
    return tuple(pairs.values())
