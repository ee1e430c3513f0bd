import json
from dataclasses import replace

import pytest

from bot.formats import archive
from bot.formats.reading import Unreadable


async def exported(person):
    said = await person("gm export")
    assert said.refusal
    return await said.attachments[0].read()


@pytest.fixture
async def saved(table):
    await table.sample()
    await table.ann("pc add", name="Ida", int=13)
    await table.ann("reach draw", orienteer="Ida")
    return await exported(table.gm)


def forged(data, change):
    """Edited by someone who also mends the checksum."""
    document = json.loads(data)
    change(document)
    head = {name: value for name, value in document.items() if name not in {"checksum", "log"}}
    return json.dumps(
        {**document, "checksum": archive._checksum(archive._canonical(head), map(archive._canonical, document["log"]))}
    ).encode()


async def test_an_import_keeps_players_but_grants_no_seat_and_names_no_channel(table, saved):
    assert str(table.channel.id).encode() not in saved
    other = table.guild.create_text_channel("other")
    said = await table.bob.at(other)("gm import", file=("party.json", saved))
    assert "GM: bob." in said.public
    assert "GM only" in (await table.gm.at(other)("gm status")).refusal
    assert "played by ann" in said.public
    assert await table.game(other) == await table.game()


async def test_replacing_asks_first_kills_old_buttons_and_can_be_undone(table, saved):
    await table.gm("gm place", area="caves")
    hand, before = await table.ann("reach draw", orienteer="Ida"), await table.game()
    old = hand.control(hand.labels[0])[1]["custom_id"]
    await table.gm.tap(await table.gm("gm import", file=("party.json", saved)), "Cancel")
    asked = await table.gm("gm import", file=("party.json", saved))
    assert await table.game() == before
    await table.restart()
    await table.gm.tap(asked, "Replace")
    assert (await table.party()).position.true.area == "treasure vaults"
    assert "earlier game" in (await table.ann.send_id(old)).refusal
    await table.gm("gm seat", user=table.bob)
    await table.bob("gm seat", user=table.gm, remove=True)
    await table.bob.undo_import()
    assert await table.game() == before
    assert "GM only" in (await table.gm("gm status")).refusal


async def test_a_bad_export_is_refused_with_its_cause_and_changes_nothing(table, saved):
    before = await table.rows()
    for data, cause in (
        (saved[:-200], "truncated"),
        (archive.zipped("party.json", saved)[:-40], "truncated"),
        (saved.replace(b'"intelligence":13', b'"intelligence":18'), "checksum"),
        (saved.replace(b'"version":2', b'"version":3'), "newer Orienteer"),
        (b"[" * 200_000, "nested too deeply"),
        (archive.zipped("party.json", b" " * (archive.UNPACKED_BYTES + 1)), "too large"),
        (b"\x89PNG", "not an Orienteer export"),
        (forged(saved, lambda d: d["members"][0].update(is_gm=True)), "is\\_gm"),
        (forged(saved, lambda d: d.update(channel_id=1)), "channel\\_id"),
    ):
        assert cause in (await table.gm("gm import", file=("party.json", data))).refusal
    assert await table.rows() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d["party"]["watch"]["source"]["stock"].pop(), "the deck"),
        (lambda d: d["party"]["settings"].update(wander_minutes=0), "wandering interval"),
        (lambda d: d["party"]["position"]["true"].update(area="moon"), "position"),
        (lambda d: d["party"]["characters"][0].update(intelligence=99), "no game can have"),
        (lambda d: d["party"]["characters"][0].update(name="a\nb"), "a name"),
        (lambda d: d["parts"].pop("map/1"), "the maps"),
        (lambda d: d["parts"]["table/threat/0"].update(die="999999d6"), "die"),
        (lambda d: d["log"].append(d["log"][0]), "the log"),
        (lambda d: d["log"][0]["told"][0].update(kind="fireball"), "edited or damaged, at"),
        (lambda d: d.update(members_ever=0), "the members"),
    ],
)
async def test_an_impossible_game_is_refused_even_with_a_good_checksum(saved, change, cause):
    with pytest.raises(Unreadable, match=cause):
        archive.unpack(forged(saved, change))


