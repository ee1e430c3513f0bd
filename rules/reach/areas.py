"""Spending a reach's turns in a site, whose areas are to the cards what hexes are overland."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random

from rules.basics.clock import pip_minutes
from rules.basics.map_graph import Line
from rules.dungeon.site.walking import at_a_lock, find_no_way_out, propose, walking_time
from rules.dungeon.travel.journey import stages_at_once
from rules.events.public import BearingsLost, Entered, GoalReached, HeadingLost, NoSuchWay, WayTaken
from rules.events.secret import HiddenWays, RoomSeen
from rules.game import Game
from rules.inside.arrival import come_to, lose_bearings, note_the_rooms, room_seen, stray_to, take_in_the_room
from rules.inside.bearings import find_bearings
from rules.inside.heading import go_on_by, quickest, replan, with_heading
from rules.inside.memory import strike_out
from rules.inside.rooms import Path, is_in_sight, is_shut, locks_on, path_to, shut_links, spot_in, unlock, ways_out_of
from rules.play.encounters import roll_encounter
from rules.state.position import Heading, Spot, Step
from rules.state.site_progress import OpenWay


@dataclass
class Walk:
    """One reach, as it is worked out. `areas` are what the players hear; `rooms` are for the GM."""

    minutes_left: int
    locks_hold: bool
    areas: list[str] = field(default_factory=list)
    rooms: list[str] = field(default_factory=list)
    stopped: bool = False  # It arrived, or met a lock or a false line, so the rest of the turns do not pass.


def notice_being_astray(game: Game) -> Game:
    """A party that was moved unawares finds out as soon as it goes anywhere."""
    position = game.party.position
    return game if position.unsure or position.knows_the_truth else lose_bearings(game).tell(BearingsLost())


def cross(game: Game, walk: Walk) -> Game:
    if game.party.position.unsure:
        return _grope(game, walk)
    for _ in range(stages_at_once(game)):
        here, heading = game.party.position.known, game.party.position.heading or Heading()
        if here is None or walk.stopped or not walk.minutes_left:
            break
        rooms, own_time = _next_leg(game, here, heading, locks_hold=walk.locks_hold)
        if not (rooms or heading.goal):
            walk.stopped = bool(walk.areas)
            return with_heading(game, None).tell(HeadingLost(""))
        minutes = max(0, (own_time or game.party.settings.stage_minutes) - heading.made)
        heading = replace(heading, made=heading.made + min(minutes, walk.minutes_left))
        if minutes > walk.minutes_left:
            walk.minutes_left = 0
            return with_heading(game, heading)
        walk.minutes_left -= minutes
        if rooms:
            game = _go_along(game, here, rooms, walk, Step("draw"), own_time, minutes)
            locked = game.party.proposal is not None
            game = go_on_by(game, heading if locked else replace(heading, path=heading.path[1:], made=0))
            walk.stopped = locked or game.party.position.heading is None
        else:
            game, walk.stopped = _find_it_false(game, here, heading, minutes), True
    return game


def _next_leg(game: Game, here: Spot, heading: Heading, *, locks_hold: bool) -> tuple[Path, int | None]:
    """Its rooms, of which there are none if the maps are wrong, and its own time as far as the party can tell."""
    plan = game.plan(here.site)
    if heading.path:
        toward, minutes = heading.path[0]
        return path_to(game, here, plan.rooms_in(toward)), minutes
    if heading.goal:
        rooms = path_to(game, here, ways_out_of(plan, here.area))
        return rooms, walking_time(game, here.site, rooms) or game.party.settings.turn_minutes
    been = set(map(plan.area_of, game.progress(here.site).visited)) | {here.area}
    paths = _open_paths(game, here, been, locks_hold=locks_hold)
    rooms = next((path for path in paths if plan.area_of(path[-1]) not in been), ())
    rooms = rooms[: next((number for number, room in enumerate(rooms, 1) if plan.area_of(room) != here.area), 0)]
    link = plan.graph.line(*rooms[-2:]) if rooms else None
    return rooms, link.minutes if link else None


def _open_paths(game: Game, start: Spot, within: set[str], *, locks_hold: bool) -> Iterator[Path]:
    """To each room in or beside these areas, nearest first, in an order that owes nothing to true names."""
    plan, seen = game.plan(start.site), {start.room}
    barred = plan.secret | shut_links(game, start.site) if locks_hold else plan.secret
    queue: list[Path] = [(start.room,)]
    for path in queue:
        for to, _, link in plan.ways_from(path[-1]):
            if to in seen or link in barred:
                continue
            seen.add(to)
            yield (*path, to)
            if plan.area_of(to) in within:
                queue.append((*path, to))


def _go_along(game: Game, here: Spot, rooms: Path, walk: Walk, step: Step, own_time: int | None, minutes: int) -> Game:
    """As far as the first lock that holds. Of the rooms, only the last is visited."""
    locks = locks_on(game, here.site, rooms)
    if locks and walk.locks_hold:
        rooms = rooms[: rooms.index(locks[0][0]) + 1]
    else:
        game, locks = unlock(game, here.site, locks), []
    if len(rooms) > 1:
        spot = spot_in(game, here.site, rooms[-1])
        drawn = Line(here.area, spot.area, own_time) if spot.area != here.area else None
        known = drawn or game.progress(here.site).has_visited(rooms[-2])
        game = come_to(game, spot, walked=True, link=(rooms[-2], rooms[-1]) if known else None, drawn=drawn)
        game = take_in_the_room(game, minutes)
        if isinstance(last := game.told[-1], Entered) and not last.first:  # The card's own line names the areas.
            game = replace(game, told=game.told[:-1])
        walk.areas += [game.plan(here.site).area_of(spot.room)] if drawn else []
        walk.rooms += rooms[1:]
    return propose(game, at_a_lock(game, here.site, step, locks[0])) if locks else game


def _find_it_false(game: Game, here: Spot, heading: Heading, minutes: int) -> Game:
    if not heading.path:
        return with_heading(find_no_way_out(game, here), None)
    toward = heading.path[0][0]
    game = strike_out(game, here.site, game.atlas.maps_of(here.site), here.area, toward)
    return replan(game.tell(NoSuchWay(here.area, toward, minutes)), heading)


def _grope(game: Game, walk: Walk) -> Game:
    """The lost follow their maps from where they really are, as far as the way is open, and know only the goal."""
    position, usual = game.party.position, game.party.settings.stage_minutes
    here, heading = position.true, position.heading
    if not (here and heading and heading.goal and position.known_in(here.site)):
        return game
    path, minutes = quickest(game, here.area, [heading.goal]), heading.made + walk.minutes_left
    if path is None:
        return game
    for toward, own_time in path:
        rooms = path_to(game, here, game.plan(here.site).rooms_in(toward))
        is_open = all(is_in_sight(game, here.site, link) for link in pairwise(rooms))
        if not (rooms and is_open) or locks_on(game, here.site, rooms):
            return with_heading(game, replace(heading, made=0))
        if minutes < (own_time or usual):
            return with_heading(game, replace(heading, made=minutes))
        here, minutes = spot_in(game, here.site, rooms[-1]), minutes - (own_time or usual)
        game = stray_to(game, here)
    walk.minutes_left, walk.stopped = min(minutes, walk.minutes_left - pip_minutes(game.party.scale)), True
    return find_bearings(game)


def stray(game: Game, rng: Random) -> Game:
    """To a neighbouring area, in secret, but never to the goal, by a lock or by a secret link."""
    here, heading = game.party.position.true, game.party.position.heading
    game = with_heading(lose_bearings(game), heading and replace(heading, made=0))
    if here is None:
        return game
    plan, landings = game.plan(here.site), dict[str, str]()
    for path in _open_paths(game, here, {here.area}, locks_hold=True):
        landings.setdefault(plan.area_of(path[-1]), path[-1])
    rooms = [room for area, room in landings.items() if area not in {here.area, heading and heading.goal}]
    return stray_to(game, spot_in(game, here.site, rooms[int(rng.random() * len(rooms))])) if rooms else game


def _way_to_find(game: Game, here: Spot, minutes: int) -> OpenWay | None:
    """Unexplored, to a new room, and no longer than the reach. It does not lead the party off from its goal."""
    plan, progress, arrived = game.plan(here.site), game.progress(here.site), has_arrived(game)

    def will_do(way: OpenWay) -> bool:
        link = plan.graph.line(way.room, way.to)
        if link is None or link.ends in plan.secret or progress.has_visited(way.to) or (link.minutes or 0) > minutes:
            return False
        return not arrived or (plan.area_of(way.to) == here.area and not plan.graph.box(here.room).way_out)

    ways = (way for way in progress.ways if plan.area_of(way.room) == here.area and will_do(way))
    return min(ways, key=lambda way: is_shut(game, here.site, (way.room, way.to)), default=None)


def discover(game: Game, walk: Walk, minutes: int, rng: Random) -> Game:
    """A new room. With none to find, the table, or a secret way if the GM likes."""
    game = find_bearings(game) if game.party.position.unsure else game
    here, heading = game.party.position.known, game.party.position.heading
    if here is None:
        return roll_encounter(game, "discovery", rng)
    plan, progress, way = game.plan(here.site), game.progress(here.site), _way_to_find(game, here, minutes)
    if way is None or game.party.proposal:
        seen = filter(progress.has_visited, plan.rooms_in(here.area))
        hidden = tuple((room, to) for room in seen for to in plan.graph.neighbours(room) if plan.is_secret(room, to))
        game = roll_encounter(game, "discovery", rng)
        return game.note(HiddenWays(hidden)) if hidden else game
    rooms, link = (*path_to(game, here, [way.room]), way.to), plan.graph.line(way.room, way.to)
    if not (walk.locks_hold and locks_on(game, here.site, rooms)):
        game = game.tell(WayTaken(way.number, way.label))
    game = _go_along(game, here, rooms, walk, Step("way", way.number), link.minutes if link else None, 0)
    return go_on_by(game, heading) if heading and game.party.position.sure_of(here.area) else replan(game, heading)


def note_the_way(game: Game, walk: Walk) -> Game:
    spot = game.party.position.true
    if spot is None:
        return game
    others = (event for event in game.noted if not isinstance(event, RoomSeen))
    return note_the_rooms(replace(game, noted=()), spot.site, walk.rooms[:-1]).note(room_seen(game, spot), *others)


def has_arrived(game: Game) -> bool:
    return any(isinstance(event, GoalReached) for event in game.told)
