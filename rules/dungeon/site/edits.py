"""The GM saves and removes sites. The party's position, maps and progress follow renames and regrouping."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import get_args

from rules.basics import limits
from rules.basics.names import clean_name, counting_order, fold
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.dungeon.site.splits import follow_splits
from rules.events.public import AreaRenamed
from rules.events.secret import PrepChanged
from rules.game import Game
from rules.inside.memory import map_of
from rules.inside.numbering import learn_of
from rules.inside.rooms import spot_in, with_ways_numbered
from rules.state.atlas import Site
from rules.state.position import Spot, Step
from rules.state.site_plan import UNNUMBERED, Link, SitePlan
from rules.state.site_progress import SiteProgress
from rules.state.tables import TableKind


def save_site(game: Game, name: str, plan: SitePlan, renames: Iterable[tuple[str, str]] = ()) -> Game:
    """`plan` already uses the new names of `renames`; the party's maps and progress follow them."""
    atlas = game.atlas
    site = atlas.site_called(name)
    if site is None:
        require_at_most(len(atlas.sites) + 1, limits.SITES, "sites")
        site = Site(atlas.next_site_id, clean_name(name), by_gm=True)
    plan.require_sound()
    before = game
    game = game.with_atlas(atlas.with_site(replace(site, by_gm=True, was_typed=site.typed))).with_plan(site.id, plan)
    if site in atlas.sites:
        game = carry_over(before, game, site.id, {fold(old): new for old, new in renames})
    game.plan(site.id).require_sound()  # With the party's numbers.
    return game.note(PrepChanged("site", site.name, len(plan.by_area.graph.boxes)))


def mismatched_maps(game: Game, site: Site) -> tuple[str, ...]:
    """Held maps with a box or line that the site lacks."""
    truth = game.plan(site.id).by_area.graph
    return tuple(
        held_map.name
        for held_map in game.atlas.maps_of(site.id)
        if not all(area in truth for area in game.graph(held_map.id).names)
        or not all(truth.line(line.a, line.b) for line in game.graph(held_map.id).lines)
    )


def remove_site(game: Game, name: str | None) -> Game:
    if name is None and game.atlas.sites:
        raise Refusal(Why.NAME_A_SITE, option="name", candidates=tuple(site.name for site in game.atlas.sites))
    site, position = game.atlas.find_site(name or ""), game.party.position
    if position.truly_in(site.id) or position.known_in(site.id):
        raise Refusal(Why.SITE_IN_USE, site=site.name)
    if held_maps := game.atlas.maps_of(site.id):
        raise Refusal(Why.SITE_HAS_MAPS, site=site.name, candidates=tuple(held_map.name for held_map in held_maps))
    for kind in get_args(TableKind):
        game = game.with_table(kind, site.id, None)
    if position.left_by and position.left_by.site == site.id:
        game = game.with_party(position=replace(position, left_by=None))
    atlas = replace(game.atlas, sites=tuple(each for each in game.atlas.sites if each != site))
    return game.with_atlas(atlas).without_site(site.id).note(PrepChanged("site", site.name, None))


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
    game = _with_numbers_in_step(_progress(game, site, room), site, old, room, known)
    progress = game.progress(site)
    area = _area_renames(old, game.plan(site), progress, room)
    renamed = {name: area(name) for name in known}
    for name in before.progress(site).visited:
        if old.group_of(name) and room(name) in (plan := game.plan(site)).graph:
            renamed[old.public_name(name)] = plan.public_name(room(name))
    game = game.tell(*(AreaRenamed(was, now) for was, now in renamed.items() if was != now))
    for held_map in game.atlas.maps_of(site):
        drawn = before.graph(held_map.id)
        game = game.with_graph(held_map.id, drawn.renamed(area.by_folded_name)) if area.by_folded_name else game
        if held_map.maker is not None:
            game = follow_splits(game, held_map, drawn, old, room, area)
    game = game.with_progress(site, map_notes=tuple((area(name), text) for name, text in progress.map_notes))
    game = game.with_gm_notes(site, tuple((room(name), text) for name, text in game.gm_notes(site).notes))
    if scopes := {number: each for number, each in game.scopes.items() if each.site == site and each.areas}:
        listed = _area_renames(before.plan_in_gm_names(site), game.plan_in_gm_names(site), progress, room)
        scopes = {number: replace(each, areas=tuple(map(listed, each.areas))) for number, each in scopes.items()}
        game = game.with_scopes(game.scopes | scopes)
    game = _party(game, site, old, room, area)
    return with_ways_numbered(game, site) if game.told != before.told else game