async def test_an_export_survives_an_editors_encoding_and_indents(saved):
    pretty = json.dumps(json.loads(saved), indent=2).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert archive.unpack(pretty.encode(encoding)) == archive.unpack(saved)


async def test_a_long_log_is_zipped_and_then_cut_to_its_newest_entries(table, saved):
    short = archive.unpack(saved)
    log = [short.log[0]._replace(number=n, told_number=n, at=n * n) for n in range(6000, 0, -1)]
    name, data, left_out = archive.pack(replace(short, log=log), 10_000_000)
    assert (name, left_out) == ("party.zip", 0)
    name, data, left_out = archive.pack(replace(short, log=log), 30_000)
    assert len(data) <= 30_000
    assert 0 < left_out < 6000
    other = table.bob.at(table.guild.create_text_channel("other"))
    await other("gm import", file=(name, data))
    assert (await other("party log")).private.startswith("**6000**")
    assert f"The oldest {left_out:,} are left out" in (await other("gm log", file=True)).private
    assert archive.pack(short, 100) is None


async def test_several_imports_can_be_undone_in_turn(table, saved):
    await table.gm("gm time", add="1h")
    original = await table.game()
    for _ in range(3):
        await table.gm.tap(await table.gm("gm import", file=("party.json", saved)), "Replace")
    for _ in range(3):
        assert "the import" in (await table.gm.undo_import()).private
    assert await table.game() == original


async def test_from_a_thread_replacing_and_deleting_name_the_channel_and_are_announced_there(table, saved):
    gm = table.gm.at(await table.thread())
    for command, options, label in (("gm import", {"file": ("p.json", saved)}, "Replace"), ("gm delete", {}, "Delete")):
        asked, mark = await gm(command, **options), table.env.backend.snowflake()
        assert f"the party of <#{table.channel.id}>" in asked.refusal
        await gm.tap(asked, label)
        assert "The GM has" in table.ann.heard_since(mark)[0].content


async def test_a_move_during_an_import_in_a_thread_stays_in_the_threads_party(table, saved):
    thread, before = await table.thread(), await table.game()
    gm, ann = table.gm.at(thread), table.ann.at(thread)
    await gm("party start", sample=True)
    for _ in range(3):
        message, button = (await gm("gm import", file=("party.json", saved))).control("Replace")
        await table.together(
            gm.actor.click(message, custom_id=button["custom_id"]), ann.actor.slash(thread, "party light", kind="torch")
        )
    assert await table.game() == before


async def test_no_id_from_before_an_import_or_its_undoing_works_afterwards(table, saved):
    def card(said):
        return said.control(said.labels[0])[1]["custom_id"]

    original = card(await table.ann("reach draw"))
    asked = await table.gm("gm import", file=("party.json", saved))
    token = asked.control("Replace")[1]["custom_id"].split(":")[4]
    imported = card(await table.gm.tap(asked, "Replace"))
    assert imported.split(":")[1] != token
    assert "earlier game" in (await table.ann.send_id(original)).refusal
    await table.gm.undo_import()
    for old in (original, imported):
        assert "earlier game" in (await table.ann.send_id(old)).refusal


async def test_a_replaced_party_is_kept_only_while_undo_can_reach_it(table, saved):
    async def parties():
        return len((await table.rows())["parties"])

    for _ in range(7):
        await table.gm.tap(await table.gm("gm import", file=("party.json", saved)), "Replace")
    assert await parties() == 1 + 5
    for _ in range(50):
        await table.gm("gm time", add="1m")
    assert await parties() == 1 + 5
    for _ in range(10):
        await table.gm("gm time", add="1m")
    assert await parties() == 1
