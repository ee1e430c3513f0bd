"""Our own text for a site or a map."""

import re
from itertools import pairwise

from bot.formats.reading import Reading, Unreadable
from bot.formats.sites import detection, numbered_areas
from bot.formats.sites.builder import require_site_size
from bot.formats.sites.chains import chains
from bot.formats.sites.line_syntax import LIST, Statements, blaming, read_line, write_name, write_note
from bot.formats.sites.link_labels import worth_a_note
from bot.formats.sites.renames import read_renames
from bot.formats.text.lines import checked_text, numbered_lines, quote
from bot.ui.readers import site_text as words
from bot.ui.readers.citing import bounded, located
from bot.ui.readers.sites import link_note
from rules import clock, limits
from rules.maps.plan import Plan
from rules.maps.sketch import Box, Line, Sketch, ends
from rules.names import fold

_LONGEST_LINE = 5 * limits.TEXT_LENGTH
_NEARLY_A_TIME = re.compile(r"\(\d++ ?[a-z]++\.?\)$", re.IGNORECASE)
_MOST_MENTIONS = 10 * limits.LINKS
_NOT_ON_A_MAP = {"chain": words.SECRET_ON_MAP, "note": words.NOTE_ON_MAP, "rename": words.RENAME_ON_MAP}


def parse(text: str, *, secrets: bool = True) -> Reading[Plan]:
    """Without `secrets` it is a map's text, which has only areas and links."""
    statements, guesses = _statements(text)
    if not secrets:
        _refuse_secrets(statements)
    guesses += numbered_areas.spell_out(statements)
    renames = read_renames(statements)
    spelling = {fold(new): new for _, new in renames} | {fold(old): new for old, new in renames}
    plan, warnings = _plan(statements, spelling)
    return Reading(
        plan,
        words.FORMAT,
        bounded([*_guesses(statements), *guesses]),
        bounded([*_lists(statements), *warnings]),
        renames=renames,
    )


def _statements(text: str) -> tuple[Statements, list[str]]:
    lines = {n: line for n, line in numbered_lines(text) if not line.startswith(("#", "```"))}
    statements: Statements = {}
    mentions = 0
    for number, line in lines.items():
        with blaming(number, line):
            if len(line) > _LONGEST_LINE:
                raise Unreadable(words.line_too_long(_LONGEST_LINE))
            statements[number] = read_line(line.replace("\t", " "))
            mentions += len(statements[number].mentions)
            if mentions > _MOST_MENTIONS:
                raise Unreadable(words.too_many_mentions(limits.AREAS, limits.LINKS))
    return statements, _link_at_hyphens(statements, lines)


def _guesses(statements: Statements) -> tuple[str, ...]:
    links = [pair for said in statements.values() for pair in pairwise(said.mentions)]
    secret = [(a.name, b.name) for a, b in links if b.secret_label]
    untimed = [b.name for _, b in links if _NEARLY_A_TIME.search(b.name) and not b.quoted]
    return (*words.secret_by_bracket(secret), *words.names_like_times(untimed))


def _lists(statements: Statements) -> list[str]:
    return [
        words.name_like_a_list(number, mention.name)
        for number, said in statements.items()
        for mention in said.mentions
        if said.kind == "chain" and LIST.search(mention.name) and not mention.quoted
    ]


def _link_at_hyphens(statements: Statements, lines: dict[int, str]) -> list[str]:
    """`a-b` alone on a line is a link, unless another line shows it to be one name."""
    lone = [n for n, said in statements.items() if said.kind == "chain" and len(said.mentions) == 1]
    others = statements.keys() - lone
    known = {fold(mention.name) for n in others for mention in statements[n].mentions}
    guesses = []
    links = 0
    for number in lone:
        if fold(statements[number].mentions[0].name) not in known:
            with blaming(number, lines[number]):
                statements[number] = read_line(lines[number], hyphens_link=True)
            if len(names := [mention.name for mention in statements[number].mentions]) > 1:
                links += len(names) - 1
                require_site_size(0, links)
                guesses.append(words.hyphens_as_links(number, names))
    return guesses


