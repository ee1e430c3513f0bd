"""One step of exploring or searching: taken at once, or proposed to the GM and then allowed or refused."""

from dataclasses import replace
from operator import attrgetter
from random import Random

from rules.basics.characters import Caller, Character
from rules.basics.names import fold
from rules.basics.refusal import Refusal, Why
from rules.country.bearings import come_out
from rules.dungeon.explore.offers import maps_to_hand, nearest_way_out, way_in
from rules.dungeon.explore.opening import explore, go_in, moves_the_party
from rules.dungeon.site.walking import at_a_lock, disoriented, propose, walk_rooms, walk_to_the_way_out
from rules.dungeon.travel.departure import likeliest_reader, require_free, set_out
from rules.dungeon.travel.journey import go_on_past_the_lock
from rules.events.public import Halted, Searched, Unlocked, WayFound
from rules.events.secret import SearchRolled
from rules.game import Game
from rules.inside.heading import with_heading
from rules.inside.rooms import Path, is_in_sight, is_shut, path_to, unlock, with_ways_numbered
from rules.play.encounters import spend
from rules.play.ending import abandon_journey
from rules.play.who_acts import require_leading
from rules.state.atlas import Map
from rules.state.position import Position, Proposal, Spot, Step
from rules.state.site_plan import Link
from rules.state.site_progress import OpenWay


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
    if here is None or position.unsure or party.journey or not game.progress(here.site).opened:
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
        unbegun = game.party.watch and not game.party.watch.spent
        return (game.with_party(watch=None) if unbegun else game).tell(Halted("refused", 0))
    if proposal.step.kind == "draw":
        game = with_heading(game, None)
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
    if step.kind == "draw":  # The cards take it from here.
        return game
    if here.room not in game.plan(here.site).graph:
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
    progress = game.progress(here.site)
    # Where only rooms that it has not seen join two that it has, the party gets as far as the first of them.
    path = path[: next((n for n, room in enumerate(path[1:], 2) if not progress.has_visited(room)), None)]
    unexplored = step.kind != "back" and not progress.has_walked(*path[-2:])
    game = walk_rooms(game, here, path, step, rng, locks_hold=caller.locks_hold)
    position = game.party.position
    if unexplored and position.knows_the_truth and not game.party.proposal:
        return game.with_party(position=replace(position, back=path[-2]))
    return game


def _path(game: Game, here: Spot, step: Step) -> Path:
    plan, back = game.plan(here.site), game.party.position.back
    if step.kind == "room":
        visited = filter(game.progress(here.site).has_visited, plan.rooms_in(here.area))
        return path_to(game, here, [room for room in visited if fold(plan.public_name(room)) == fold(step.name)])
    if step.kind == "back":
        return (here.room, back) if back and is_in_sight(game, here.site, (here.room, back)) else ()
    way = _way(game, here, step)
    if way is None or not is_in_sight(game, here.site, (way.room, way.to)):
        return ()
    return (*path_to(game, here, [way.room]), way.to)


def _way(game: Game, here: Spot, step: Step) -> OpenWay | None:
    ways = game.progress(here.site).ways if step.kind == "way" else ()
    way = next((way for way in ways if way.number == step.way), None)
    return way if way and game.plan(here.site).area_of(way.room) == here.area else None


def _follow_link(game: Game, caller: Caller, rng: Random, here: Spot, step: Step) -> Game:
    """The GM's own button, which may be for a secret link. A known line between areas is a stage even so."""
    plan, progress, link = game.plan(here.site), game.progress(here.site), (here.room, step.name)
    if plan.graph.line(*link) is None:
        return _gone(game, here)
    if progress.has_walked(*link) and plan.area_of(step.name) != here.area:
        return _travel(game, caller, rng, here, Step("area", name=plan.area_of(step.name)))
    if plan.is_secret(*link):
        game = with_ways_numbered(game.with_progress(here.site, found=(*progress.found, link)), here.site)
    return _walk(game, caller, rng, here, step, link)


def _travel(game: Game, caller: Caller, rng: Random, here: Spot, step: Step) -> Game:
    for held_map, graph in maps_to_hand(game, here):
        if graph.line(here.area, step.name):
            return set_out(
                game, caller, rng, held_map, _reader(game, caller, held_map, step), (graph.box(step.name).name,)
            )
    return _gone(game, here)


def _make_for_the_way_out(game: Game, caller: Caller, rng: Random, here: Spot, step: Step) -> Game:
    if game.plan(here.site).graph.box(here.room).way_out:
        if not game.party.position.knows_the_truth:
            return disoriented(game, game.party.settings.turn_minutes, rng)
        return come_out(game, here.site, Position(left_by=here))
    nearest = nearest_way_out(maps_to_hand(game, here), here)
    if nearest is None:
        return _gone(game, here)
    held_map, area = nearest
    if fold(area) == fold(here.area):
        return walk_to_the_way_out(game, here, rng, locks_hold=caller.locks_hold)
    return set_out(game, caller, rng, held_map, _reader(game, caller, held_map, step), (area,), to_way_out=True)


def _reader(game: Game, caller: Caller, held_map: Map, step: Step) -> Character | None:
    """Whoever proposed the step must be able to press on with it."""
    return likeliest_reader(game, caller if step.by is None else replace(caller, member=step.by, is_gm=False), held_map)


def _gone(game: Game, here: Spot) -> Game:
    game = game.with_party(position=replace(game.party.position, back=None))
    return with_ways_numbered(game, here.site).tell(Halted("gone", 0))


def search(game: Game, here: Spot, rng: Random) -> Game:
    """Finding nothing reads the same whether or not anything is there."""
    plan, settings, position = game.plan(here.site), game.party.settings, game.party.position
    hidden = [to for to in plan.graph.neighbours(here.room) if plan.is_secret(here.room, to)]
    dice = tuple((to, rng.randint(1, 6)) for to in hidden) if position.knows_the_truth else ()
    found = [(here.room, to) for to, die in dice if die <= settings.search_chance]
    game = game.note(SearchRolled(here.room if position.knows_the_truth else None, dice, settings.search_chance))
    game = game.with_party(position=replace(position, back=None)).tell(Searched(settings.turn_minutes, bool(found)))
    return spend(_reveal(game, here.site, found), settings.turn_minutes, rng)


def grant(game: Game, room: str, to: str) -> Game:
    """The GM rules that a search of `room` finds its link after all."""
    known = game.party.position.known
    if (
        known is None
        or not game.plan(known.site).is_secret(room, to)
        or not game.progress(known.site).has_visited(room)
    ):
        raise Refusal(Why.NOTHING_TO_FIND)
    return _reveal(game, known.site, [(room, to)])


def _reveal(game: Game, site: int, links: list[Link]) -> Game:
    game = with_ways_numbered(game.with_progress(site, found=(*game.progress(site).found, *links)), site)
    plan = game.plan(site)
    numbers = {(fold(way.room), fold(way.to)): way.number for way in game.progress(site).ways}
    events = [
        WayFound(numbers.get((fold(room), fold(to)), 0), plan.way(room, to).from_a, plan.public_name(room))
        for room, to in links
    ]
    return game.tell(*sorted(events, key=attrgetter("number")))
