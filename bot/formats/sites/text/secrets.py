"""The rooms and areas that site text marks as secret. Nothing inside quotes is a mark."""

from dataclasses import replace

from bot.formats.sites import secrecy
from bot.formats.sites.naming import is_entrance
from bot.formats.sites.remarks import party_starts_at
from bot.formats.sites.text.line_syntax import Mention, Statement, Statements
from rules.basics.map_graph import MapGraph
from rules.basics.names import fold
from rules.state.site_plan import SitePlan


def take_marks(statements: Statements) -> None:
    """Moves the marks out of names, and turns a line such as `Secret: vault` into a mark on that room."""
    linked = {fold(m.name) for said in statements.values() if said.kind == "chain" for m in said.mentions}
    for number, said in statements.items():
        subject = said.mentions[0]
        if said.kind == "note" and secrecy.is_mark(subject.name) and fold(subject.name) not in linked:
            rooms = [room.strip() for room in said.note.split(",")]
            if not subject.quoted and all(fold(room) in linked for room in rooms):
                marked = tuple(replace(subject, name=room, hidden=True) for room in dict.fromkeys(rooms))
                statements[number] = replace(said, mentions=marked, note="")
        elif said.kind != "rename":
            statements[number] = replace(said, mentions=tuple(map(_unmarked, said.mentions)))


def _unmarked(mention: Mention) -> Mention:
    name, mark = (mention.name, "") if mention.quoted else secrecy.without_mark(mention.name)
    # A mark that says more stays in the name, where it is not lost.
    return replace(mention, name=name if secrecy.is_mark(mark) else mention.name, hidden=True) if mark else mention


def with_secrets(plan: SitePlan, statements: Statements, spelling: dict[str, str]) -> tuple[SitePlan, tuple[str, ...]]:
    """`plan` has its rooms and links, but no areas yet."""
    marked: dict[str, None] = {}
    named: dict[str, None] = {}
    first_mentions: dict[str, Mention] = {}
    areas: dict[str, list[str]] = {}
    for said in (said for said in statements.values() if said.kind != "rename"):
        names = _names(said, spelling, plan.graph)
        if said.kind == "rooms":
            areas.setdefault(fold(names[0]), []).extend(names[1:])
        for name, mention in zip(names, said.mentions, strict=True):
            is_way_in = name == plan.first_room and (is_entrance(name) or plan.graph.box(name).way_out)
            if said.kind == "chain":
                first_mentions.setdefault(name, mention)
            if mention.hidden:
                marked[name] = None
            elif not mention.quoted and not is_way_in and secrecy.sounds_secret(mention.name):
                named[name] = None
    start = next((name for name in plan.graph.names if name not in marked and name not in named), plan.first_room)
    in_sight = plan.in_plain_sight().distances(start)
    # A name is less sure than a mark: it changes nothing where the GM has hidden the place already.
    marked |= {name: None for name in named if any(room in in_sight for room in areas.get(fold(name), [name]))}
    # `a - b (secret)` is about the link. But where it brings in a room that would still be seen, it may mean the room.
    marked |= {name: None for name, m in first_mentions.items() if name in in_sight and secrecy.is_mark(m.secret_label)}
    graph = MapGraph.of((plan.graph.box(start), *plan.graph.boxes), plan.graph.lines)
    hidden = {name: areas.get(fold(name), [name]) for name in marked}
    links, remarks = secrecy.secret_links(graph, plan.secret_links, hidden)
    return plan.but(graph=graph, secret_links=links), remarks if start == plan.first_room else (
        *remarks,
        party_starts_at(start),
    )


def _names(said: Statement, spelling: dict[str, str], graph: MapGraph) -> list[str]:
    names = (spelling.get(fold(mention.name), mention.name) for mention in said.mentions)
    return [graph.box(name).name if name in graph else name for name in names]