def _refuse_secrets(statements: Statements) -> None:
    for number, said in statements.items():
        if said.kind != "chain" or any(mention.secret for mention in said.mentions):
            raise Unreadable(located(words.at_line(number, said.line), _NOT_ON_A_MAP[said.kind]))


def _plan(statements: Statements, spelling: dict[str, str]) -> tuple[Plan, list[str]]:
    boxes: list[Box] = []
    linked: set[str] = set()
    links: dict[frozenset[str], Line] = {}
    secret: dict[frozenset[str], bool] = {}
    notes: dict[str, str] = {}
    warnings = []

    def add_note(key: str, note: str, where: str) -> None:
        notes[key] = checked_text("\n".join(filter(None, (notes.get(key), note))), where)

    # Notes come last, so that a note at the top does not move the party's start.
    for number, said in sorted(statements.items(), key=lambda item: item[1].kind == "note"):
        if said.kind == "rename":
            continue
        where = words.at_line(number, said.line)
        named = [Box(spelling.get(fold(m.name), m.name), m.way_out or fold(m.name) == "exit") for m in said.mentions]
        if said.kind == "note":
            key = fold(named[0].name)
            if key not in notes and key not in linked:
                warnings.append(words.note_without_link(where, named[0].name))
            add_note(key, said.note, where)
        boxes += named
        linked.update(fold(box.name) for box in named)
        for (a, b), mention in zip(pairwise(named), said.mentions[1:], strict=True):
            pair = ends(a.name, b.name)
            known = links.get(pair, Line(a.name, b.name, mention.minutes))
            if len(pair) == 1:
                warnings.append(words.link_to_itself(where, a.name))
            elif known.minutes and mention.minutes not in (None, known.minutes):
                warnings.append(words.link_timed_twice(where, b.name))
            elif secret.get(pair, mention.secret) != mention.secret:
                warnings.append(words.link_both_secret_and_open(where, b.name))
            links[pair] = Line(a.name, b.name, known.minutes or mention.minutes)
            secret[pair] = secret.get(pair, False) or mention.secret
            if worth_a_note(mention.secret_label):
                add_note(fold(a.name), link_note(b.name, mention.secret_label), where)
    sketch = Sketch.of(boxes, links.values())
    if not sketch.boxes:
        raise Unreadable(words.NO_AREAS)
    require_site_size(len(sketch.boxes), len(sketch.lines))
    hidden = [(line.a, line.b) for line in sketch.lines if secret[line.ends]]
    noted = [(name, notes.get(fold(name), "")) for name in sketch.names]
    return Plan.of(sketch, hidden, noted), warnings


def write(plan: Plan) -> str:
    """Text that `parse` reads back as an equal plan."""
    secret = {ends(a, b) for a, b in plan.secret_links}
    unmarked = {box.name for box in plan.sketch.boxes if box.way_out and fold(box.name) != "exit"}
    ambiguous = numbered_areas.meanings(plan.sketch.names)

    def spelt(name: str, *, alone: bool = False) -> str:
        return quote(name) if name in ambiguous else write_name(name, alone=alone)

    lines = []
    for chain in chains(plan.sketch):
        names = []
        for name in chain:
            written = spelt(name, alone=len(chain) == 1)
            names.append(f"!{written}" if name in unmarked else written)
        unmarked.difference_update(chain)
        text = names[0]
        for (a, b), name in zip(pairwise(chain), names[1:], strict=True):
            link = plan.sketch.line(a, b)
            sign = "?" if ends(a, b) in secret else "-"
            text += f" {sign} {name}"
            if link and link.minutes:
                text += f" ({_duration(link.minutes)})"
        lines.append(text)
    if plan.notes:
        lines += ["", *(f"{spelt(name)}: {write_note(note)}" for name, note in plan.notes)]
    if detection.needs_mark(lines):
        lines.insert(0, detection.SITE_MARK)
    return "\n".join(lines) + "\n"


def _duration(minutes: int) -> str:
    hours, rest = divmod(minutes, clock.HOUR)
    return (f"{hours}h" if hours else "") + (f"{rest}m" if rest else "")
