"""What must hold of anything invented, checked on the prep that comes out and not on how it was made."""

import re
from collections import Counter
from random import Random

from rules.basics.map_graph import ends
from rules.country.land import around, speed_in, true_terrain
from rules.gm.copying import tables_of
from rules.play.encounters import roll_table
from rules.state.tables import Table


def flaws(invented):
    sites = {site.name: site for site in invented.sites}
    found = [*_ways_through(sites), *_clues(sites), *_words(invented), *_hexes(invented.prep, sites)]
    found += (f"rumour: {each.text}" for each in invented.rumours if _holds(each, invented.prep) != each.is_true)
    return found + [
        f"map: {deed}"
        for site in invented.sites
        for deed in site.deeds
        if _misleads(deed, sites) != deed.lie and deed.sells
    ]


def played(sites, *, secrets, shut=None):
    """The rooms and things of a party that does all that it can, but never searches or forces a lock."""
    seen, things, size = set(), {""}, -1
    while size < (size := len(seen) + len(things)):
        for site in sites.values():
            done = [deed for deed in site.deeds if (site.name, deed.room) in seen and deed.needs in things]
            things |= {deed.gives for deed in done}
            opened = {ends(*lock.link) for lock in site.locks if lock.key in things and lock != shut}
            opened |= {ends(deed.room, deed.opens) for deed in done if secrets}
            graph = site.plan.graph.without_lines((site.plan.locked | site.plan.secret) - opened)
            seen |= {(site.name, room) for room in graph.distances(site.plan.first_room)}
    return seen, things


def _ways_through(sites):
    seen, plainly = played(sites, secrets=True)[0], played(sites, secrets=False)[0]
    for name, site in sites.items():
        plan = site.plan
        yield from (f"out of reach: {room}" for room in plan.graph.names if (name, room) not in seen)
        yield from (f"takes a secret: {deed}" for deed in site.deeds if deed.gives and (name, deed.room) not in plainly)
        yield from (
            f"behind its lock: {lock}"
            for lock in site.locks
            if lock.key not in played(sites, secrets=False, shut=lock)[1]
        )
        if plan.joined_up != plan or len(plan.in_plain_sight().lines) < len(plan.graph.boxes) - 1:
            yield f"an area is in pieces, or there is no loop: {name}"


def _clues(sites):
    for site in sites.values():
        for door in (deed for deed in site.deeds if deed.opens and deed.needs):
            clue = next(deed for deed in site.deeds if deed.gives == door.needs)
            thing = re.fullmatch(f"a tip about the (.+) in the {door.room}", door.needs)[1]
            told = door.room in clue.outcome and thing in clue.outcome
            if not (told and site.plan.is_secret(door.room, door.opens)):
                yield f"clue: {clue}"


def _holds(rumour, game):
    site = game.atlas.find_site(rumour.site.name).id
    plan = game.plan(site)
    assert rumour.claim in rumour.text
    assert rumour.site.name in rumour.text
    return {
        "occupants": any(f" {rumour.claim}," in row.text for row in game.table("wandering", site).rows),
        "fall": f"Then {rumour.claim}." in plan.about,
        "door room": any(rumour.claim in link for link in plan.secret_links),
    }[rumour.topic]


def _misleads(deed, sites):
    site = sites.get(deed.sells)
    keys = {lock.key for lock in site.locks} if site else set()
    return not any(
        f"in the {each.room}." in deed.outcome for each in (site.deeds if site else ()) if each.gives in keys
    )


def _words(invented):
    game, texts = invented.prep, [invented.pitch, invented.goal, *invented.script.truths]
    for site in invented.sites:
        plan = site.plan
        texts += (plan.about, *plan.places, *(text for _, text in plan.aloud + plan.notes))
        sentences = Counter(each for _, text in plan.aloud for each in re.split(r"(?<=[.?!]) ", text) if len(each) > 25)
        yield from (f"repeated: {each}" for each, count in sentences.items() if count > 1)
        yield from (
            f"nothing to do: {room}" for room in plan.graph.names if not (plan.read_aloud(room) and plan.note(room))
        )
        yield from (f"label: {way}" for way in plan.ways if not 3 < len(way.from_a) <= 40 >= len(way.from_b) > 3)
    for scope in tables_of(game):
        for row in game.table_for(scope).rows:
            only = game.with_table_for(scope, Table.of([row.text]))
            texts.append(roll_table(only, scope, Random(0), "").noted[-1].text)
    texts += (entry.text for entry in game.key())
    yield from (f"unrolled: {text}" for text in texts if re.search(r"[{}|]", text))


def _hexes(game, sites):
    key = game.key()
    reached = [entry.hex for entry in key if entry.safe]
    for name in reached:
        dry = (near for near in around(game, name) if game.keyed(near) and speed_in(game, true_terrain(game, near)))
        reached += [near for near in dry if near not in reached]
    places = [entry for entry in key if not entry.terrain_only]
    yield from (f"cut off: {entry}" for entry in places if entry.hex not in reached)
    if key and ({entry.site for entry in places} != {"", *sites} or len({each.hex for each in places}) < len(places)):
        yield "a site has no hex of its own"
