"""Seeded random play through the real commands and whatever buttons are on screen."""

from random import Random

import pytest

from tests.table import controls

AREAS = ["exit", "crypts", "caves", "ossuary", "treasure vaults", "prison"]
PEOPLE = ["Mira", "Odo", "Brann", "Ida"]
MAPS = ["Odo's map", "Pedlar's map", "Scrap"]
SITE = "exit - crypts - treasure vaults - caves\ncrypts ? ossuary\ncaves - prison"

COMMANDS = [
    *[("reach draw", {}), ("map travel", {"route": AREAS}), ("map travel", {"route": AREAS, "map": MAPS})] * 2,
    ("reach draw", {"orienteer": PEOPLE}),
    ("reach consult", {"with": PEOPLE}),
    ("reach end", {}),
    ("party rest", {"hours": [1, 8]}),
    ("party light", {"kind": ["torch", "lantern", "out"]}),
    ("pc add", {"name": PEOPLE, "int": [3, 16]}),
    ("pc edit", {"name": PEOPLE, "impaired": [True, False]}),
    ("pc remove", {"name": PEOPLE}),
    ("map draw", {"name": MAPS, "maker": PEOPLE}),
    ("map give", {"map": MAPS, "to": PEOPLE}),
    ("gm place", {"area": AREAS, "announce": [True, False]}),
    ("gm place", {"announce": [True, False]}),
    ("gm time", {"set": ["day 1 3:00", "day 4 12:00"]}),
    ("gm roll", {"dice": ["d6", "threat"]}),
    *[("gm settings", {"pace": ["narrated", "narrated", "automatic"], "wander_chance": [0, 3]})] * 2,
    ("gm settings", {"randomiser": ["cards", "d8"], "map_check": ["2d6", "d20"]}),
    ("gm map give", {"name": MAPS, "to": PEOPLE, "seller": ["chaotic"]}),
    ("gm map set", {"map": MAPS, "damaged": [True, False], "maker_int": [1, 9]}),
    ("gm map edit", {"map": MAPS}),
    ("gm map remove", {"map": MAPS}),
    ("prep site", {"name": ["Old Keep", "Mine"]}),
    ("prep table", {"kind": ["threat", "wandering"]}),
    ("prep key", {}),
    ("prep route", {"hexes": ["0101 0102 0103"]}),
    ("prep remove", {"kind": ["site", "discovery", "key", "route"]}),
]
TEXTS = {"prep table": "wolves\n1d4 bears", "prep key": "0101 a well\n0102 a tower", "prep site": SITE}


async def any_move(table, rng):
    if rng.random() < 0.35:
        status = await table.gm("gm status")
        buttons = [each for message in status.messages for each in controls(message)]
        if buttons and "options" in (button := rng.choice(buttons)):
            await table.gm.choose(status, button["placeholder"], rng.choice(button["options"])["label"])
        elif buttons:
            await rng.choice([table.gm, table.gm, table.ann]).send_id(button["custom_id"].replace("joker:", "wild:3D"))
        return
    command, choices = rng.choice(COMMANDS)
    person = table.gm if command.startswith(("gm", "prep")) else rng.choice([table.gm, table.ann, table.bob])
    said = await person(command, **{name: rng.choice(values) for name, values in choices.items()})
    if said.result.modal:
        await person.type(said, TEXTS.get(command, "exit - treasure vaults - crypts - caves"))


async def undoable_changes(table):
    return (await table.rows())["undo_images"][-1].number


async def log_files(person):
    return [await (await person(command, file=True)).attachments[0].read() for command in ("gm log", "party log")]


@pytest.mark.parametrize("seed", range(8))
async def test_undoing_k_changes_gives_the_game_of_k_changes_ago(table, seed):
    rng = Random(seed)
    await table.sample()
    history, latest = [await table.game()], await undoable_changes(table)
    for _ in range(70):
        if rng.random() < 0.1:
            for _ in range(rng.randrange(min(len(history), 6))):
                await table.gm("gm undo")
                history.pop()
        else:
            await any_move(table, rng)
            if await undoable_changes(table) != latest:
                history.append(await table.game())
        latest = await undoable_changes(table)
        assert await table.game() == history[-1]
    assert len(history) > 5
    for earlier in history[-2:-51:-1]:
        await table.gm("gm undo")
        assert await table.game() == earlier
    await table.require_sizes_in_step()


@pytest.mark.parametrize("seed", range(100, 104))
async def test_export_then_import_elsewhere_gives_the_same_game_and_logs(table, seed):
    rng = Random(seed)
    await table.sample()
    for _ in range(60):
        await (table.gm("gm undo") if rng.random() < 0.1 else any_move(table, rng))
    other = table.gm.at(table.guild.create_text_channel("other"))
    await other("gm import", file=("party.json", await (await table.gm("gm export")).attachments[0].read()))
    assert await table.game(other.channel) == await table.game()
    assert await log_files(other) == await log_files(table.gm)
    await table.require_sizes_in_step()


@pytest.mark.parametrize("seed", range(200, 216))
async def test_there_is_always_a_way_forward_even_once_everyone_has_left(table, seed):
    rng = Random(seed)
    await table.sample(pace="narrated")
    for _ in range(rng.randint(5, 35)):
        await any_move(table, rng)
    person = table.gm
    if seed % 2:
        for leaver in (table.gm, table.ann, table.bob):
            await leaver.leave()
        person = table.person("newcomer")
    start = (await table.party()).clock
    for _ in range(6):
        status = await person("gm status" if person is table.gm else "party status")
        labels = [label for label in status.labels if not label.startswith("Share")]
        while labels[:1] in (["Joker"], ["♥ quiet"]):
            await person.tap(status, labels[0])
            labels = status.labels
        label = next((each for each in ("End watch", "Allow", "Search", *labels) if each in labels), None)
        await (person.tap(status, label) if label else person("reach draw"))
    assert (await table.party()).clock > start
