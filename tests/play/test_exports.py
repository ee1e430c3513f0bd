import io
import json
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from bot.formats import export
from bot.formats.export import layout
from rules.basics import limits
from tests.exports import checksum, document_of, exported, forged, with_long_log
from tests.formats.files import zipped

LONGEST = "x" * limits.TEXT_LENGTH


@pytest.fixture
async def saved(table):
    await table.sample()
    await table.ann("pc add", name="Ida", int=13)
    await table.ann("reach draw", orienteer="Ida")
    return await exported(table.gm)


def elsewhere(table):
    return table.gm.at(table.guild.create_text_channel("other"))


def bzipped(data):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_BZIP2) as file:
        file.writestr("party.json", data)
    return packed.getvalue()


def set_rows(document, *texts, path="table/threat/0"):
    document["parts"][path] = {"die": "d6", "rows": [{"low": 1, "high": 6, "text": text} for text in texts]}


def set_key(document, hexes, text="ford", **more):
    document["parts"] = {path: part for path, part in document["parts"].items() if not path.startswith("key/")}
    for name in hexes:
        page = document["parts"].setdefault(f"key/{name[:2]}", {"entries": []})
        page["entries"].append({"hex": name, "text": text, **more})


def set_named_tables(document, count, rows):
    document["parts"]["scopes"] = {"tables": [[n, {"kind": "other", "name": f"t{n}"}] for n in range(1, count + 1)]}
    for number in range(1, count + 1):
        set_rows(document, *[LONGEST] * rows, path=f"scoped/{number}")


def set_room_text(document, field, text):
    site = document["parts"]["site/1"]
    site[field] = [[site["sketch"]["boxes"][0]["name"], text]]


def set_shared(document, *texts):
    document["log"][-1]["told"] = [{"kind": "shared", "text": text} for text in texts]


def set_members(document, count):
    document["members"] += [{"number": n, "user_id": n, "name": "x"} for n in range(3, count + 1)]
    document["members_ever"] = count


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
        (zipped({"party.json": saved})[:-40], "truncated"),
        (saved.replace(b'"intelligence":13', b'"intelligence":18'), "checksum"),
        (saved.replace(b'"version":%d' % layout.VERSION, b'"version":%d' % (layout.VERSION + 1)), "newer Orienteer"),
        (saved.replace(b'"party":', b'"party":' + b"[" * 200_000), "nested too deeply"),
        (b"[" * 200_000, "not an Orienteer export"),
        (b'{"name": "Keep", "version": 7}', "not an Orienteer export"),
        (saved + b"{}", "not valid JSON"),
        (saved.replace(b"Ida", b"\xff"), "not an Orienteer export"),
        (zipped({"party.json": saved.replace(b'"log":[', b'"log":[' + b"{}," * 5_000_000)}), "at log.0.number"),
        (zipped({"party.json": saved.replace(b'"told":[', b'"told":[' + b"{}," * 5_000_000, 1)}), "10,000 items"),
        (zipped({"notes.txt": saved}), "no party.json"),
        (bzipped(saved), "packed in a way"),
        (forged(saved, lambda d: d.pop("members")), "members: it is missing"),
        (zipped({"party.json": b" " * (export.UNPACKED_BYTES + 1)}), "too large"),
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
        (lambda d: set_rows(d, LONGEST + "x"), "row, which may have 4,000 characters"),
        (lambda d: set_rows(d, LONGEST * 1000), "at parts.table/threat/0: it has a text of more than 8,000"),
        (lambda d: set_rows(d, *"x" * 1001), "a table"),
        (lambda d: set_room_text(d, "notes", LONGEST + "x"), "room's note"),
        (lambda d: set_room_text(d, "aloud", LONGEST + "x"), "room's note"),
        (lambda d: set_key(d, ["0101"], LONGEST + "x"), "an entry of the hex key"),
        (lambda d: set_key(d, ["0101"], name="x" * 61), "the hex key"),
        (lambda d: set_key(d, [f"{n:04}" for n in range(5001)]), "in 5,000 hexes"),
        (lambda d: set_named_tables(d, 101, 1), "the tables"),
        (lambda d: set_named_tables(d, 7, 1000), "more than 24 MB"),
        (lambda d: d["parts"].update({"atlas/2": {}}), "the prep"),
        (lambda d: d["parts"].update({"spells/1": {}}), "no such field"),
        (lambda d: d["parts"].update(shared={"notes": [LONGEST]}), "the prep"),
        (lambda d: d["parts"].update({f"key/x{n}": {} for n in range(5000)}), "more than 5,000 items"),
        (lambda d: d["party"].update(route={"hexes": [LONGEST] * 100}), "at party: it has more than 48,000"),
        (lambda d: set_shared(d, LONGEST * 3), "a text of more than"),
        (lambda d: set_shared(d, *[LONGEST] * 600), "characters of text"),
        (lambda d: set_members(d, 10_001), "at members: it has a list of more than 10,000"),
    ],
)
async def test_an_impossible_game_is_refused_even_with_a_good_checksum(table, saved, change, cause):
    file = ("party.zip", zipped({"party.json": forged(saved, change)}))
    assert cause in (await table.gm("gm import", file=file)).refusal
    assert len((await table.rows())["parties"]) == 1


