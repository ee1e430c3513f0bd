"""Whether a game from outside, such as an imported one, is one that play could have led to."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from rules import clock, dice, limits, settings
from rules.game import Game, KeyPage, key_path
from rules.maps.map_roll import TOTALS
from rules.maps.plan import Plan
from rules.maps.sketch import Sketch
from rules.names import clean_name, fold
from rules.party import Party
from rules.reach.cards import DECK, DIE_FACES, POOL, Deck
from rules.reach.watch import WATCH_LENGTH
from rules.refusal import Refusal
from rules.tables import TableKind

_Checks = Iterator[tuple[str, bool]]


def first_flaw(game: Game) -> str | None:
    """The part of the game that is unsound, if any. Each check relies on those before it."""
    try:
        for checks in (_party(game.party), _watch(game.party), _atlas(game), _travel(game), _prep(game)):
            for part, sound in checks:
                if not sound:
                    return part
    except Refusal:
        return "a name or a table's die"
    return None


def _named_well(names: list[str]) -> bool:
    return all(clean_name(name) == name for name in names) and len(set(map(fold, names))) == len(names)


def _party(party: Party) -> _Checks:
    chosen, ids = party.settings, [each.id for each in party.characters]
    yield "the clock", 0 <= party.clock <= 2 * limits.CLOCK_DAYS * clock.DAY
    yield (
        "the lights",
        len(party.lights) <= 2 and all(0 < each.ends - party.clock < 2**31 for each in party.lights),
    )
    yield "the speed", settings.SLOWEST <= chosen.speed <= settings.FASTEST
    yield "the stage time", chosen.stage_minutes in settings.INTERVALS
    yield "the wandering interval", chosen.wander_minutes in settings.INTERVALS
    yield "the wandering chance", chosen.wander_chance in settings.CHANCES
    yield "the counters", min(party.watches_since_rest, party.minutes_since_wandering_roll) >= 0
    yield "the characters", len(set(ids)) == len(ids) <= limits.CHARACTERS
    yield "the characters", max(ids, default=0) <= party.characters_ever
    yield "the characters' names", _named_well([each.name for each in party.characters])
    yield "the last orienteer", not party.last_leader or (party.last_leader.modifier or 0) in limits.MODIFIERS
    if route := party.route:
        yield "the route", len(route.hexes) <= limits.ROUTE_HEXES and 0 <= route.miles < 2**31


def _watch(party: Party) -> _Checks:
    if watch := party.watch:
        source = watch.source
        yield (
            "the watch",
            0 <= watch.spent < WATCH_LENGTH and 1 <= watch.hand_size < 1000 and not party.journey,
        )
        yield "the watch", source.kind == party.settings.randomiser and len(source.selected) <= watch.spent
        if isinstance(source, Deck):
            yield (
                "the deck",
                Counter(source.stock + source.hand + source.discards + source.selected) == Counter(DECK),
            )
        else:
            out = source.hand + source.selected
            yield "the dice", Counter(die.suit for die in out) <= Counter(POOL)
            yield "the dice", all(die.value in DIE_FACES for die in out)


def _drawn_well(sketch: Sketch) -> bool:
    # Play may add a little to a drawing that was saved at its limits.
    return (
        0 < len(sketch.boxes) <= 2 * limits.AREAS
        and len(sketch.lines) <= 2 * limits.LINKS
        and _named_well(list(sketch.names))
        and sketch == Sketch.of(sketch.boxes, sketch.lines)
        and all(line.minutes is None or 0 < line.minutes <= limits.LINK_MINUTES for line in sketch.lines)
    )


def _atlas(game: Game) -> _Checks:
    sites, maps = game.atlas.sites, game.atlas.maps
    yield "the sites", game.paths("site/") == sorted(f"site/{site.id}" for site in sites)
    yield "the maps", game.paths("map/") == sorted(f"map/{sheet.id}" for sheet in maps)
    yield "the sites", len(sites) <= 2 * limits.SITES and _named_well([site.name for site in sites])
    yield "the maps", len(maps) <= limits.MAPS and _named_well([sheet.name for sheet in maps])
    for site in sites:
        plan = game.plan(site.id)
        yield "a site", site.id > 0 and _drawn_well(plan.sketch)
        yield "a site", plan == Plan.of(plan.sketch, plan.secret_links, plan.notes)
    for sheet in maps:
        yield "a map", any(site.id == sheet.site for site in sites) and _drawn_well(game.sketch(sheet.id))
        yield "a map's maker", sheet.maker_intelligence in limits.SCORES


def _travel(game: Game) -> _Checks:
    position, journey = game.party.position, game.party.journey
    for spot in filter(None, (position.known, position.true)):
        yield (
            "the party's position",
            bool(game.part(f"site/{spot.site}")) and spot.area in game.plan(spot.site).sketch,
        )
    if journey:
        yield "the journey", bool(game.part(f"map/{journey.map}") and game.party.character(journey.reader))
        yield "the journey", 0 < len(journey.goals) <= limits.JOURNEY_STAGES
        yield "the journey", position.known_in(game.atlas.map(journey.map).site) is not None
        yield "the waiting stage", not journey.held or journey.held.roll.total in TOTALS


def _prep(game: Game) -> _Checks:
    tables = {
        f"table/{kind}/{site}": game.table(kind, site)
        for kind in get_args(TableKind)
        for site in (0, *(site.id for site in game.atlas.sites))
    }
    yield "the tables", set(game.paths("table/")) <= tables.keys()
    for table in filter(None, tables.values()):
        yield "a table", bool(dice.parse(table.die)) and 0 < len(table.rows) <= limits.TABLE_ROWS
    yield "the hex key", len(game.key()) <= limits.KEY_ENTRIES
    for path in game.paths("key/"):
        page = game.part(path)
        yield "the hex key", isinstance(page, KeyPage) and all(key_path(e.hex) == path for e in page.entries)
