"""Walking from room to room, which takes time but no map roll."""

from itertools import pairwise
from random import Random

from rules.basics.map_graph import Box, Line, MapGraph
from rules.basics.names import fold
from rules.events.public import Disoriented, Halted, Proposed
from rules.events.secret import RoomSeen
from rules.game import Game
from rules.inside.arrival import come_to, lose_bearings, room_seen, take_in_the_room
from rules.inside.rooms import Path, locks_on, path_to, spot_in, unlock, ways_out_of
from rules.play.encounters import spend
from rules.state.position import Proposal, Spot, Step
from rules.state.site_plan import Link


def walk_rooms(game: Game, start: Spot, path: Path, step: Step, rng: Random, *, locks_hold: bool) -> Game:
    """Along `path` from the room that the party believes it is in, as far as the first lock that holds."""
    locks = locks_on(game, start.site, path)
    if locks and locks_hold:
        path = path[: path.index(locks[0][0]) + 1]
    minutes = walking_time(game, start.site, path)
    if len(path) > 1 and not game.party.position.knows_the_truth:
        return disoriented(game, minutes, rng)
    if not locks_hold:
        game = unlock(game, start.site, locks)
    if len(path) > 1:
        game = spend(look_about(_arrive(game, start, path), minutes), minutes, rng)
    return propose(game, at_a_lock(game, start.site, step, locks[0])) if locks and locks_hold else game


def walk_to_the_way_out(game: Game, start: Spot, rng: Random, *, locks_hold: bool) -> Game:
    """The one in this area. One that a map shows, but is not there, is struck out."""
    if path := path_to(game, start, ways_out_of(game.plan(start.site), start.area)):
        return walk_rooms(game, start, path, Step("out"), rng, locks_hold=locks_hold)
    return spend(find_no_way_out(game, start), game.party.settings.turn_minutes, rng)


def find_no_way_out(game: Game, here: Spot) -> Game:
    """The turn that this takes has yet to pass."""
    for held_map in game.atlas.maps_of(here.site):
        graph = game.graph(held_map.id)
        boxes = (Box(box.name, box.way_out and fold(box.name) != fold(here.area)) for box in graph.boxes)
        game = game.with_graph(held_map.id, MapGraph.of(boxes, graph.lines))
    return game.tell(Halted("no way out", game.party.settings.turn_minutes))


def look_about(game: Game, minutes: int) -> Game:
    """Tell the players their room, and the GM what is in it. The `minutes` have yet to pass."""
    party = game.party
    if spot := party.position.true:
        light = max((each.ends - party.clock - minutes for each in party.lights), default=0)
        game = game.note(room_seen(game, spot, max(light, 0) if party.has_used_light else None))
    return take_in_the_room(game, minutes)


def disoriented(game: Game, minutes: int, rng: Random) -> Game:
    spot = game.party.position.true
    game = lose_bearings(game).tell(Disoriented(minutes))
    return spend(game.note(RoomSeen(spot.room, "", None)) if spot else game, minutes, rng)


def at_a_lock(game: Game, site: int, step: Step, lock: Link) -> Proposal:
    return Proposal(step, game.plan(site).way(*lock).from_a, lock)


def propose(game: Game, proposal: Proposal) -> Game:
    step = proposal.step
    return game.with_party(proposal=proposal).tell(Proposed(step.kind, proposal.label, bool(proposal.lock), step.way))


def _arrive(game: Game, start: Spot, path: Path) -> Game:
    """Rooms passed on the way are not visited, so only a last link from a visited room becomes known."""
    spot, last = spot_in(game, start.site, path[-1]), (path[-2], path[-1])
    link = game.plan(start.site).graph.line(*last)
    drawn = Line(start.area, spot.area, link.minutes) if link and spot.area != start.area else None
    known = game.progress(start.site).has_visited(path[-2])
    return come_to(game, spot, walked=True, link=last if known else None, drawn=drawn)


def walking_time(game: Game, site: int, path: Path) -> int:
    return sum(_minutes(game, site, link) for link in pairwise(path))


def _minutes(game: Game, site: int, link: Link) -> int:
    plan, settings = game.plan(site), game.party.settings
    line = plan.graph.line(*link)
    if line and line.minutes:
        return line.minutes
    return settings.turn_minutes if plan.areas or "rooms" in plan.numbered else settings.stage_minutes
