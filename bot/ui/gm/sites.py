"""A site in words and pictures, with its secrets."""

from collections.abc import Sequence
from typing import get_args

from bot.pictures.gm_scene import GmScene
from bot.pictures.scene import Scene, nearby
from bot.ui.board import Board
from bot.ui.players.maps import alt_text
from bot.ui.reply import Button, Message, Picture
from bot.ui.text import bold, commas, counted, escaped, lines, listed, quote, route, shortened, span
from rules.basics.map_graph import MapGraph
from rules.basics.names import counting_order
from rules.dungeon.travel.routes import believed_route
from rules.game import Game
from rules.state.atlas import Site
from rules.state.position import Position
from rules.state.site_plan import SitePlan
from rules.state.site_progress import SiteProgress
from rules.state.tables import Table, TableKind

ALREADY_THERE = "The party is already in that site."
FOUND_MAP = "Found map"
NEW_WAYS = "The players see any new ways at their next step, or when you use `/map explore`."
_AREAS_LISTED = 3
_ABOUT_SHOWN = 300


def site_facts(plan: SitePlan) -> str:
    size = counted(len(plan.graph.boxes), "room" if plan.areas or plan.numbered else "area")
    if plan.areas:
        size += f" in {counted(len(plan.by_area.graph.boxes), 'area')}"
    links = f"{counted(len(plan.graph.lines), 'link')} ({len(plan.secret_links)} secret)"
    return f"{size}, {links}, {counted(len(plan.notes), 'note')}"


def table_facts(table: Table) -> str:
    return f"{escaped(table.die)}, {counted(len(table.rows), 'row')}"


def tables_of(game: Game, site: int | None) -> list[str]:
    tables = ((kind, game.table(kind, site)) for kind in get_args(TableKind))
    return [f"{kind} table ({table_facts(table)})" for kind, table in tables if table]


def overview(name: str, plan: SitePlan) -> Message:
    drawn = plan.joined_up if plan.graph.lines else plan
    picture = _picture(name, drawn, nearby(plan.graph, None), SiteProgress(), Position(), 0, ())
    return Message(f"{site_facts(plan)}. The party starts in {bold(plan.first_room)}.", picture=picture)


def grouping(plan: SitePlan, grouped: SitePlan) -> str:
    areas = [f"- {listed(area.rooms, 4)}" for area in grouped.areas if area not in plan.areas]
    return lines(
        f"With every room a box on the map, each step of a flight takes a map roll. I suggest "
        f"{counted(len(areas), 'area')}, which players number as they find them:",
        *areas[:_AREAS_LISTED],
        f"- and {len(areas) - _AREAS_LISTED} more" if len(areas) > _AREAS_LISTED else "",
    )


def mismatched(maps: Sequence[str]) -> str:
    return f"**Warning:** these maps no longer match the site: {listed(maps)}." if maps else ""


def ways_on(game: Game) -> str:
    spot = game.party.position.true
    return lines("Ways on:", ways_of(game, spot.site, spot.room)) if spot else ""


def ways_of(game: Game, site: int, room: str) -> str:
    return _room_line(game.plan(site), game.progress(site), room)


