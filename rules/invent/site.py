"""A site: who built it, what ruined it, who is there now, and the way to its prize."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, repeat

from rules.invent.floor import Floor, lay_out
from rules.invent.rooms import Room, plan_of, way
from rules.invent.teller import Teller
from rules.state.adventure import Deed, Lock
from rules.state.site_plan import Area, SitePlan, Way
from rules.state.tables import Table, TableKind

# The tables that a site's rooms come from, so that even the smallest shows all of its history. The rest are common.
_FIRST_ROOMS = (
    *("{builders} rooms", "{ruin} rooms", "{builders} rooms", "{occupants} rooms", "rooms"),
    *("{builders} rooms", "rooms", "{builders} rooms", "{occupants} rooms", "{ruin} rooms", "rooms"),
    *("{builders} rooms", "rooms", "{builders} rooms"),
)
_TRACES = ("{occupants} traces", "{ruin} traces") * 3


@dataclass(frozen=True)
class Prize:
    look: str
    label: str
    thing: str  # As it is carried.
    told: str


@dataclass(frozen=True)
class Site:
    name: str
    plan: SitePlan
    tables: Mapping[TableKind, Table]
    deeds: tuple[Deed, ...]
    locks: tuple[Lock, ...]
    facts: Mapping[str, str]


def with_a_history(teller: Teller) -> Teller:
    teller = teller.settling("builders", "builders", "founder", "site", "emblem", "purpose", "outer", "inner")
    return teller.settling("ruins", "ruin", "fall", "haunt").settling("occupants", "occupants", "chief", "want", "sign")


def invent_site(teller: Teller, size: int, prize: Prize, vault: tuple[str, str] | None = None) -> Site:
    """`teller` knows its history. A `vault` is the door and the key of a room whose key lies in another site."""
    floor = lay_out(size - 1 - bool(vault), teller.rng)
    goodwill = teller.phrase("a hearing with {chief}")
    rooms, lair = _rooms(teller, floor, prize, goodwill)
    areas = _areas(teller, floor, rooms)
    ways, locks = [way(rooms[a], rooms[b]) for a, b in floor.links], []

    def lock(before: Room, beyond: Room, door: str, key: str) -> None:
        ways.append(Way(before.name, beyond.name, door, door, locked=True))
        locks.append(Lock(before.site, (before.name, beyond.name), key))

    for (before, beyond), at in zip(floor.locks, floor.keys, strict=True):
        (door, key), (look, label, outcome) = teller.fields("locks"), teller.fields("hiding places")
        lock(rooms[before], rooms[beyond], door, key)
        rooms[at].furnish(teller, look)
        rooms[at].offer(teller.knowing(key=key, door=door), label, outcome, "{key note}", gives=key)
    if vault:
        rooms.append(Room.dealt(teller, "vaults"))
        lock(rooms[teller.rng.choice(floor.areas[0][1:])], rooms[-1], *vault)
        areas[0] = Area(areas[0].name, (*areas[0].rooms, rooms[-1].name))
    hidden, secrets = _hide_a_room(teller, rooms[floor.clue], rooms[floor.secret_door], rooms[floor.areas[-1][0]])
    teller = teller.knowing(it=prize.look, **{"key room": rooms[floor.keys[0]].name, "door room": secrets[0].a})
    label, outcome = teller.fields("directions")
    lair.offer(teller, label, outcome, needs=goodwill)
    plan = plan_of([*rooms, hidden], [*ways, *secrets]).but(
        secret_links=[(each.a, each.b) for each in secrets], areas=areas, about=teller.say("{about a site}")
    )
    deeds = tuple(deed for room in (*rooms, hidden) for deed in room.deeds)
    return Site(teller.facts["site"], plan, _tables(teller), deeds, tuple(locks), teller.facts)


def _rooms(teller: Teller, floor: Floor, prize: Prize, goodwill: str) -> tuple[list[Room], Room]:
    """Also returns the lair, which is as early as it can be without a key or a clue lying about in it."""
    middle, furnished = range(1, floor.areas[-1][-1]), {*floor.keys, floor.clue, floor.secret_door}
    free = [room for room in middle if room not in furnished]
    at = teller.rng.choice(free[: 1 + len(free) // 2])
    others = teller.rng.sample([room for room in middle if room != at], len(middle) - 1)
    tables = {0: "{builders} gate"} | dict(zip(others, chain(_FIRST_ROOMS, repeat("rooms")), strict=False))
    rooms = {room: Room.dealt(teller, teller.phrase(table)) for room, table in tables.items()}
    plain = (
        room for room, table in tables.items() if table.startswith(("{builders}", "rooms")) and room not in furnished
    )
    for room, traces in zip(plain, _TRACES, strict=False):
        rooms[room].furnish(teller, teller.deal(teller.phrase(traces)))
    rooms[at] = Room.dealt(teller, teller.phrase("{occupants} lair"), gives=goodwill, either=True)
    label, outcome = teller.fields("robbery")
    rooms[at].offer(teller, label, outcome, noisy=True, either=True)
    name, door, look, outcome = teller.fields(teller.phrase("{builders} sanctum"))
    sanctum = Room(teller.facts["site"], name, door, teller.knowing(it=prize.look).say(look))
    sanctum.offer(teller, prize.label, f"{outcome} {prize.told}", gives=prize.thing)
    return [*(rooms[room] for room in sorted(rooms)), sanctum], rooms[at]


def _areas(teller: Teller, floor: Floor, rooms: list[Room]) -> list[Area]:
    names = (teller.facts["outer"], *(teller.deal("areas") for _ in floor.areas[2:]), teller.facts["inner"])
    return [Area(name, tuple(rooms[each].name for each in area)) for name, area in zip(names, floor.areas, strict=True)]


def _hide_a_room(teller: Teller, clue: Room, before: Room, past_the_lock: Room) -> tuple[Room, list[Way]]:
    hidden = Room.dealt(teller, "hidden rooms")
    thing, door, look, label, outcome = teller.fields("secret doors")
    teller, tip = teller.knowing(thing=thing, room=before.name), f"a tip about the {thing} in the {before.name}"
    before.furnish(teller, look)
    before.offer(teller, label, outcome, "{secret note}", needs=tip, opens=hidden.name)
    look, label, outcome = teller.fields("clues")
    clue.furnish(teller, look)
    clue.offer(teller, label, outcome, gives=tip)
    back_door, look, label, outcome = teller.fields("back ways")
    hidden.furnish(teller, look)
    hidden.offer(teller, label, outcome, opens=past_the_lock.name)
    return hidden, [
        Way(before.name, hidden.name, door, door),
        Way(hidden.name, past_the_lock.name, back_door, back_door),
    ]


def _tables(teller: Teller) -> dict[TableKind, Table]:
    doings = teller.rows(teller.phrase("{occupants} at"), 3)
    patrols = [teller.knowing(doing=each[0].lower() + each[1:]).row(teller.deal("patrol")) for each in doings]
    return {
        "wandering": Table.of([*patrols, teller.row(teller.deal("haunting")), *teller.rows("underground", 2)]),
        "threat": Table.of([*patrols, *teller.rows("perils underground", 3)]),
        "discovery": Table.of(teller.rows("finds underground", 4)),
    }
