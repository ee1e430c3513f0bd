"""Walks the whole command tree, and every button, so that nothing new can escape these checks."""

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.flows import buttons
from bot.ui.help import TOPICS
from tests.table import controls

FOR_PLAYERS = {"pick", "joker", "wild", "hand", "draw", "end", "rest", "press", "stop", "go", "log", "map"}
FOR_PLAYERS |= {"suit", "giveup", "consult", "restnow", "forget", "dismiss"}
FOR_PLAYERS |= {"way", "step", "back", "search", "out", "inside", "regain", "torch", "route"}
FOR_PLAYERS |= {"toward", "camp", "takeover", "open", "begin", "look"}
FOR_PLAYERS |= {"adventure", "deed", "force", "leave", "usurp", "finish", "finished", "truth", "rollit"}
FOR_PLAYERS |= {"sample", "help"}


def every_command(table):
    return [each for each in table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


def gm_commands(table):
    return [each for each in every_command(table) if each.qualified_name.split()[0] in {"gm", "prep"}]


def options_for(table, command, *, everything=False):
    values = {Kind.string: "crypts", Kind.integer: 5, Kind.number: 2.0, Kind.boolean: False, Kind.user: table.bob}
    values[Kind.channel] = table.channel
    return {
        option.display_name: option.choices[0].value if option.choices else values.get(option.type, ("x.txt", b"a - b"))
        for option in command.parameters
        if option.required or everything
    }


@pytest.fixture
async def outsiders(table):
    await table.sample(pace="narrated")
    await table.ann("pc add", name="Ida", int=9)
    await table.bob.at(table.guild.create_text_channel("elsewhere"))("party start")
    return table.ann, table.bob, table.admin


async def test_the_tree_is_within_discords_limits(table):
    def size(node):
        assert 0 < len(node["name"]) <= 32
        assert "value" in node or 3 < len(node["description"]) <= 100
        assert not node.get("description", "").endswith("…"), node
        children = [*node.get("options", ()), *node.get("choices", ())]
        assert len(children) <= 25
        return sum(len(str(node.get(key, ""))) for key in ("name", "description", "value")) + sum(map(size, children))

    tree = table.env.bot.tree
    for command in tree.get_commands():
        payload = command.to_dict(tree)
        assert size(payload) <= 8000
        assert payload["contexts"] == [0]


@pytest.mark.parametrize("everything", [False, True])
@pytest.mark.parametrize("sample", [False, True])
async def test_every_command_answers_and_a_gms_answer_is_private(table, sample, everything):
    await table.env.bot.jobs.close() if not everything else None
    for command in every_command(table):
        gm = table.gm.at(table.guild.create_text_channel("next"))
        if sample:
            await gm("party start", sample=True)
        if command.name == "import" and not everything:
            continue
        said = await gm(command.qualified_name, **options_for(table, command, everything=everything))
        assert said.messages or said.result.modal, command.qualified_name
        if command in gm_commands(table) and not said.result.modal:
            assert said.result.response.ephemeral, command.qualified_name


async def test_every_help_topic_is_private_and_the_rules_name_their_source(table):
    pages = {topic: (await table.ann("help", topic=topic)).refusal for topic in TOPICS}
    assert all(mark in pages["journeys"] for mark in ("*Author:*", "*Ours:*", "No Mapping, Just Map Rolls", "https://"))


async def test_every_gm_command_and_autocomplete_refuses_those_without_the_seat(table, outsiders):
    before = await table.rows()
    for command in gm_commands(table):
        name = command.qualified_name
        for person in outsiders:
            if (name, person) != ("gm seat", table.admin) and name != "gm inbox":  # It shows the caller's own parties.
                said = await person(name, **options_for(table, command, everything=True))
                assert "GM only" in said.refusal, name
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            assert await table.gm.suggestions(name, option) or (name, option) == ("gm map copy", "map"), (name, option)
            offered = [each for person in outsiders for each in await person.suggestions(name, option)]
            assert [each.partition(":")[0] for each in offered] == ["#elsewhere"] * (option == "party")  # Bob's own.
    assert await table.rows() == before


async def test_every_gm_button_menu_and_text_box_refuses_those_without_the_seat(table, outsiders):
    gm = table.gm
    tables = b"| d2 | A | B |\n|---|---|---|\n| 1 | a | b |\n| 2 | c | d |\n"
    for _ in range(10):
        await gm("gm roll", dice="d6")
    big = await gm(
        "prep site",
        name="Big",
        file=("big.txt", "\n".join(f"x{n} - x{n + 1}\nx{n}: {'dust ' * 50}" for n in range(90)).encode()),
    )
    saved = await gm.tap(big, "Save")
    boxes = [await gm("prep key"), await gm("prep site", name="New"), await gm("gm map edit", map="odo")]
    boxes.append(await gm("prep table", kind="threat"))
    said = [
        saved,
        await gm("prep site", name="Big"),
        await gm("prep show", site="Big"),
        await gm("prep table", kind="threat", file=("t.md", tables)),
        await gm.type(boxes[1], '"unclosed'),
        await gm("gm roll", dice="threat"),
        await gm("gm log"),
        await gm("gm delete"),
        await gm("gm import", file=("party.json", await (await gm("gm export")).attachments[0].read())),
        await gm("gm map give", name="Scrap", to="Odo", site="Old", edit=True),
        await gm("map travel", route="exit"),
    ]
    delver = gm.at(table.guild.create_text_channel("delve"))
    hub = "\n".join([*(f"hub - cell {n}" for n in range(12)), "cell 1 ? pit", "hub - cage (way: locked)"])
    said.append(await delver.type(await delver("prep site", name="Gaol"), hub))
    await delver("gm settings", search_chance=0)
    said.append(await delver.tap(said[-1], "Enter"))
    said.append(await delver.choose(said[-1], "Lead them", "cell 1"))
    said.append(await delver.tap(said[-1], "Search"))
    said.append(await delver.choose(await delver("gm place", area="hub"), "Lead them", "cage"))
    said += [
        await gm.at(table.guild.create_text_channel("new"))("party start"),
        await gm("prep copy", from_=delver.channel),
        await gm("gm delete", party=str(delver.channel.id)),
    ]
    no_tables = gm.at(table.guild.create_text_channel("bare"))
    said.append(await no_tables("prep invent", kind="tables"))
    table.rng.stack("3♠")
    said.append(await no_tables("reach draw"))
    boxes.append(await gm.tap(said[5], "Share"))
    key = "".join(f"## {n}. Cell\nExits: {n + 1}\n" for n in range(1, 15)).encode()
    said.append(await gm("prep site", name="Key", file=("key.md", key)))
    boxes += [await gm.tap(said[-1], "Ways"), await gm.tap(said[2], "Ways"), await delver.tap(said[12], "Read it")]
    found = [control for each in said for message in each.messages for control in controls(message)]
    found.append({"custom_id": said[7].control("Delete")[1]["custom_id"].replace(":delete:", ":unimport:")})
    found += [box.result.modal for box in boxes]
    found = [each for each in found if buttons.parse(each["custom_id"]).name not in FOR_PLAYERS]
    assert {buttons.parse(each["custom_id"]).name for each in found} == set(buttons.DECLARED) - FOR_PLAYERS

    before = await table.rows()
    for control in found:
        extra = {"text": "a - b"} if "title" in control else {"values": ["0"]} if "options" in control else {}
        for person in outsiders:
            refusal = (await person.send_id(control["custom_id"], **extra)).refusal
            assert "GM only" in refusal or "someone else's" in refusal, control
    assert await table.rows() == before