def with_progress_in_step(game: Game, site: int) -> Game:
    """After an edit that renames nothing."""
    return _progress(game, site, _Renames({}))


def _progress(game: Game, site: int, room: _Renames) -> Game:
    progress, written = game.progress(site), game.plan_as_written(site)
    added, rooms = [], set(map(fold, written.graph.names))
    for beside, name in room.links(progress.added):
        if fold(beside) in rooms and fold(name) not in rooms and not written.has_name(name):
            added.append((beside, name))
            rooms.add(fold(name))
    plan = written.in_play((), tuple(added))
    places = set(map(fold, plan.places))
    # A room whose name has passed to another is gone, and a way to it must not lead to that other.
    usurped = set(map(fold, room.by_folded_name.values())) - room.by_folded_name.keys()
    return game.with_progress(
        site,
        added=tuple(added),
        numbers=tuple(
            (room(name), number)
            for name, number in progress.numbers
            if fold(room(name)) in places and fold(name) not in usurped
        ),
        visited=tuple(
            dict.fromkeys(plan.graph.box(room(name)).name for name in progress.visited if room(name) in plan.graph)
        ),
        walked=tuple((a, b) for a, b in room.links(progress.walked) if a in plan.graph and b in plan.graph),
        found=tuple(link for link in room.links(progress.found) if plan.is_secret(*link)),
        unlocked=tuple(link for link in room.links(progress.unlocked) if plan.way(*link).locked),
        ways=tuple(
            replace(way, room=room(way.room), to="" if fold(way.to) in usurped else room(way.to))
            for way in progress.ways
            if room(way.room) in plan.graph and fold(way.room) not in usurped
        ),
    )


def _known_areas(game: Game, site: int) -> list[str]:
    """The players hear of a rename only if they knew the old name."""
    plan, here = game.plan(site), game.party.position.known_in(site)
    names = [name for held_map in game.atlas.maps_of(site) for name in game.graph(held_map.id).names]
    names += [*map(plan.area_of, game.progress(site).visited), *filter(None, [here])]
    return sorted({fold(name): name for name in names}.values(), key=counting_order)


def _with_numbers_in_step(game: Game, site: int, old: SitePlan, room: _Renames, known: list[str]) -> Game:
    """Whatever now stands for a place that the players know needs its number."""
    plan, progress, position = game.plan(site), game.progress(site), game.party.position
    if not plan.numbered:
        return game
    spots = (spot for spot in (position.known, position.left_by) if spot and spot.site == site)
    seen = [name for name in (*progress.visited, *(room(spot.room) for spot in spots)) if name in plan.graph]
    heirs = _heirs(old, plan, progress, room)
    boxed = (*filter(None, (heirs.get(fold(name)) for name in known)), *seen, *chain(*progress.walked))
    return learn_of(game, site, (*seen, *map(plan.box_of, boxed))).with_party(position=position)


