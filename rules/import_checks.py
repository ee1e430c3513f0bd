"""Whether a game from outside, such as an imported one, is one that play could have led to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import cast, get_args

from rules.basics import clock, dice, hex_grid, limits
from rules.basics.cards import DECK, DIE_FACES, POOL, WATCH_LENGTH
from rules.basics.hex_grid import cell_of
from rules.basics.map_graph import MapGraph
from rules.basics.names import clean_name, fold
from rules.basics.refusal import Refusal
from rules.basics.settings import DECLARED
from rules.country.paths import COMPASS
from rules.game import Game, KeyPage, key_path, land_path
from rules.inside.memory import map_of
from rules.play.encounters import SHARED_REMEMBERED
from rules.play.timekeeping import LIGHT_MINUTES
from rules.state.country import Land
from rules.state.hex_key import HEX_MILES
from rules.state.map_roll import CELLS, TOTALS
from rules.state.party import Party
from rules.state.position import MEMORY, NOBODY
from rules.state.site_plan import Texts
from rules.state.tables import TableKind
from rules.state.watch import Deck

_Checks = Iterator[tuple[str, bool]]
_ALONE = {"atlas", "shared", "terrain", "scopes", "script"}  # There is one part of each of these kinds.


def first_flaw(game: Game) -> str | None:
    """A key for the part that is unsound, or the name of the setting that is. Each check relies on those before it."""
    try:
        for checks in (
            _party(game.party),
            _watch(game.party),
            _atlas(game),
            _travel(game),
            _prep(game),
            _country(game),
        ):
            for part, sound in checks:
                if not sound:
                    return part
    except Refusal:
        return "name_or_die"
    return None


def _named_well(names: list[str]) -> bool:
    return all(clean_name(name) == name for name in names) and len(set(map(fold, names))) == len(names)


def _party(party: Party) -> _Checks:
    ids = [each.id for each in party.characters]
    yield "clock", 0 <= party.clock <= 2 * limits.CLOCK_DAYS * clock.DAY
    yield (
        "lights",
        len(party.lights) <= 2 and all(0 < each.ends - party.clock < 2**31 for each in party.lights),
    )
    for name, setting in DECLARED.items():
        if setting.within:
            low, high = setting.within
            yield name, low <= getattr(party.settings, name) <= high
    yield "lights", len(party.burnt_out) <= 2 and all(each.ends <= party.clock for each in party.burnt_out)
    yield "lights", all(0 < each.lasts < 2**31 for each in party.lights + party.burnt_out)
    yield "lights", len(party.put_by) <= 2 and all(minutes in LIGHT_MINUTES for _, minutes in party.put_by)
    yield "counters", min(party.watches_since_rest, party.minutes_since_wandering_roll) >= 0
    yield "characters", len(set(ids)) == len(ids) <= limits.CHARACTERS
    yield "characters", max(ids, default=0) <= party.characters_ever
    yield "character_names", _named_well([each.name for each in party.characters])
    yield "last_orienteer", not party.last_leader or (party.last_leader.modifier or 0) in limits.MODIFIERS
    yield "supplies", len(party.supplies) <= limits.SUPPLIES and _named_well([each.name for each in party.supplies])
    for each in party.supplies:
        yield "supplies", each.count in limits.SUPPLY_COUNTS and each.daily in limits.SUPPLY_COUNTS and each.used >= 0
    if adventure := party.adventure:
        yield "prep", len(adventure.carried) + len(adventure.done) <= limits.LINKS
        yield "prep", _short((adventure.goal, *adventure.carried), limits.GM_NOTE_LENGTH)
    if route := party.hex_route:
        yield "route", len(route.hexes) <= limits.ROUTE_HEXES and 0 <= route.miles < 2**31


def _watch(party: Party) -> _Checks:
    if watch := party.watch:
        source = watch.source
        yield (
            "watch",
            0 <= watch.spent < WATCH_LENGTH and 1 <= watch.hand_size < 1000 and not party.journey,
        )
        yield "watch", source.kind == party.settings.randomiser and len(source.selected) <= watch.spent
        if isinstance(source, Deck):
            yield (
                "deck",
                Counter(source.stock + source.hand + source.discards + source.selected) == Counter(DECK),
            )
        else:
            out = source.hand + source.selected
            yield "dice", Counter(die.suit for die in out) <= Counter(POOL)
            yield "dice", all(die.value in DIE_FACES for die in out)


def _drawn_well(graph: MapGraph) -> bool:
    # Play may add a little to a drawing that was saved at its limits.
    return (
        0 < len(graph.boxes) <= 2 * limits.AREAS
        and len(graph.lines) <= 2 * limits.LINKS
        and _named_well(list(graph.names))
        and graph == MapGraph.of(graph.boxes, graph.lines)
        and all(line.minutes is None or 0 < line.minutes <= limits.LINK_MINUTES for line in graph.lines)
    )


def _atlas(game: Game) -> _Checks:
    sites, maps = game.atlas.sites, game.atlas.maps
    yield "sites", game.paths("site/") == sorted(f"site/{site.id}" for site in sites)
    yield "maps", game.paths("map/") == sorted(f"map/{held_map.id}" for held_map in maps)
    yield "sites", len(sites) <= 2 * limits.SITES and _named_well([site.name for site in sites])
    yield "maps", len(maps) <= limits.MAPS and _named_well([held_map.name for held_map in maps])
    for site in sites:
        plan = game.plan_as_written(site.id)
        yield "site", site.id > 0 and _drawn_well(plan.graph)
        yield "site", plan == plan.but()
        plan.require_sound()
        yield "site", _named_well(list(plan.places)) and all(_named_well([name]) for _, name in plan.called)
        yield "site", all(len(label) <= limits.WAY_LABEL for way in plan.ways for label in (way.from_a, way.from_b))
        yield "room_text", _short((plan.about, *(text for _, text in plan.notes + plan.aloud)))
        yield from _progress(game, site.id)
    yield "sites", set(game.paths("past/")) <= {"past/0", *(f"past/{site.id}" for site in sites)}
    yield "notes", _within(game.hex_notes, limits.MAP_NOTES, limits.MAP_NOTE_LENGTH)
    yield "notes", set(game.paths("notes/")) <= {"notes/0", *(f"notes/{site.id}" for site in sites)}
    for site_id in (None, *(site.id for site in sites)):
        yield "notes", _within(game.gm_notes(site_id).notes, limits.GM_NOTES, limits.GM_NOTE_LENGTH)
    for held_map in maps:
        yield "map", any(site.id == held_map.site for site in sites) and _drawn_well(game.graph(held_map.id))
        yield "maker", held_map.maker_intelligence in limits.SCORES


def _short(texts: Iterable[str], longest: int = limits.TEXT_LENGTH) -> bool:
    return all(len(text) <= longest for text in texts)


def _within(notes: Texts, most: int, longest: int) -> bool:
    return len(notes) <= most and all(
        len(place) <= limits.NAME_LENGTH and len(text) <= longest for place, text in notes
    )


def _progress(game: Game, site: int) -> _Checks:
    progress = game.progress(site)
    yield "past", len(progress.added) <= limits.AREAS and _named_well([name for _, name in progress.added])
    yield (
        "past",
        max(map(len, (progress.visited, progress.walked, progress.ways, progress.found, progress.unlocked)))
        <= 8 * limits.LINKS,
    )
    yield "past", len(progress.numbers) <= 6 * limits.AREAS and _named_well([name for _, name in progress.numbers])
    plan = game.plan(site)
    plan.require_sound()
    rooms = (
        *progress.visited,
        *(way.room for way in progress.ways),
        *(room for link in progress.walked for room in link),
    )
    yield "past", all(room in plan.graph for room in rooms) and 0 <= progress.ways_ever < 2**31
    yield (
        "past",
        all(0 < way.number <= progress.ways_ever and len(way.label) <= limits.WAY_LABEL for way in progress.ways),
    )
    yield "notes", _within(progress.map_notes, limits.MAP_NOTES, limits.MAP_NOTE_LENGTH)


def _travel(game: Game) -> _Checks:
    position, journey = game.party.position, game.party.journey
    for known in filter(None, (position.known, position.left_by)):
        yield "position", bool(game.part(f"site/{known.site}")) and _named_well([known.area])
        real = known.room in game.plan(known.site).graph
        yield "position", not real or fold(game.plan(known.site).area_of(known.room)) == fold(known.area)
    if true := position.true:
        yield "position", bool(game.part(f"site/{true.site}")) and true.room in game.plan(true.site).graph
        yield "position", fold(game.plan(true.site).area_of(true.room)) == fold(true.area)
    if heading := position.heading:
        areas = [name for name, _ in heading.path] + [heading.goal] * bool(heading.goal)
        yield "position", position.known is not None and len(areas) <= 4 * limits.AREAS * limits.MAPS
        yield "position", all(_named_well([name]) for name in areas) and 0 <= heading.made < 2**31
        yield "position", all(0 < (minutes or 1) <= limits.LINK_MINUTES for _, minutes in heading.path)
    if proposal := game.party.proposal:
        yield "proposal", proposal.step.kind != "draw" or bool(proposal.lock or game.party.watch)
        yield "proposal", not proposal.roll or (journey is not None and proposal.roll.total in TOTALS)
        yield "proposal", proposal.cell in (None, *CELLS)
    if journey:
        yield "journey", journey.map == MEMORY or bool(game.part(f"map/{journey.map}"))
        yield "journey", journey.reader == NOBODY or bool(game.party.character(journey.reader))
        yield "journey", 0 < len(journey.goals) <= limits.JOURNEY_STAGES
        yield "journey", position.known_in(map_of(game, journey).site) is not None
        yield "waiting_stage", not journey.held or journey.held.roll.total in TOTALS


def _prep(game: Game) -> _Checks:
    tables = {
        f"table/{kind}/{site}": game.table(kind, site)
        for kind in get_args(TableKind)
        for site in (0, *(site.id for site in game.atlas.sites))
    }
    yield "tables", set(game.paths("table/")) <= tables.keys()
    scopes, sites = game.scopes, {None, *(site.id for site in game.atlas.sites)}
    yield "tables", game.paths("scoped/") == sorted(f"scoped/{number}" for number in scopes if number > 0)
    yield "tables", len(scopes) <= limits.SCOPED_TABLES and all(scope.site in sites for scope in scopes.values())
    for table in filter(None, (*tables.values(), *map(game.table_for, scopes.values()))):
        yield "table", bool(dice.parse(table.die)) and 0 < len(table.rows) <= limits.TABLE_ROWS
        yield "table_row", _short(row.text for row in table.rows)
    for scope in scopes.values():
        yield "tables", len(scope.areas) <= 2 * limits.AREAS and len(scope.terrain) <= limits.TERRAINS + 1
        yield "tables", _short((scope.name, *scope.areas, *scope.terrain), limits.NAME_LENGTH)
    yield "prep", all(path in _ALONE or path.partition("/")[0] not in _ALONE for path in game.paths())
    yield "prep", len(game.shared) <= SHARED_REMEMBERED and _short(game.shared, limits.NAME_LENGTH)
    key = game.key()
    yield "key_size", len(key) <= limits.KEY_ENTRIES and len({entry.hex for entry in key}) <= limits.HEXES
    yield "key_entry", _short(entry.text for entry in key)
    yield "hex_key", _short((name for entry in key for name in (entry.hex, entry.name, entry.site)), limits.NAME_LENGTH)
    for path in game.paths("key/"):
        page = game.part(path)
        yield "hex_key", isinstance(page, KeyPage) and all(key_path(e.hex) == path for e in page.entries)


def _country(game: Game) -> _Checks:
    speeds = game.terrains
    yield "terrain", len(speeds) <= limits.TERRAINS and _named_well([each.name for each in speeds])
    yield "terrain", all(0 < each.denominator <= 1000 for each in speeds)
    yield "terrain", all(0 <= each.numerator <= limits.FASTEST_TERRAIN * each.denominator for each in speeds)
    yield "places", set(game.paths("places/")) <= {"places/keyed", "places/learnt"}
    for places in (game.places("keyed"), game.places("learnt")):
        yield "places", _short((each.site for each in places), limits.NAME_LENGTH)
        yield (
            "places",
            len(places) <= limits.PLACES and all(cell_of(each.hex) and _named_well([each.name]) for each in places),
        )
    for path in game.paths("land/"):
        land = cast(Land, game.part(path))
        hexes = (*land.crossed, *(name for name, _ in land.terrain))
        yield (
            "country",
            len(hexes) <= 2 * hex_grid.SIZE and all(cell_of(name) and land_path(name) == path for name in hexes),
        )
        yield "country", _short((terrain for _, terrain in land.terrain), limits.NAME_LENGTH)
    if country := game.party.country:
        goals = [goal.hex for goal in country.goals if goal.hex]
        yield "country", all(map(cell_of, (country.hex, country.true_hex, *country.path, *country.trail, *goals)))
        yield "country", len(country.path) <= limits.ROUTE_HEXES and len(country.trail) <= limits.TRAIL
        yield "country", len(country.goals) <= limits.GOALS and bool(country.goals) == bool(country.path)
        yield "country", all(goal.hex or goal.name in COMPASS for goal in country.goals)
        yield "country", 0 <= country.miles < HEX_MILES and 0 <= country.miles_aside <= HEX_MILES
        yield "country", 0 <= country.strayed <= len(country.path)
