"""One step of exploring: taken at once, or proposed to the GM and then allowed or refused."""

from dataclasses import replace
from random import Random

from rules.characters import Caller, Character
from rules.country.setting_off import come_out
from rules.events.public import Halted, Unlocked
from rules.exploring.offers import maps_to_hand, nearest_way_out, way_in
from rules.exploring.opening import explore, go_in, moves_the_party
from rules.exploring.search import search
from rules.game import Game
from rules.halting import abandon_journey
from rules.maps.atlas import Map
from rules.maps.departure import likeliest_reader, require_free, set_out
from rules.maps.journey import go_on_past_the_lock
from rules.maps.past import OpenWay
from rules.maps.position import Position, Proposal, Spot, Step
from rules.maps.rooms import Path, is_shut, path_to, unlock
from rules.maps.walking import at_a_lock, disoriented, propose, walk_rooms, walk_to_the_way_out
from rules.maps.wandering import spend
from rules.maps.ways import is_in_sight, with_ways_numbered
from rules.names import fold
from rules.reach.orienteer import require_leading
from rules.refusal import Refusal, Why


def take(game: Game, caller: Caller, rng: Random, step: Step) -> Game:
    here = _starting_point(game, caller, step)
    if moves_the_party(game, caller):
        return _do(game, caller, rng, here, step)
    step, way = replace(step, by=caller.member), _way(game, here, step)
    if way and way.room == here.room and is_shut(game, here.site, (way.room, way.to)):
        return propose(game, at_a_lock(game, here.site, step, (way.room, way.to)))
    return propose(game, Proposal(step, way.label if way else step.name))


def _starting_point(game: Game, caller: Caller, step: Step) -> Spot:
    party, position = game.party, game.party.position
    if step.kind == "enter" and party.watch and not party.watch.hand:
        party.require_not_waiting()
        require_leading(party, caller, party.watch.leader)
    else:
        require_free(game, caller)
    here = way_in(game) if step.kind == "enter" else position.known
    if here and step.kind in {"enter", "open"}:
        return here
    if here is None or position.unsure or party.journey or not game.past(here.site).opened:
        raise Refusal(Why.NOT_EXPLORING)
    if step.kind == "link" and not (caller.is_gm and position.knows_the_truth):
        raise Refusal(Why.NOT_WHERE_THEY_THINK)
    return here


def allow(game: Game, caller: Caller, rng: Random) -> Game:
    game, proposal = _settle(game, caller)
    here = game.party.position.known or way_in(game)
    if here is None:
        return game.tell(Halted("gone", 0))
    if proposal.lock and not (proposal.roll or game.party.position.knows_the_truth):
        return disoriented(game, game.party.settings.turn_minutes, rng)
    if proposal.lock and game.party.position.knows_the_truth and is_shut(game, here.site, proposal.lock):
        game = unlock(game, here.site, [proposal.lock]).tell(Unlocked(proposal.label))
    if proposal.roll:
        return go_on_past_the_lock(game, caller, rng, proposal.roll, proposal.cell)
    return _do(game, caller, rng, here, proposal.step)


def refuse(game: Game, caller: Caller, rng: Random) -> Game:
    """Trying a lock in vain takes a turn."""
    game, proposal = _settle(game, caller)
    if proposal.lock is None:
        return game.tell(Halted("refused", 0))
    turn = game.party.settings.turn_minutes
    return abandon_journey(spend(game.tell(Halted("locked", turn)), turn, rng))


def _settle(game: Game, caller: Caller) -> tuple[Game, Proposal]:
    if not caller.has_final_say:
        raise Refusal(Why.WAITING_FOR_GM)
    if game.party.proposal is None:
        raise Refusal(Why.NOTHING_WAITS)
    return game.with_party(proposal=None), game.party.proposal


def _do(game: Game, caller: Caller, rng: Random, here: Spot, step: Step) -> Game:
    """The site may have been edited since the step was offered, so it is checked again."""
    if step.kind == "open":
        return explore(game, caller)
    if here.room not in game.plan(here.site).sketch:
        return game.tell(Halted("gone", 0))
    match step.kind:
        case "search":
            return search(game, here, rng)
        case "enter":
            return go_in(game, here)
        case "out":
            return _make_for_the_way_out(game, caller, rng, here, step)
        case "area":
            return _travel(game, caller, rng, here, step)
        case "link":
            return _follow_link(game, caller, rng, here, step)
        case _:
            return _walk(game, caller, rng, here, step, _path(game, here, step))


