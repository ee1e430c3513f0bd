"""One stage of a journey: what comes of a map roll, and where a party that gets lost ends up."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from rules.basics import limits
from rules.basics.map_graph import MapGraph
from rules.basics.names import fold, numbered_name
from rules.dungeon.site.walking import at_a_lock, propose, walking_time
from rules.dungeon.travel.routes import believed_route, false_line_on, true_leg
from rules.events.public import Arrived, NoSuchWay, NotArrived
from rules.events.secret import StageRolled, Stuck
from rules.game import Game
from rules.inside.arrival import come_to, gm_text, lose_bearings, note_the_rooms, stray_to, take_in_the_room
from rules.inside.memory import graph_of, map_of, strike_out
from rules.inside.rooms import Path, locks_on, path_to, shut_links, spot_in, unlock
from rules.play.encounters import meet_wanderers, roll_wandering, spend
from rules.play.timekeeping import advance
from rules.state.map_roll import Cell, MapRoll, Outcome
from rules.state.position import Journey, Spot, Step
from rules.state.site_plan import Link, SitePlan

# The players may come to hear an added area's name, so it must pass for one of the GM's own.
_SPARE_NAMES = ("side passage", "bare chamber", "low gallery", "dead end", "narrow vault", "rubble hall")


@dataclass(frozen=True)
class Stage:
    """A roll, or the cell of the table that the GM has `chosen` instead, and where its other dice come from."""

    roll: MapRoll
    chosen: Cell | None
    straying: Random
    wandering: Random
    encounter: Random

    @classmethod
    def rolled(cls, roll: MapRoll, chosen: Cell | None, rng: Random) -> "Stage":
        return cls(roll, chosen, rng, rng, rng)

    @classmethod
    def fixed(cls, roll: MapRoll, chosen: Cell | None, seed: int) -> "Stage":
        """With each kind of dice apart, so that they fall the same whichever result the GM chooses."""
        return cls(roll, chosen, Random(seed + 1), Random(seed), Random(seed + 2))

    @property
    def cell(self) -> Cell:
        return self.chosen or self.roll.cell


def walk(game: Game, journey: Journey, stage: Stage, ahead: int, *, locks_hold: bool) -> Game:
    """`ahead` is the number of stages left, this one included."""
    position, held_map, cell = game.party.position, map_of(game, journey), stage.cell
    leg = true_leg(game, journey) or ()
    toward, minutes = _as_the_players_see_it(game, journey)
    note = StageRolled(stage.roll, cell, stage.chosen is not None, None, "", False, None, (), ahead)
    before, here = game, position.true

    if cell.outcome != "arrive" or here is None or here.site != held_map.site:
        game, stuck = _go_astray(game, journey, cell, (toward, *leg[1:2]), stage.straying)
        game, note = game.tell(NotArrived(toward, minutes, maybe_there=position.unsure)), replace(note, stuck=stuck)
    elif false_line_on(game, held_map.site, leg[:2]):
        game = come_to(strike_out(game, held_map.site, [held_map], *leg[:2]), here).tell(
            NoSuchWay(leg[0], leg[1], minutes)
        )
        game, note = take_in_the_room(game), replace(note, false_line_to=leg[1])
    else:
        path = path_to(game, here, game.plan(held_map.site).rooms_in(leg[1])) if len(leg) > 1 else ()
        locks = locks_on(game, held_map.site, path)
        if locks and locks_hold:
            return _stop_at(game, held_map.site, locks[0], stage, note)
        minutes = math.ceil(minutes * cell.time)
        spot = spot_in(game, held_map.site, path[-1]) if path else _way_back(game, here, off_the_map=not leg)
        game = _arrive(note_the_rooms(unlock(game, held_map.site, locks), spot.site, path[1:-1]), journey, spot, path)
        spot = spot_in(game, spot.site, spot.room)
        recognised = position.unsure or fold(spot.area) != fold(toward)
        game = take_in_the_room(game.tell(Arrived(spot.area, minutes, recognised)))

    game, wandering = (game, ()) if cell.skips_wandering else roll_wandering(game, minutes, stage.wandering)
    game = game.note(_located(replace(note, wandering=wandering), before, game))
    return meet_wanderers(advance(game, minutes), wandering, stage.encounter)


def _arrive(game: Game, journey: Journey, spot: Spot, path: Path) -> Game:
    """The stage visits no room but its last. What is remembered and drawn follows from the last known room."""
    position = game.party.position
    if position.known is None or position.unsure:
        return come_to(game, spot, walked=bool(path))
    drawn = graph_of(game, journey.map).line(position.known.area, spot.area)
    believed = path_to(game, position.known, game.plan(spot.site).rooms_in(spot.area)) if drawn else ()
    link = (believed[-2], believed[-1]) if believed[-1:] == (spot.room,) and len(believed) > 1 else None
    return come_to(game, spot, walked=bool(path), link=link, drawn=drawn)


def _stop_at(game: Game, site: int, lock: Link, stage: Stage, note: StageRolled) -> Game:
    """The party walks up to the lock. The roll is kept, and the stage's time passes only if the GM lets it through."""
    position = game.party.position
    believed = path_to(game, position.known, [lock[0]]) if position.known and not position.unsure else ()
    minutes = walking_time(game, site, believed) if believed else _stage_minutes(game)
    stopped = spend(take_in_the_room(come_to(game, spot_in(game, site, lock[0])), minutes), minutes, stage.wandering)
    proposal = replace(at_a_lock(game, site, Step("area"), lock), roll=stage.roll, cell=stage.chosen)
    return propose(stopped.note(_located(replace(note, stuck="locked"), game, stopped)), proposal)


