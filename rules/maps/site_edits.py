"""After an edit to a site: the party's position, maps and past follow its renames and its regrouping."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from rules.events.public import AreaRenamed
from rules.game import Game
from rules.maps.memory import sheet_of
from rules.maps.numbering import learn_of
from rules.maps.past import Past
from rules.maps.plan import UNNUMBERED, Link, Plan
from rules.maps.position import Spot
from rules.maps.rooms import spot_in
from rules.names import counting_order, fold
from rules.refusal import Refusal, Why


@dataclass(frozen=True)
class _Renames:
    by_folded_name: Mapping[str, str]

    def __call__(self, name: str) -> str:
        return self.by_folded_name.get(fold(name), name)

    def links(self, links: Iterable[Link]) -> list[Link]:
        return [(self(a), self(b)) for a, b in links]


def carry_over(before: Game, game: Game, site: int, renames: Mapping[str, str]) -> Game:
    """`game` has the new plan already. `renames` takes a folded true name to the new one."""
    old, room = before.plan(site), _Renames(renames)
    known = _known_areas(before, site)
    game = _with_numbers_in_step(_past(game, site, room), site, old, room, known)
    past = game.past(site)
    area = _area_renames(old, game.plan(site), past, room)
    game = game.tell(*(AreaRenamed(name, area(name)) for name in known if area(name) != name))
    for sheet in game.atlas.maps_of(site) if area.by_folded_name else ():
        game = game.with_sketch(sheet.id, game.sketch(sheet.id).renamed(area.by_folded_name))
    game = game.with_past(site, map_notes=tuple((area(name), text) for name, text in past.map_notes))
    game = game.with_gm_notes(site, tuple((room(name), text) for name, text in game.gm_notes(site).notes))
    if scopes := {number: each for number, each in game.scopes.items() if each.site == site and each.areas}:
        listed = _area_renames(before.plan_in_gm_names(site), game.plan_in_gm_names(site), past, room)
        scopes = {number: replace(each, areas=tuple(map(listed, each.areas))) for number, each in scopes.items()}
        game = game.with_scopes(game.scopes | scopes)
    return _party(game, site, old, room, area)


def with_past_in_step(game: Game, site: int) -> Game:
    """After an edit that renames nothing."""
    return _past(game, site, _Renames({}))


def _past(game: Game, site: int, room: _Renames) -> Game:
    past, written = game.past(site), game.plan_as_written(site)
    added, rooms = [], set(map(fold, written.sketch.names))
    for beside, name in room.links(past.added):
        if fold(beside) in rooms and fold(name) not in rooms and not written.has_name(name):
            added.append((beside, name))
            rooms.add(fold(name))
    plan = written.in_play((), tuple(added))
    places = set(map(fold, plan.places))
    # A room whose name has passed to another is gone, and a way to it must not lead to that other.
    usurped = set(map(fold, room.by_folded_name.values())) - room.by_folded_name.keys()
    return game.with_past(
        site,
        added=tuple(added),
        numbers=tuple(
            (room(name), number)
            for name, number in past.numbers
            if fold(room(name)) in places and fold(name) not in usurped
        ),
        visited=tuple(
            dict.fromkeys(plan.sketch.box(room(name)).name for name in past.visited if room(name) in plan.sketch)
        ),
        walked=tuple((a, b) for a, b in room.links(past.walked) if a in plan.sketch and b in plan.sketch),
        found=tuple(link for link in room.links(past.found) if plan.is_secret(*link)),
        unlocked=tuple(link for link in room.links(past.unlocked) if plan.way(*link).locked),
        ways=tuple(
            replace(way, room=room(way.room), to="" if fold(way.to) in usurped else room(way.to))
            for way in past.ways
            if room(way.room) in plan.sketch and fold(way.room) not in usurped
        ),
    )


def _known_areas(game: Game, site: int) -> list[str]:
    """The players hear of a rename only if they knew the old name."""
    plan, here = game.plan(site), game.party.position.known_in(site)
    names = [name for sheet in game.atlas.maps_of(site) for name in game.sketch(sheet.id).names]
    names += [*map(plan.area_of, game.past(site).visited), *filter(None, [here])]
    return sorted({fold(name): name for name in names}.values(), key=counting_order)


def _with_numbers_in_step(game: Game, site: int, old: Plan, room: _Renames, known: list[str]) -> Game:
    """Whatever now stands for a place that the players know needs its number."""
    plan, past, position = game.plan(site), game.past(site), game.party.position
    if not plan.numbered:
        return game
    spots = (spot for spot in (position.known, position.left_by) if spot and spot.site == site)
    seen = [name for name in (*past.visited, *(room(spot.room) for spot in spots)) if name in plan.sketch]
    heirs = _heirs(old, plan, past, room)
    boxed = (*filter(None, (heirs.get(fold(name)) for name in known)), *seen, *chain(*past.walked))
    return learn_of(game, site, (*seen, *map(plan.box_of, boxed))).with_party(position=position)


def _heirs(old: Plan, plan: Plan, past: Past, room: _Renames) -> dict[str, str]:
    """For each old area, by its folded name, the room that its box goes with.

    That is one which keeps the name, else its first visited, else its first in plain sight. A room that the edit has
    parted from the rest by a secret link is never the one, or the players would read its name.
    """
    in_sight = plan.in_plain_sight().in_reach(plan.first_room)
    heirs = {}
    for area in old.by_area.sketch.names:
        rooms = [plan.sketch.box(room(name)).name for name in old.rooms_in(area) if room(name) in plan.sketch]
        ranked = [
            *(name for name in rooms if fold(plan.area_of(name)) == fold(area) and not area.startswith(UNNUMBERED)),
            *filter(past.has_visited, rooms),
            *(name for name in rooms if fold(name) in in_sight),
            *(name for name in rooms if plan.group_of(name) or len(old.rooms_in(area)) == 1),
        ]
        if ranked:
            heirs[fold(area)] = ranked[0]
    return heirs


def _area_renames(old: Plan, plan: Plan, past: Past, room: _Renames) -> _Renames:
    boxes = old.by_area.sketch
    of_false_boxes = {
        key: name for key, name in room.by_folded_name.items() if key not in old.sketch and key not in boxes
    }
    heirs = {area: plan.area_of(heir) for area, heir in _heirs(old, plan, past, room).items()}
    return _Renames(of_false_boxes | {area: name for area, name in heirs.items() if name != boxes.box(area).name})


def _party(game: Game, site: int, old: Plan, room: _Renames, area: _Renames) -> Game:
    position, journey, proposal = game.party.position, game.party.journey, game.party.proposal
    rooms = game.plan(site).sketch

    def moved(spot: Spot | None) -> Spot | None:
        if spot is None or spot.site != site:
            return spot
        if room(spot.room) in rooms:
            return spot_in(game, site, room(spot.room))
        if spot.room in old.sketch and area(spot.area) in rooms:  # Its area has become a single room.
            return spot_in(game, site, area(spot.area))
        if spot.room in old.sketch and spot is not position.left_by:
            raise Refusal(Why.AREA_IN_USE, area=room(spot.room))
        return Spot(site, area(spot.area), "")

    if position.previous and position.truly_in(site):
        position = replace(position, previous=area(position.previous))
    if journey and sheet_of(game, journey).site == site:
        journey = replace(journey, goals=tuple(map(area, journey.goals)))
    if position.known_in(site):
        position = replace(position, back=room(position.back) if position.back else None)
        if proposal:
            step = proposal.step
            name = room(step.name) if step.kind == "link" else area(step.name)
            lock = room.links([proposal.lock])[0] if proposal.lock else None
            proposal = replace(proposal, step=replace(step, name=name), lock=lock)
    position = replace(
        position, true=moved(position.true), known=moved(position.known), left_by=moved(position.left_by)
    )
    return game.with_party(position=position, journey=journey, proposal=proposal)