def _walk(game: Game, caller: Caller, rng: Random, here: Spot, step: Step, path: Path) -> Game:
    if len(path) < 2:
        return _gone(game, here)
    past = game.past(here.site)
    # Where only rooms that it has not seen join two that it has, the party gets as far as the first of them.
    path = path[: next((n for n, room in enumerate(path[1:], 2) if not past.has_visited(room)), None)]
    unexplored = step.kind != "back" and not past.has_walked(*path[-2:])
    game = walk_rooms(game, here, path, step, rng, locks_hold=caller.party_has_gm)
    position = game.party.position
    if unexplored and position.knows_the_truth and not game.party.proposal:
        return game.with_party(position=replace(position, back=path[-2]))
    return game


def _path(game: Game, here: Spot, step: Step) -> Path:
    plan, back = game.plan(here.site), game.party.position.back
    if step.kind == "room":
        visited = filter(game.past(here.site).has_visited, plan.rooms_in(here.area))
        return path_to(game, here, [room for room in visited if fold(plan.public_name(room)) == fold(step.name)])
    if step.kind == "back":
        return (here.room, back) if back and is_in_sight(game, here.site, (here.room, back)) else ()
    way = _way(game, here, step)
    if way is None or not is_in_sight(game, here.site, (way.room, way.to)):
        return ()
    return (*path_to(game, here, [way.room]), way.to)


def _way(game: Game, here: Spot, step: Step) -> OpenWay | None:
    ways = game.past(here.site).ways if step.kind == "way" else ()
    way = next((way for way in ways if way.number == step.way), None)
    return way if way and game.plan(here.site).area_of(way.room) == here.area else None


def _follow_link(game: Game, caller: Caller, rng: Random, here: Spot, step: Step) -> Game:
    """The GM's own button, which may be for a secret link. A known line between areas is a stage even so."""
    plan, past, link = game.plan(here.site), game.past(here.site), (here.room, step.name)
    if plan.sketch.line(*link) is None:
        return _gone(game, here)
    if past.has_walked(*link) and plan.area_of(step.name) != here.area:
        return _travel(game, caller, rng, here, Step("area", name=plan.area_of(step.name)))
    if plan.is_secret(*link):
        game = with_ways_numbered(game.with_past(here.site, found=(*past.found, link)), here.site)
    return _walk(game, caller, rng, here, step, link)


def _travel(game: Game, caller: Caller, rng: Random, here: Spot, step: Step) -> Game:
    for sheet, sketch in maps_to_hand(game, here):
        if sketch.line(here.area, step.name):
            return set_out(game, caller, rng, sheet, _reader(game, caller, sheet, step), (sketch.box(step.name).name,))
    return _gone(game, here)


def _make_for_the_way_out(game: Game, caller: Caller, rng: Random, here: Spot, step: Step) -> Game:
    if game.plan(here.site).sketch.box(here.room).way_out:
        if not game.party.position.knows_the_truth:
            return disoriented(game, game.party.settings.turn_minutes, rng)
        return come_out(game, here.site, Position(left_by=here))
    nearest = nearest_way_out(maps_to_hand(game, here), here)
    if nearest is None:
        return _gone(game, here)
    sheet, area = nearest
    if fold(area) == fold(here.area):
        return walk_to_the_way_out(game, here, rng, locks_hold=caller.party_has_gm)
    return set_out(game, caller, rng, sheet, _reader(game, caller, sheet, step), (area,), to_way_out=True)


def _reader(game: Game, caller: Caller, sheet: Map, step: Step) -> Character | None:
    """Whoever proposed the step must be able to press on with it."""
    return likeliest_reader(game, caller if step.by is None else replace(caller, member=step.by, is_gm=False), sheet)


def _gone(game: Game, here: Spot) -> Game:
    game = game.with_party(position=replace(game.party.position, back=None))
    return with_ways_numbered(game, here.site).tell(Halted("gone", 0))