def _located(note: StageRolled, before: Game, after: Game) -> StageRolled:
    spot = after.party.position.true
    if spot is None:
        return note
    return replace(
        note,
        really_in=spot.in_full,
        area_note="" if spot == before.party.position.true else gm_text(after, spot),
        area_invented=spot.room not in before.plan(spot.site).graph,
    )


def _go_astray(
    game: Game, journey: Journey, cell: Cell, sought: tuple[str, ...], rng: Random
) -> tuple[Game, Stuck | None]:
    """Also says why, if the party stays put on a result that would have moved it."""
    position, game = game.party.position, lose_bearings(game)
    if cell.outcome == "stuck":
        return game, None
    if cell.outcome == "arrive":
        return game, "elsewhere"
    if position.truly_in(map_of(game, journey).site):
        game = get_lost(game, cell.outcome, graph_of(game, journey.map), (*sought, *journey.goals), rng)
    else:
        game = get_lost(game, cell.outcome, MapGraph(), (), rng)
    return game, "nowhere" if game.party.position.true == position.true else None


def _way_back(game: Game, here: Spot, *, off_the_map: bool) -> Spot:
    """With no route, to the last known room, if that is real. Otherwise they only see where they are."""
    known = game.party.position.known
    return known if off_the_map and known and known.room in game.plan(here.site).graph else here


def _as_the_players_see_it(game: Game, journey: Journey) -> tuple[str, int]:
    """The area that they look for, and the normal time. Neither may depend on where they really are."""
    leg = believed_route(game, replace(journey, goals=journey.goals[:1])) or ()
    stage_minutes = _stage_minutes(game)
    if game.party.position.unsure or len(leg) < 2:
        return journey.goals[0], stage_minutes
    line = graph_of(game, journey.map).line(*leg[:2])
    return leg[1], line.minutes if line and line.minutes else stage_minutes


def _stage_minutes(game: Game) -> int:
    """Out of a numbered room that is in no area, a stage is only a doorway."""
    known, settings = game.party.position.known, game.party.settings
    if known and "rooms" in (plan := game.plan(known.site)).numbered and not plan.group_of(known.room):
        return settings.turn_minutes
    return settings.stage_minutes


def get_lost(game: Game, how: Outcome, graph: MapGraph, ahead: Iterable[str], rng: Random) -> Game:
    """`graph` is the map in use, and `ahead` the areas that the party was making for: it never strays into one."""
    position = game.party.position
    if position.true is None:
        return game
    site, plan = position.true.site, game.plan(position.true.site)
    landings = _landings(game, position.true, ahead)

    room: str | None = None
    if how == "new":
        room = next((room for room in landings.values() if plan.area_of(room) not in graph), None)
        if room is None and len(plan.graph.boxes) < limits.AREAS:
            room = _spare_name(plan, graph)
            game = game.with_progress(site, added=(*game.progress(site).added, (position.true.room, room)))
    elif how == "random":
        mapped = [room for area, room in sorted(landings.items()) if area in graph]
        room = rng.choice(mapped) if mapped else None
    room = room or landings.get(fold(position.previous or ""))
    return stray_to(game, spot_in(game, site, room) if room else position.true)


def _landings(game: Game, start: Spot, ahead: Iterable[str]) -> dict[str, str]:
    """Each other area's nearest room that is no way out and behind no lock, by folded name, nearest first."""
    plan = game.plan(start.site)
    away = plan.graph.without_lines(shut_links(game, start.site)).distances(start.room)
    barred = set(map(fold, (start.area, *ahead)))
    landings: dict[str, str] = {}
    for _, area, room in sorted((links, fold(plan.area_of(room)), room) for room, links in away.items()):
        if area not in barred and not plan.graph.box(room).way_out:
            landings.setdefault(area, room)
    return landings


def _spare_name(plan: SitePlan, shown: MapGraph) -> str:
    unused = [name for name in _SPARE_NAMES if not plan.has_name(name) and name not in shown]
    taken = (*plan.places, *map(plan.public_name, plan.places), *shown.names)
    return unused[0] if unused else numbered_name(_SPARE_NAMES[0], taken)
