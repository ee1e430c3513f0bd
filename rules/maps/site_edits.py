"""After an edit to a site: the party's position, maps and past follow its renames and its regrouping."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from rules.events.public import AreaRenamed
from rules.game import Game
from rules.maps.memory import sheet_of
from rules.maps.plan import Link, Plan
from rules.maps.position import Spot
from rules.maps.rooms import spot_in
from rules.names import fold
from rules.refusal import Refusal, Why


@dataclass(frozen=True)
class _Renames:
    by_folded_name: Mapping[str, str]

    def __call__(self, name: str) -> str:
        return self.by_folded_name.get(fold(name), name)

    def links(self, links: Iterable[Link]) -> list[Link]:
        return [(self(a), self(b)) for a, b in links]


def carry_over(game: Game, site: int, old: Plan, renames: Mapping[str, str]) -> Game:
    """`game` has the new plan already. `renames` takes a folded true name to the new one."""
    room = _Renames(renames)
    seen = {fold(old.area_of(name)): old.area_of(name) for name in game.past(site).visited}
    game = _past(game, site, room)
    area = _Renames(_area_renames(game, site, old, room))
    game = _maps(game, site, area, seen)
    game = game.with_past(site, map_notes=tuple((area(name), text) for name, text in game.past(site).map_notes))
    game = game.with_gm_notes(site, tuple((room(name), text) for name, text in game.gm_notes(site).notes))
    scopes = {
        n: replace(each, areas=tuple(map(area, each.areas))) for n, each in game.scopes.items() if each.site == site
    }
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
    # A room whose name has passed to another is gone, and a way to it must not lead to that other.
    usurped = set(map(fold, room.by_folded_name.values())) - room.by_folded_name.keys()
    return game.with_past(
        site,
        added=tuple(added),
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


def _area_renames(game: Game, site: int, old: Plan, room: _Renames) -> dict[str, str]:
    """An area keeps its name if it can, and otherwise goes with its first visited room, or its first."""
    plan, past = game.plan(site), game.past(site)
    renames = {key: name for key, name in room.by_folded_name.items() if key not in old.sketch}  # Of false boxes.
    for area in old.by_area.sketch.names:
        rooms = [room(name) for name in old.rooms_in(area) if room(name) in plan.sketch]
        heirs = [plan.area_of(name) for name in (*filter(past.has_visited, rooms), *rooms)]
        heir = next((name for name in heirs if fold(name) == fold(area)), heirs[0] if heirs else area)
        renames.pop(fold(area), None)
        if heir != area:
            renames[fold(area)] = heir
    return renames


def _maps(game: Game, site: int, area: _Renames, visited: dict[str, str]) -> Game:
    """The players hear of a rename only if they knew the old name."""
    sheets, known = game.atlas.maps_of(site), game.party.position.known_in(site)
    named = {fold(name): name for sheet in sheets for name in game.sketch(sheet.id).names}
    named |= visited
    if known:
        named[fold(known)] = known
    game = game.tell(*(AreaRenamed(name, area(name)) for _, name in sorted(named.items()) if area(name) != name))
    for sheet in sheets if area.by_folded_name else ():
        game = game.with_sketch(sheet.id, game.sketch(sheet.id).renamed(area.by_folded_name))
    return game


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
