import re
from dataclasses import replace
from itertools import combinations

import pytest

from bot import formats
from bot.flows import lore
from bot.formats.sites.text.writer import write
from rules.basics import hex_grid
from rules.import_checks import first_flaw
from tests.rules.invented import flaws

SIZES = {"small": 8, "medium": 20, "large": 50}


@pytest.mark.parametrize("file", lore.FILES)
def test_each_row_of_the_lore_is_read_as_it_is_written(file):
    for name, text in lore.sections(file).items():
        rows = [line.partition(": ")[2] for line in text.strip().splitlines()[1:]]
        reading = formats.read_table(text.encode())
        assert ([row.text for row in reading.value.rows], reading.warnings) == (rows, ()), name


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", ["site", "region", "tables"])
def test_what_is_invented_is_sound_and_can_be_edited(kind, size):
    for seed in range(4):
        invented = lore.invent(kind, size, seed)
        assert (flaws(invented), first_flaw(invented.prep)) == ([], None)
        for site in invented.sites:
            assert formats.read_site(write(site.plan).encode()).value == site.plan
        if key := invented.prep.key():
            assert formats.read_key(formats.write_key(key).encode()).value == key
    assert invented == lore.invent(kind, size, seed) != lore.invent(kind, size, seed + 1)


@pytest.mark.parametrize(("size", "rooms"), SIZES.items())
def test_a_site_has_its_size_and_shows_its_history(size, rooms):
    (site,) = lore.invent("site", size, 1).sites
    tables = lore.read(*lore.FILES)
    assert len(site.plan.graph.boxes) == rooms
    for table in ("{builders} rooms", "{ruin} rooms", "{occupants} lair"):
        names = {row.text.split(" | ")[0] for row in tables[table.format(**site.facts)].rows}
        assert not names.isdisjoint(site.plan.graph.names)


def test_ten_adventures_are_sound_and_no_two_have_the_same_story():
    adventures = [lore.for_an_adventure(seed) for seed in range(10)]
    assert [flaw for each in adventures for flaw in flaws(each)] == []
    stories = [
        (town.facts["prize"], town.facts["charge"], goal.facts["builders"], goal.facts["occupants"])
        for town, goal, *_ in (each.sites for each in adventures)
    ]
    assert max(len(set(a) & set(b)) for a, b in combinations(stories, 2)) <= 2
    assert all(0 < sum(rumour.is_true for rumour in each.rumours) < len(each.rumours) for each in adventures)


def test_the_seed_of_an_adventure_invents_no_prep_that_shows_it():
    rooms = lore.for_an_adventure(7).sites[1].plan.graph.names
    assert all(lore.invent("region", size, 7).sites[1].plan.graph.names[:4] != rooms[:4] for size in SIZES)


def test_terrain_lies_in_stretches_with_no_peak_beside_a_marsh():
    pairs = []
    for seed in range(5):
        key = lore.invent("region", "large", seed).prep.key()
        land = {hex_grid.cell_of(entry.hex): entry.text for entry in key if entry.terrain_only}
        pairs += [{land[a], land[b]} for a in land for b in hex_grid.neighbours(a, "even-columns-low") if b in land]
    assert sum(len(pair) == 1 for pair in pairs) > len(pairs) / 2
    assert {"mountains", "marsh"} not in pairs


def with_the_site(invented, **changes):
    return replace(invented, sites=(replace(invented.sites[0], **changes),))


def test_the_checks_find_planted_flaws():
    invented = lore.invent("site", "small", 1)
    (site,), (lock,) = invented.sites, invented.sites[0].locks
    late_key = tuple(replace(deed, room=lock.link[1]) if deed.gives == lock.key else deed for deed in site.deeds)
    wrong_clue = tuple(replace(deed, outcome="Look up.") for deed in site.deeds)
    same_words = site.plan.but(
        aloud=[(room, "A long sentence that tells of {nothing}.") for room in site.plan.graph.names]
    )
    planted = {
        "behind its lock": with_the_site(invented, deeds=late_key),
        "clue": with_the_site(invented, deeds=wrong_clue),
        "repeated.*unrolled": with_the_site(invented, plan=same_words),
    }
    for flaw, faulty in planted.items():
        assert re.search(flaw, " ".join(flaws(faulty)))
    region = lore.invent("region", "small", 1)
    false = next(each for each in region.rumours if not each.is_true)
    believed = replace(false, site=replace(false.site, facts={false.topic: false.claim}))
    assert flaws(replace(region, rumours=(believed,))) == [f"rumour: {false.text}"]
