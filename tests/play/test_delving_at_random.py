"""Generated sites, explored by whatever is on screen: twins that differ in secrets, undo, and exports."""

from dataclasses import replace
from random import Random

import pytest

from bot.formats.sites.text import reader as site_text
from rules.basics.map_graph import Box, Line
from rules.state.site_plan import Area, SitePlan, Way
from tests.play.test_any_sequence import undoable_changes
from tests.play.test_secrecy import Witness
from tests.rules.sites import any_site
from tests.table import controls


async def enter(gm, ann, plan, rng):
    await gm("party start")
    await ann("pc add", name="Mira", int=rng.choice([8, 16]))
    await ann("party light", kind="torch")
    await gm(
        "gm settings", explore=rng.choice(["gm", "players"]), pace=rng.choice(["automatic", "automatic", "narrated"])
    )
    await gm.tap(await gm.type(await gm("prep site", name="Keep"), site_text.write(plan)), "Enter")
    if rng.random() < 0.5:
        await ann("map draw")


async def any_tap(gm, ann, rng):
    status = await ann("party status")
    if status.labels == ["GM notes"]:
        return await gm.tap(await gm.tap(status, "GM notes"), "Announce")
    control = rng.choice(
        [each for each in controls(status.messages[0]) if each.get("label") not in {"GM notes", "Draw"}]
    )
    if "options" in control:
        return await ann.send_id(control["custom_id"], values=[rng.choice(control["options"])["value"]])
    return await (gm if control["label"] in {"Allow", "Not that way"} else ann).send_id(control["custom_id"])


def disguised(plan, secrets):
    """The same to those who walk it, but for true names, notes, and what is behind secret links and one shut door."""
    true = {room: f"{secrets.random():.5f} {room}" for room in plan.graph.names}
    hidden = [f"lair {n}" for n in range(secrets.randint(1, 3))]
    links = [(secrets.choice(list(true.values())), lair) for lair in hidden]
    behind = f"behind {secrets.random():.5f}"
    graph = plan.graph.renamed(true).adding(
        [*map(Box, hidden), Box(behind, way_out=secrets.random() < 0.5)],
        [*(Line(*link) for link in links), Line(true["room 0"], behind, secrets.randint(1, 90))],
    )
    ways = [replace(way, a=true[way.a], b=true[way.b]) for way in plan.ways]
    return SitePlan.of(
        graph,
        [*links, *((true[a], true[b]) for a, b in plan.secret_links)],
        [(room, str(secrets.random())) for room in graph.names],
        areas=[Area(area.name, tuple(true[room] for room in area.rooms)) for area in plan.areas],
        called=[(true[room], plan.public_name(room)) for room in true],
        aloud=[*((true[room], text) for room, text in plan.aloud), (behind, str(secrets.random()))],
        ways=[*ways, Way(true["room 0"], behind, "sealed door", "", locked=True)],
    )


def regrouped(plan, script):
    """The same edit for both twins, but that each area also lists whatever secret rooms lie beside it, and first."""
    rooms = [room for room in plan.graph.names if "room" in room]
    areas = []
    for number, group in enumerate(script.sample([rooms[:2], rooms[2:5], rooms[5:]], 2)):
        lairs = [near for room in group for near in plan.graph.neighbours(room) if "lair" in near]
        areas.append(Area(f"part {script.randrange(3)}{number}", (*lairs, *group)))
    return site_text.write(plan.but(areas=areas))


@pytest.mark.parametrize("seed", range(8))
async def test_explorers_receive_the_same_bytes_whatever_the_secrets(table, seed):
    seen = []
    for twin in "ab":
        script, secrets = Random(seed), Random(f"{twin}{seed}")
        channel = table.guild.create_text_channel("twin")
        gm, ann = table.gm.at(channel), Witness(table.ann.at(channel))
        plan = disguised(any_site(script), secrets)
        await enter(gm, ann, plan, script)
        await gm("gm settings", search_chance=0, wander_chance=0)
        for step in range(30):
            if step in {12, 20}:
                assert "Saved" in (await gm.type(await gm("prep site", name="Keep"), regrouped(plan, script))).private
            if secrets.random() < 0.2:
                await gm("gm note", text=str(secrets.random()), area=secrets.choice(plan.graph.names))
            status = await ann("party status")
            if "sealed door" in status.public and "Allow" in status.labels:
                await gm.tap(status, "Not that way")
                continue
            table.rng.dice.clear()
            table.rng.roll(*[1, 2] * 20)  # Every stage arrives, since where the lost go is their own affair.
            await any_tap(gm, ann, script)
        await gm("gm place", area=plan.first_room)
        await ann("map note", text="here")
        await ann("map show" if seed < 3 else "party log")
        await gm("gm place", area=secrets.choice(["lair 0", plan.graph.names[1]]), announce=False)
        await gm("gm settings", explore="players")
        await ann.tap(await ann.tap(await ann("map explore"), "Search"), "Way out")
        for command, option in (("map travel", "route"), ("map note", "area")):
            await ann.suggestions(command, option)
        await ann("party log", file=True)
        seen.append(await ann.received())
    assert seen[0] == seen[1]
    assert "nothing looks as it should" in "".join(seen[0])


async def assert_exports_and_undoes(table, move, times):
    history, latest = [await table.game()], await undoable_changes(table)
    for _ in range(times):
        await move()
        if await undoable_changes(table) != latest:
            history.append(await table.game())
            latest = await undoable_changes(table)
    other = table.gm.at(table.guild.create_text_channel("other"))
    await other("gm import", file=("party.json", await (await table.gm("gm export")).attachments[0].read()))
    assert await table.game(other.channel) == history.pop()
    assert len(history) > times * 0.7
    for earlier in reversed(history):
        await table.gm("gm undo")
        assert await table.game() == earlier


@pytest.mark.parametrize("seed", range(4))
async def test_a_delve_exports_whole_and_undoes_step_by_step(table, seed):
    rng = Random(seed)
    await enter(table.gm, table.ann, any_site(rng), rng)

    async def move():
        if rng.random() < 0.1:
            await table.gm(rng.choice(["gm note", "map note"]), text="damp")
        else:
            await any_tap(table.gm, table.ann, rng)

    await assert_exports_and_undoes(table, move, 40)