def show(board: Board, game: Game, site: Site, *, whole: bool) -> Message:
    plan, progress, position, journey = (
        game.plan(site.id),
        game.progress(site.id),
        game.party.position,
        game.party.journey,
    )
    known, truly = _rooms(position, site.id)
    written = game.plan_as_written(site.id).but(graph=plan.graph, secret_links=plan.secret_links)
    part = plan.graph if whole else nearby(plan.graph, truly)
    partial = len(part.boxes) < len(plan.graph.boxes)
    ahead = (believed_route(game, journey) if journey and known else None) or ()
    text = [
        f"{bold(site.name)}: {'; '.join([site_facts(written), *tables_of(game, site.id)])}.",
        quote(shortened(_flat(plan.about), _ABOUT_SHOWN)) if not whole else quote(plan.about),
        f"The party is really in {bold(truly)}." if truly else "",
        f"They last knew that they were in {bold(known)}." if known and known != truly else "",
        f"Route: {route(ahead)}." if ahead else "",
        f"The nearest {len(part.boxes)} {'rooms' if plan.areas else 'areas'}:" if partial else "",
    ]
    for area in plan.areas:
        if rooms := [room for room in area.rooms if room in part]:
            text += [
                f"__{escaped(area.name)}__{_known_as(plan, area.name)}",
                escaped(_flat(plan.note(area.name))),
                *_details(game, site, rooms),
            ]
    loose = [room for room in part.names if not plan.group_of(room)]
    text += ["__In no area__" if loose and plan.areas else "", *_details(game, site, loose)]
    more = [Button("Ways", board.action("joins", site.id, "", ""))]
    if partial or (len(plan.about) > _ABOUT_SHOWN and not whole):
        more.append(Button("Whole site", board.action("site", site.name)))
    return Message(
        lines(*text), tuple(more), picture=_picture(site.name, plan, part, progress, position, site.id, ahead)
    )


def whole(game: Game, site: Site) -> Picture:
    plan = game.plan(site.id)
    return _picture(site.name, plan, plan.graph, game.progress(site.id), game.party.position, site.id, ())


def _details(game: Game, site: Site, rooms: Sequence[str]) -> list[str]:
    plan, progress, recorded = game.plan(site.id), game.progress(site.id), game.gm_notes(site.id)
    return [
        "\n  ".join(
            [
                _room_line(plan, progress, room),
                *[f"Read aloud: {escaped(_flat(plan.read_aloud(room)))}"] * bool(plan.read_aloud(room)),
                *(escaped(_flat(note)) for note in (plan.note(room), *recorded.on(room)) if note),
            ]
        )
        for room in rooms
    ]


def _room_line(plan: SitePlan, progress: SiteProgress, room: str) -> str:
    ways = []
    for to in sorted(plan.graph.neighbours(room), key=counting_order):
        link, way = plan.graph.line(room, to), plan.way(room, to)
        facts = commas(
            escaped(way.from_a),
            span(link.minutes) if link and link.minutes else "",
            "secret" if plan.is_secret(room, to) else "",
            "locked" if way.locked and not progress.has_unlocked(room, to) else "",
        )
        ways.append(f"{escaped(to)} ({facts})" if facts else escaped(to))
    about = commas(
        f"called {escaped(plan.known_as(room))}" if plan.known_as(room) else "",
        "way out" if plan.graph.box(room).way_out else "",
        "visited" if progress.has_visited(room) else "",
    )
    title = f"{bold(room)} ({about})" if about else bold(room)
    return f"- {title}: {commas(*ways) or 'no lines'}"


def _known_as(plan: SitePlan, place: str) -> str:
    return f" (called {escaped(plan.known_as(place))})" if plan.known_as(place) else ""


def _flat(text: str) -> str:
    return " ".join(text.split())


def _rooms(position: Position, site: int) -> tuple[str | None, str | None]:
    known, truly = (spot.room if spot and spot.site == site else None for spot in (position.known, position.true))
    return known, truly


def _picture(
    name: str,
    plan: SitePlan,
    part: MapGraph,
    progress: SiteProgress,
    position: Position,
    site: int,
    ahead: tuple[str, ...],
) -> Picture:
    known, truly = _rooms(position, site)
    shown = frozenset(part.names) if len(part.boxes) < len(plan.graph.boxes) else None
    by_room = () if plan.areas else tuple(room for area in ahead for room in plan.rooms_in(area))
    scene = GmScene(
        Scene(name, plan.graph, known, position.unsure, by_room, shown),
        plan.secret_links,
        truly,
        areas=tuple((area.name, area.rooms) for area in plan.areas),
        visited=frozenset(progress.visited),
        locked=tuple((way.a, way.b) for way in plan.ways if way.locked and not progress.has_unlocked(way.a, way.b)),
    )
    return Picture(scene, alt_text(name, part, f"Really in: {truly}." if truly else ""))
