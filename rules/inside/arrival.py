"""Putting the party somewhere, and what it draws and remembers when it knows where that is."""

from collections.abc import Sequence
from dataclasses import replace

from rules.basics import limits
from rules.basics.map_graph import Box, Line
from rules.basics.names import fold
from rules.events.public import Entered, Placed
from rules.events.secret import RoomsCrossed, RoomSeen
from rules.game import Game
from rules.inside.numbering import learn_of
from rules.inside.rooms import spot_in, ways_out_of, with_ways_numbered
from rules.state.position import Position, Spot
from rules.state.site_plan import Link

_ROOMS_LISTED = 12


def come_to(
    game: Game,
    spot: Spot | None,
    *,
    walked: bool = False,
    seen: bool = True,
    link: Link | None = None,
    drawn: Line | None = None,
) -> Game:
    """The party is at `spot` and knows it. A place may get its number here, so name it by `position.known` afterwards.

    `walked` is the truth: it came on foot. The `link` that it remembers and the line that is `drawn` on its maps are
    those that it believes it came by, or they would betray a secret move.
    """
    if spot is None:
        return game.with_party(position=Position())
    if spot.room in (plan := game.plan(spot.site)).graph and plan.numbered:
        game, unnumbered = learn_of(game, spot.site, (spot.room, plan.box_of(spot.room))), spot.area
        spot = spot_in(game, spot.site, spot.room)
        if drawn:
            a, b = (spot.area if end == unnumbered else end for end in (drawn.a, drawn.b))
            drawn = replace(drawn, a=a, b=b)
    before, progress = game.party.position, game.progress(spot.site)
    came_from = before.truly_in(spot.site)
    previous = came_from if walked else None
    if came_from is not None and fold(came_from) == fold(spot.area):
        previous = before.previous
    game = game.with_party(position=Position(known=spot, true=spot, previous=previous))

    if link and game.plan(spot.site).is_secret(*link):
        game = game.with_progress(spot.site, found=(*progress.found, link))
    if link and not progress.has_walked(*link):
        game = game.with_progress(spot.site, walked=(*progress.walked, link))
    others = (Box(drawn.a), Box(drawn.b)) if drawn else ()
    boxes = (box_as_known(game, spot, seen=seen), *others)
    for held_map in game.atlas.maps_of(spot.site):
        if held_map.grows:
            graph = game.graph(held_map.id)
            if (grown := graph.adding(boxes, [drawn] if drawn else [])) is not graph:
                game = game.with_graph(held_map.id, grown)
    return game


def box_as_known(game: Game, spot: Spot, *, seen: bool = False) -> Box:
    """A way out is one that a held map shows, or that the party has visited or `seen`, or is in with no map of it."""
    graphs = (game.graph(held_map.id) for held_map in game.atlas.maps_of(spot.site))
    shown = [graph.box(spot.area).way_out for graph in graphs if spot.area in graph]
    truth = game.plan(spot.site).graph
    in_one = (seen or not shown) and spot.room in truth and truth.box(spot.room).way_out
    visited = any(map(game.progress(spot.site).has_visited, ways_out_of(game.plan(spot.site), spot.area)))
    return Box(spot.area, any(shown) or in_one or visited)


def take_in_the_room(game: Game, minutes: int | None = None) -> Game:
    """After an arrival. With no `minutes` the area has been named, and the room is too only if that adds something."""
    known = game.party.position.known
    if known is None or known.room not in (plan := game.plan(known.site)).graph:
        return game
    group = plan.group_of(known.room)
    game = game.recall(known.site, known.room, group.name if group else "")
    progress = game.progress(known.site)
    first = not progress.has_visited(known.room)
    if first:
        game = game.with_progress(known.site, visited=(*progress.visited, known.room))
    game = with_ways_numbered(game, known.site)
    aloud = plan.read_aloud(known.room) if first else ""
    if minutes is None and not (group or aloud or (first and game.party.settings.pace == "encounters")):
        return game
    return game.tell(Entered(plan.public_name(known.room), known.area, minutes or 0, first, aloud))


def gm_text(game: Game, spot: Spot) -> str:
    """The room's note, after its area's."""
    plan = game.plan(spot.site)
    group = plan.group_of(spot.room)
    return "\n".join(filter(None, (plan.note(group.name) if group else "", plan.note(spot.room))))


def room_seen(game: Game, spot: Spot, light_left: int | None = None) -> RoomSeen:
    return RoomSeen(spot.room, gm_text(game, spot), light_left, game.plan(spot.site).known_as(spot.room))


def note_the_rooms(game: Game, site: int, rooms: Sequence[str]) -> Game:
    """Those that were only passed through."""
    listed = tuple((room, game.plan(site).note(room)[: limits.GM_NOTE_LENGTH]) for room in rooms[:_ROOMS_LISTED])
    return game.note(RoomsCrossed(listed, len(rooms) - len(listed))) if rooms else game


def tell_where(game: Game, *, look: bool = True) -> Game:
    known = game.party.position.known
    game = game.tell(Placed(known.area if known else None))
    return take_in_the_room(game) if look else game


def stray_to(game: Game, spot: Spot | None) -> Game:
    """The party is at `spot`, and nothing that the players can see has changed."""
    spot = spot and spot_in(game, spot.site, spot.room)
    return game.with_party(position=replace(game.party.position, true=spot, previous=None))


def lose_bearings(game: Game) -> Game:
    return game.with_party(position=replace(game.party.position, unsure=True, back=None))