async def test_a_party_at_the_limits_comes_back_out_as_it_went_in_and_is_deleted_whole(table, saved):
    def fill(document):
        set_named_tables(document, 6, 950)
        set_key(document, [f"{n:04}" for n in range(limits.HEXES)] * 2)
        set_room_text(document, "notes", LONGEST)
        set_shared(document, *[LONGEST] * limits.JOURNEY_STAGES)
        set_members(document, 1200)

    before, gm, full = await table.rows(), elsewhere(table), forged(with_long_log(saved, 1200), fill)
    assert "Imported" in (await gm("gm import", file=("party.zip", zipped({"party.json": full})))).private
    sent, back = json.loads(full), document_of(await exported(gm))
    assert back["checksum"] == checksum(back)
    assert back["parts"].keys() == sent["parts"].keys()
    assert back["parts"]["scoped/6"] == sent["parts"]["scoped/6"]
    assert [back[name] for name in ("party", "members", "log")] == [sent[name] for name in ("party", "members", "log")]
    await gm.tap(await gm("gm delete"), "Delete")
    assert await table.rows() == before


async def test_a_large_import_that_is_cancelled_superseded_or_undone_leaves_nothing(table, saved):
    async def entries():
        return len((await table.rows())["journal"])

    before, file = await entries(), ("party.json", with_long_log(saved, 1200))
    await table.gm("gm import", file=file)
    asked = await table.gm("gm import", file=file)
    assert await entries() == before + 1200
    await table.gm.tap(asked, "Cancel")
    assert await entries() == before
    await table.gm.tap(await table.gm("gm import", file=file), "Replace")
    await table.gm.undo_import()
    assert await entries() == before + 1


async def test_an_export_survives_an_editors_encoding_indents_and_order(table, saved):
    pretty = json.dumps(json.loads(saved), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        gm = elsewhere(table)
        await gm("gm import", file=("party.json", pretty.encode(encoding)))
        assert await exported(gm) == saved


async def test_no_job_leaves_a_scratch_file(table, saved, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    untouched = tmp_path.stat().st_mtime_ns
    await table.gm("gm import", file=("party.json", await exported(table.gm)))
    await table.gm("gm import", file=("party.json", saved[:-9]))
    await table.gm("gm log", file=True)
    assert tmp_path.stat().st_mtime_ns != untouched
    assert not list(tmp_path.iterdir())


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
        asked, mark = await gm(command, **options), table.ann.mark()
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
        return sum(not row.standing.startswith("discarded") for row in (await table.rows())["parties"])

    for _ in range(7):
        await table.gm.tap(await table.gm("gm import", file=("party.json", saved)), "Replace")
    assert await parties() == 1 + 5
    for _ in range(50):
        await table.gm("gm time", add="1m")
    assert await parties() == 1 + 5
    for _ in range(10):
        await table.gm("gm time", add="1m")
    assert await parties() == 1