def _heirs(old: SitePlan, plan: SitePlan, progress: SiteProgress, room: _Renames) -> dict[str, str]:
    """For each old area, by its folded name, the room that its box goes with.

    That is one which keeps the name, else its first visited, else its first in plain sight. A room that the edit has
    put behind a secret link is never the one, or the players would read its name.
    """
    in_sight = plan.in_plain_sight().in_reach(plan.first_room)
    was_in_sight = {fold(room(name)) for name in old.in_plain_sight().distances(old.first_room)}
    heirs = {}
    for area in old.by_area.graph.names:
        rooms = [plan.graph.box(room(name)).name for name in old.rooms_in(area) if room(name) in plan.graph]
        was_hidden = was_in_sight.isdisjoint(map(fold, rooms))  # Yet they know of it, so the GM has told them.
        ranked = [
            *(name for name in rooms if fold(plan.area_of(name)) == fold(area) and not area.startswith(UNNUMBERED)),
            *filter(progress.has_visited, rooms),
            *(name for name in rooms if fold(name) in in_sight),
            *(name for name in rooms if was_hidden and (plan.group_of(name) or len(old.rooms_in(area)) == 1)),
        ]
        if ranked:
            heirs[fold(area)] = ranked[0]
    return heirs


def _area_renames(old: SitePlan, plan: SitePlan, progress: SiteProgress, room: _Renames) -> _Renames:
    boxes = old.by_area.graph
    of_false_boxes = {
        key: name for key, name in room.by_folded_name.items() if key not in old.graph and key not in boxes
    }
    heirs = {area: plan.area_of(heir) for area, heir in _heirs(old, plan, progress, room).items()}
    return _Renames(of_false_boxes | {area: name for area, name in heirs.items() if name != boxes.box(area).name})


def _party(game: Game, site: int, old: SitePlan, room: _Renames, area: _Renames) -> Game:
    position, journey, proposal = game.party.position, game.party.journey, game.party.proposal
    rooms = game.plan(site).graph

    def moved(spot: Spot | None) -> Spot | None:
        if spot is None or spot.site != site:
            return spot
        if room(spot.room) in rooms:
            return spot_in(game, site, room(spot.room))
        if spot.room in old.graph and area(spot.area) in rooms:  # Its area has become a single room.
            return spot_in(game, site, area(spot.area))
        if spot.room in old.graph and spot is not position.left_by:
            raise Refusal(Why.AREA_IN_USE, area=room(spot.room))
        return Spot(site, area(spot.area), "")

    if position.previous and position.truly_in(site):
        position = replace(position, previous=area(position.previous))
    if journey and map_of(game, journey).site == site:
        journey = replace(journey, goals=tuple(map(area, journey.goals)))
    if position.known_in(site):
        position = replace(position, back=room(position.back) if position.back else None)
        if heading := position.heading:
            path = tuple((area(name), minutes) for name, minutes in heading.path)
            position = replace(position, heading=replace(heading, goal=area(heading.goal), path=path))
        if proposal:
            step = proposal.step
            step = replace(step, name=room(step.name) if step.kind == "link" else area(step.name))
            if step.kind in {"room", "area"}:
                step = _same_goal(game, site, old, room, proposal.step) or step
            lock = room.links([proposal.lock])[0] if proposal.lock else None
            proposal = replace(proposal, step=step, lock=lock)
    position = replace(
        position, true=moved(position.true), known=moved(position.known), left_by=moved(position.left_by)
    )
    return game.with_party(position=position, journey=journey, proposal=proposal)


def _same_goal(game: Game, site: int, old: SitePlan, room: _Renames, step: Step) -> Step | None:
    """A walk to a room that is now in another area is a stage, and a stage to one that is now in this is a walk."""
    plan, known = game.plan(site), game.party.position.known
    meant = [
        name for name in old.graph.names if step.name == (old.public_name if step.kind == "room" else old.area_of)(name)
    ]
    goal = next(filter(game.progress(site).has_visited, map(room, meant)), None)
    if goal is None or known is None or room(known.room) not in plan.graph:
        return None
    if plan.area_of(goal) == plan.area_of(room(known.room)):
        return replace(step, kind="room", name=plan.public_name(goal))
    return replace(step, kind="area", name=plan.area_of(goal)) if step.kind == "room" else None
