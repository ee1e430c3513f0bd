"""Generated countries, crossed by whatever is on screen: twins that differ in secrets, undo, and exports."""

from random import Random
from typing import get_args

import pytest

from rules.basics.hex_grid import Layout
from tests.play.country import save_table
from tests.play.test_delving_at_random import assert_exports_and_undoes
from tests.play.test_secrecy import Witness
from tests.table import controls

NEAR = [f"{column:02}{row:02}" for column in range(17, 25) for row in range(17, 25)]
FAR = [f"{column:02}{row:02}" for column in range(50, 55) for row in range(50, 55)]
TERRAINS = ["forest", "hills", "marsh"]


def key(script, secrets, terrains=TERRAINS):
    """The twins share only the known places' names and the terrain that they may come to see."""
    return "\n".join(
        [
            f"2020: (known) (safe) Town. {secrets.random()}",
            f"2222: (known) Tombs. {secrets.random()}",
            *(f"{name}: (terrain) {script.choice(terrains)}" for name in NEAR),
            *(f"{name}: (terrain) {secrets.choice([*TERRAINS, 'sea'])}" for name in secrets.sample(FAR, 9)),
            *(f"{name}: (name: Lair {secrets.random():.5f}) A lair" for name in secrets.sample(FAR, 9)),
        ]
    )


async def prepare(gm, ann, text, script, secrets):
    await gm("party start")
    await ann("pc add", name="Mira", int=13)
    pace, layout = script.choice(["automatic", "encounters"]), script.choice(get_args(Layout))
    await gm("gm settings", pace=pace, hex_layout=layout, wander_chance=0)
    await gm.tap(await gm("prep key", file=("key.txt", text.encode())), "Save")
    await gm.type(await gm("prep terrain"), "forest: 2/3\nmarsh: 1/2\nsea: impassable")
    for kind in secrets.sample(["threat", "discovery", "wandering"], 2):
        await save_table(gm, f"{secrets.random()} beasts", kind=kind, terrain=secrets.choice(TERRAINS))
    await gm("gm place", hex="2020")


async def any_tap(gm, ann, rng):
    status = await ann("party status")
    if "Draw" in status.labels and rng.random() < 0.6:
        return await ann.tap(status, "Draw")
    control = rng.choice(
        [each for each in controls(status.messages[0]) if each.get("label") not in {"GM notes", "Joker"}]
    )
    if "options" in control:
        return await ann.send_id(control["custom_id"], values=[rng.choice(control["options"])["value"]])
    return await (gm if control["label"] == "Resolved" else ann).send_id(control["custom_id"])


async def look(ann):
    await ann("map show")
    await ann.suggestions("reach toward", "goal")
    for goal in ("Lair", "5252", "Tombs"):
        await ann("reach toward", goal=goal)
    await ann("party log", file=True)


@pytest.mark.parametrize("seed", range(4))
async def test_travellers_receive_the_same_bytes_whatever_is_unseen_or_unfound(table, seed):
    seen = []
    for twin in "ab":
        script, secrets = Random(seed), Random(f"{twin}{seed}")
        channel = table.guild.create_text_channel("twin")
        gm, ann = table.gm.at(channel), Witness(table.ann.at(channel))
        unfound = (f"\n{name}: A shrine, {secrets.random():.5f}" for name in secrets.sample(NEAR, 30))
        await prepare(gm, ann, key(script, secrets) + "".join(unfound), script, secrets)
        await ann("reach toward", goal="Tombs")
        for step in range(24):
            table.rng.seed(f"{seed} {step}")  # A secret roll must not shift the dice that follow it.
            await any_tap(gm, ann, script)
            if (await table.game(channel)).party.lost:  # A keyed discovery would rightly give back their bearings.
                await ann("party status")
                await gm("gm place", hex="2121")
        await look(ann)
        seen.append(await ann.received())
    assert seen[0] == seen[1]
    assert " through " in "".join(seen[0])


@pytest.mark.parametrize("terrain", TERRAINS)
async def test_the_lost_receive_the_same_bytes_wherever_they_have_drifted(table, terrain):
    seen = []
    for twin, drifted in {"a": "1818", "b": "1921"}.items():
        script, secrets = Random(terrain), Random(twin)
        channel = table.guild.create_text_channel("twin")
        gm, ann = table.gm.at(channel), Witness(table.ann.at(channel))
        await prepare(gm, ann, key(script, secrets, [terrain]), script, secrets)
        await gm("gm settings", pace="automatic")
        await ann("reach toward", goal="east")
        table.rng.stack("2♥ 3♥ 7♥ 8♥")
        said = await ann.tap(await ann("reach draw"), "2♥")
        said = await ann.tap(await ann.tap(said, "Draw again"), "7♥")
        await gm("gm place", hex=drifted, announce=False)
        table.rng.stack("2♦ 3♥ 4♠ 8♥")
        said = await ann.tap(await ann.tap(said, "Next watch"), "2♦")
        await ann.tap(await ann.tap(said, "Draw again"), "4♠")
        await look(ann)
        await ann("party status")
        assert (await table.game(channel)).party.lost
        seen.append(await ann.received())
    assert seen[0] == seen[1]
    assert f"4 hours through {terrain}, and" in "".join(seen[0])


@pytest.mark.parametrize("seed", range(3))
async def test_a_crossing_exports_whole_and_undoes_step_by_step(table, seed):
    rng = Random(seed)
    await prepare(table.gm, table.ann, key(rng, rng), rng, rng)
    await assert_exports_and_undoes(table, lambda: any_tap(table.gm, table.ann, rng), 30)


async def test_a_night_in_town_reads_the_same_to_a_party_that_was_moved_unawares(table):
    seen = []
    for twin, true_hex in {"a": "2020", "b": "1818"}.items():
        script, secrets = Random(1), Random(twin)
        channel = table.guild.create_text_channel("twin")
        gm, ann = table.gm.at(channel), Witness(table.ann.at(channel))
        await prepare(gm, ann, key(script, secrets), script, secrets)
        await gm("gm settings", wander_chance=6)
        await gm("gm place", hex=true_hex, announce=False)
        assert "fresh again" in (await ann.tap(await ann("party camp"), "Camp anyway")).public
        seen.append(await ann.received())
    assert seen[0] == seen[1]
