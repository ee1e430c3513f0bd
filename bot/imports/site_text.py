"""Our own text for a site or a map."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from bot.imports import looks
from bot.imports.chains import chains
from bot.imports.draft import require_site_size
from bot.imports.lines import checked_text, numbered_lines
from bot.imports.reading import Reading, Unreadable
from bot.imports.remarks import about, bounded, cited
from bot.imports.site_syntax import Statement, read_line, write_name, write_note
from rules import clock, limits
from rules.maps.plan import Plan
from rules.maps.sketch import Box, Line, Sketch, ends
from rules.names import fold

_LONGEST_LINE = 5 * limits.TEXT_LENGTH
_NEARLY_A_TIME = re.compile(r"\(\d++ ?[a-z]++\.?\)$", re.IGNORECASE)
_MOST_MENTIONS = 10 * limits.LINKS

Statements = dict[int, Statement]  # By line number.


def parse(text: str, *, secrets: bool = True) -> Reading[Plan]:
    """Without `secrets` it is a map's text, which has only areas and links."""
    statements, guesses = _statements(text)
    if not secrets:
        _refuse_secrets(statements)
    renames = _renames(statements)
    spelling = {fold(new): new for _, new in renames} | {fold(old): new for old, new in renames}
    plan, warnings = _plan(statements, spelling)
    return Reading(plan, "site text", bounded(guesses), bounded(warnings), renames=renames)


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Unreadable(f"Line {number}: {error}") from None


def _statements(text: str) -> tuple[Statements, list[str]]:
    lines = {n: line for n, line in numbered_lines(text) if not line.startswith(("#", "```"))}
    statements: Statements = {}
    mentions = 0
    for number, line in lines.items():
        with _on_line(number):
            if len(line) > _LONGEST_LINE:
                raise Unreadable(f"it has more than {_LONGEST_LINE:,} characters. Split or shorten it.")
            statements[number] = read_line(line.replace("\t", " "))
            mentions += len(statements[number].mentions)
            if mentions > _MOST_MENTIONS:
                raise Unreadable(f"a site has at most {limits.AREAS} areas and {limits.LINKS} links. Split it.")
    untimed = [
        cited(mention.name)
        for number, said in statements.items()
        for mention in said.mentions[1:]
        if _NEARLY_A_TIME.search(mention.name) and ')"' not in lines[number]
    ]
    guesses = about("Read as names, since a time is written like (45m) or (2h)", untimed)
    return statements, [*_link_at_hyphens(statements, lines), *guesses]


def _link_at_hyphens(statements: Statements, lines: dict[int, str]) -> list[str]:
    """`a-b` alone on a line is a link, unless another line shows it to be one name."""
    lone = [n for n, said in statements.items() if said.kind == "chain" and len(said.mentions) == 1]
    others = statements.keys() - lone
    known = {fold(mention.name) for n in others for mention in statements[n].mentions}
    guesses = []
    links = 0
    for number in lone:
        if fold(statements[number].mentions[0].name) not in known:
            with _on_line(number):
                statements[number] = read_line(lines[number], hyphens_link=True)
            if len(names := [mention.name for mention in statements[number].mentions]) > 1:
                links += len(names) - 1
                require_site_size(0, links)
                guesses.append(f"Line {number} was read as {cited(' - '.join(names))}. If it is one name, quote it.")
    return guesses


def _refuse_secrets(statements: Statements) -> None:
    for number, said in statements.items():
        if said.kind != "chain" or any(mention.secret for mention in said.mentions):
            what = {"chain": "secret links (?)", "note": "notes (:)", "rename": "renames (=)"}[said.kind]
            raise Unreadable(
                f"Line {number}: a map has no {what}; only a site does. "
                'Join areas with " - ", and quote a name that has this sign in it.'
            )


def _renames(statements: Statements) -> tuple[tuple[str, str], ...]:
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
        with _on_line(number):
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


def _plan(statements: Statements, spelling: dict[str, str]) -> tuple[Plan, list[str]]:
    boxes: list[Box] = []
    linked: set[str] = set()
    links: dict[frozenset[str], Line] = {}
    secret: dict[frozenset[str], bool] = {}
    notes: dict[str, str] = {}
    warnings = []
    # Notes come last, so that a note at the top does not move the party's start.
    for number, said in sorted(statements.items(), key=lambda item: item[1].kind == "note"):
        if said.kind == "rename":
            continue
        named = [Box(spelling.get(fold(m.name), m.name), m.way_out or fold(m.name) == "exit") for m in said.mentions]
        if said.kind == "note":
            key = fold(named[0].name)
            if key not in notes and key not in linked:
                warnings.append(f"Line {number}: {cited(named[0].name)} has a note but no link.")
            notes[key] = checked_text("\n".join(filter(None, (notes.get(key), said.note))), f"Line {number}")
        boxes += named
        linked.update(fold(box.name) for box in named)
        for (a, b), mention in zip(pairwise(named), said.mentions[1:], strict=True):
            pair = ends(a.name, b.name)
            known = links.get(pair, Line(a.name, b.name, mention.minutes))
            if len(pair) == 1:
                warnings.append(f"Line {number}: skipped a link from {cited(a.name)} to itself.")
            elif known.minutes and mention.minutes not in (None, known.minutes):
                warnings.append(f"Line {number}: the link to {cited(b.name)} keeps its earlier time.")
            elif secret.get(pair, mention.secret) != mention.secret:
                warnings.append(f"Line {number}: the link to {cited(b.name)} is given twice; it is secret.")
            links[pair] = Line(a.name, b.name, known.minutes or mention.minutes)
            secret[pair] = secret.get(pair, False) or mention.secret
    sketch = Sketch.of(boxes, links.values())
    if not sketch.boxes:
        raise Unreadable("There are no areas here. Write their names with links between, as in: exit - crypts")
    require_site_size(len(sketch.boxes), len(sketch.lines))
    hidden = [(line.a, line.b) for line in sketch.lines if secret[line.ends]]
    noted = [(name, notes.get(fold(name), "")) for name in sketch.names]
    return Plan.of(sketch, hidden, noted), warnings


def write(plan: Plan) -> str:
    """Text that `parse` reads back as an equal plan."""
    secret = {ends(a, b) for a, b in plan.secret_links}
    unmarked = {box.name for box in plan.sketch.boxes if box.way_out and fold(box.name) != "exit"}
    lines = []
    for chain in chains(plan.sketch):
        names = ["!" * (name in unmarked) + write_name(name, alone=len(chain) == 1) for name in chain]
        unmarked.difference_update(chain)
        text = names[0]
        for (a, b), name in zip(pairwise(chain), names[1:], strict=True):
            link = plan.sketch.line(a, b)
            text += f" {'?' if ends(a, b) in secret else '-'} {name}"
            text += f" ({_duration(link.minutes)})" if link and link.minutes else ""
        lines.append(text)
    if plan.notes:
        lines += ["", *(f"{write_name(name)}: {write_note(note)}" for name, note in plan.notes)]
    if looks.needs_mark(lines):
        lines.insert(0, looks.SITE_MARK)
    return "\n".join(lines) + "\n"


def _duration(minutes: int) -> str:
    hours, rest = divmod(minutes, clock.HOUR)
    return (f"{hours}h" if hours else "") + (f"{rest}m" if rest else "")
