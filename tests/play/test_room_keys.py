"""From a published key to a played dungeon."""

import re
from random import Random

import pytest

from tests.formats.files import CASES
from tests.play.test_delving_at_random import any_tap, assert_exports_and_undoes
from tests.play.test_secrecy import Witness
from tests.table import Said

KEY = """# The Salt Cellar
### 1. Stair Foot
> Wet steps end at an iron gate.

Two lookouts doze by the door to 2.
### 2. Brine Vats (ooze)
Three vats, one half-full.

An ooze lies in the third.
### 3. Tally Room
Ledgers rot on a desk.
### 4. Strongroom
> Salt bricks.
"""


async def upload(gm, player, key=KEY, **settings):
    await player("pc add", name="Mira", int=16)
    await gm("gm settings", **{"wander_chance": 0, "explore": "players", "search_chance": 0, **settings})
    return await gm("prep site", name="Cellar", file=("cellar.md", key.encode()))


async def with_ways(gm, said, text, label="Ways"):
    return await gm.type(await gm.tap(said, label), text)


async def test_a_key_and_one_text_box_make_a_playable_site(table):
    gm, ann = table.gm, table.ann
    preview = await upload(gm, ann, search_chance=6)
    assert "No ways join the rooms yet" in preview.private
    assert "# 1 mentions 2" in (await gm.tap(preview, "Ways")).typed
    await table.restart()
    preview = await with_ways(gm, preview, "1-2 (north door)-3, 2?4")
    assert "4 rooms, 3 links (1 secret)" in preview.private
    assert "- Ways: north door, south door" in preview.private
    assert (await preview.attachments[-1].read()).startswith(b"\x89PNG")
    foot = await gm.tap(preview, "Save and enter")
    assert foot.public.startswith("You are in **Room 1**.\n\n**06:00**")
    await ann("map draw")
    vats = await ann.tap(foot, "north door")
    assert "10 minutes on, you enter **Room 2**." in vats.public
    note = await gm.tap(vats, "GM notes")
    assert "**2\\. Brine Vats (ooze)** (Room 2)" in note.private
    assert note.labels[:3] == ["1. Stair Foot (Room 1, south door)", "3. Tally Room (way 2)", "4. Strongroom (secret)"]
    assert "you enter **Room 3**" in (await ann.tap(await ann.tap(vats, "Search"), "way 3")).public
    assert "**Room 2**: Room 1, Room 3" in (await ann("map show")).public
    out = await ann("map travel", route="exit")
    assert "Room 3 > Room 2 > Room 1" in out.public
    assert "out in the open" in (await ann.tap(out, "Way out")).public


@pytest.mark.parametrize("pace", ["automatic", "encounters"])
async def test_a_key_is_played_with_no_ways_set_beforehand(table, pace):
    gm, ann = table.gm, table.ann
    foot = await gm.tap(await upload(gm, ann, pace=pace), "Save and enter")
    box = await gm.tap(foot, "Read it out")
    assert box.typed == "Wet steps end at an iron gate."
    assert "> Wet steps.\n" in (await gm.type(box, "Wet steps.")).public
    assert not (await with_ways(gm, foot, "1?4", "Set the ways")).public
    box = await gm.tap(foot, "Set the ways")
    assert box.typed.startswith("!1?4\n")
    vats = await ann.tap(await gm.type(box, f"{box.typed}\n1-2 (arch)"), "arch")
    note = await gm.tap(vats, "GM notes")
    assert (await gm.tap(note, "Read it out")).typed == "Three vats, one half-full."
    said = await with_ways(gm, note, "2-1 (arch), 2-3 (stairs down)", "Set the ways")
    said = await gm.tap(note, "Resolved") if pace == "encounters" else said
    assert "you enter **Room 3**" in (await ann.tap(said, "stairs down")).public
    assert (await table.game()).plan(1).is_secret("1. Stair Foot", "4. Strongroom")


@pytest.mark.parametrize("saved", [False, True])
async def test_ways_that_are_refused_are_kept_however_often(table, saved):
    gm = table.gm
    said = await upload(gm, table.ann)
    if saved:
        await gm.tap(said, "Save")
        said = await gm("prep show", site="Cellar")
    box = await gm.tap(said, "Ways")
    for wrong in range(5, 12):
        refused = await gm.type(box, f"1-2\n2-{wrong}")
        assert f'Line 2 ("2-{wrong}"): there is no room "{wrong}"' in refused.refusal
        box = await gm.tap(refused, "Fix the text")
        assert box.typed == f"1-2\n2-{wrong}"
    taken = await gm.type(box, "1-2-3")
    assert 'Cannot be reached: "4. Strongroom"' in taken.refusal
    assert taken.attachments[-1].filename.endswith(".png")


async def test_a_co_gms_ways_are_not_overwritten_unseen(table):
    await table.gm.tap(await upload(table.gm, table.ann), "Save")
    shown = await table.gm("prep show", site="Cellar")
    late = await table.gm.tap(shown, "Ways")
    await with_ways(table.gm, shown, "1-2")
    refused = await table.gm.type(late, "1-3")
    assert "Someone changed these ways" in refused.refusal
    assert "Saved" in (await with_ways(table.gm, refused, "1-3", "Fix the text")).refusal


async def test_quotes_and_names_are_shown_before_they_are_saved_and_can_be_taken_back(table):
    gm = table.gm
    preview = await with_ways(gm, await upload(gm, table.ann), "1-2-3, 2?4")
    assert "Wet steps" not in preview.private
    preview = await gm.tap(await gm.tap(preview, "Read the quotes aloud"), "Use my names")
    seen, later = preview.private.split("Past a secret way")
    assert "- Names: Stair Foot, Brine Vats, Tally Room\n- Read aloud in 1. Stair Foot: Wet steps" in seen
    assert "Salt bricks." in later
    assert "Wet steps" not in (await gm.tap(preview, "Keep the quotes")).private
    foot = await gm.tap(await gm.send_id(preview.control("Use numbers")[1]["custom_id"]), "Use my names")
    assert "**Stair Foot**.\n> Wet steps end at an iron gate." in (await gm.tap(foot, "Save and enter")).public


async def test_ways_in_doubt_are_listed_and_opened_with_no_label(table):
    key = "## 1. Hall\nExits: door to 2 (stuck), secret door to 3, arch to 4\n## 2. A\n## 3. B\n## 4. C\n"
    preview = await upload(table.gm, table.ann, key)
    assert '1. Hall to 2. A ("door to 2 (stuck)")' in preview.private
    entered = await table.gm.tap(await table.gm.tap(preview, "Open these ways"), "Save and enter")
    assert Said([m for m in entered.messages if not m.flags.ephemeral], None).labels[:3] == ["way 1", "arch", "Search"]


async def test_the_party_starts_where_the_ways_say(table):
    preview = await upload(table.gm, table.ann, (CASES / "overview-room.md").read_text())
    assert "# 2: Yard" in (await table.gm.tap(preview, "Ways")).typed
    entered = await table.gm.tap(await with_ways(table.gm, preview, "2-3-4"), "Save and enter")
    assert "They are in **2\\. Yard**" in entered.private


async def test_the_ways_box_serves_200_rooms_and_then_areas_are_suggested(table):
    key = "".join(f"### {n}. Cell of the {n}th abbot\nRead aloud: Dust lies on cot {n}.\n" for n in range(1, 201))
    ways = ", ".join(f"{n}-{n + 1} (iron door)" for n in range(1, 200))
    preview = await with_ways(table.gm, await upload(table.gm, table.ann, key), ways)
    assert (len(preview.messages), "199 links" in preview.private) == (1, True)
    assert "Dust lies on cot 200." in (await preview.attachments[0].read()).decode()
    assert "200 (iron door)" in (await table.gm.tap(preview, "Ways")).typed
    entered = await table.gm.tap(await table.gm.tap(preview, "Save with these areas"), "Enter")
    assert "You are in **Room 1** (Area 1)" in entered.public


async def test_each_party_has_its_own_numbers_on_a_copied_map_and_in_its_tables(table):
    gm, there = table.gm, table.gm.at(table.guild.create_text_channel("second"))
    await gm.tap(await with_ways(gm, await upload(gm, table.ann), "1-2, 1-3"), "Save and enter")
    await gm("gm place", area="Tally")
    await gm("map note", text="ledgers")
    await gm.type(await gm("prep table", kind="wandering", areas="Tally"), "a clerk")
    await gm("gm map give", name="Chart", to="Mira")
    await there("pc add", name="Odo", int=10)
    await there.tap(await there("prep copy", from_=table.channel), "Copy")
    await there("gm place", site="Cellar", area="Brine")
    await there("gm map copy", from_=table.channel, map="Chart", to="Odo")
    game = await table.game(there.channel)
    assert dict(game.progress(1).numbers) == {
        "2. Brine Vats (ooze)": "Room 1",
        "1. Stair Foot": "Room 2",
        "3. Tally Room": "Room 3",
    }
    assert (game.graph(1).neighbours("Room 2"), game.progress(1).map_notes) == (
        ("Room 1", "Room 3"),
        (("Room 3", "ledgers"),),
    )
    await there("gm place", area="Room 3")
    assert "a clerk" in (await there("gm roll", dice="wandering")).private


def twin_key(script, secrets):
    """Ten rooms in plain sight, under numbers, names and notes that differ, among secret rooms that differ."""
    rooms = [*range(10), *(f"lair {n}" for n in range(secrets.randrange(4)))]
    rooms.sort(key=lambda room: room if isinstance(room, int) else secrets.uniform(0, 10))
    number = {room: index for index, room in enumerate(rooms, 1)}
    key = "".join(
        f"## Floor {secrets.random()}\n" * (room in (0, 5))
        + f"### {number[room]}. {secrets.random()}\n> {secrets.random()}\n"
        for room in rooms
    )
    ways = [f"{number[script.randrange(n)]}-{number[n]}{script.choice(['', ' (door)'])}" for n in range(1, 10)]
    ways += [f"{number[secrets.randrange(10)]}?{number[room]}" for room in rooms if isinstance(room, str)]
    return key, ", ".join(ways), number


@pytest.mark.parametrize("seed", range(4))
async def test_players_receive_the_same_whatever_a_keys_secrets(table, seed):
    seen = []
    for twin in "ab":
        script, secrets = Random(seed), Random(f"{twin}{seed}")
        channel = table.guild.create_text_channel("twin")
        gm, ann = table.gm.at(channel), Witness(table.ann.at(channel))
        key, ways, number = twin_key(script, secrets)
        await gm.tap(await with_ways(gm, await upload(gm, ann, key), ways), "Save and enter")
        await ann("map draw")
        for step in range(14):
            if secrets.random() < 0.3:
                await gm("gm place", area=f"{secrets.choice(list(number.values()))}. ", announce=False)
                await gm("gm undo")
            if step == 5 and "lair 0" in number:
                box = await gm.tap(await gm("prep show", site="Cellar"), "Ways")
                await gm.type(box, f"{box.typed}\n{number[secrets.randrange(10)]}?{number['lair 0']}")
            table.rng.dice.clear()
            table.rng.roll(*[1, 2] * 20)
            await any_tap(gm, ann, script)
        await gm("gm map give", name="Chart", to="Mira", maker="Mira")
        await ann("map show", map="Chart")
        await ann.suggestions("map travel", "route")
        seen.append(await ann.received())
    assert re.search(r"Room \d", "".join(seen[0]))
    assert seen[0] == seen[1]


async def test_numbers_are_exported_and_undone(table):
    rng = Random(1)
    key, ways, _ = twin_key(rng, rng)
    await table.gm.tap(await with_ways(table.gm, await upload(table.gm, table.ann, key), ways), "Save and enter")
    await assert_exports_and_undoes(table, lambda: any_tap(table.gm, table.ann, rng), 15)


@pytest.mark.parametrize("other", ["Crypt", "Well"])
async def test_a_name_that_rooms_share_is_numbered_as_they_are_found(table, other):
    gm, key = table.gm, f"## 1. Hall\nBare.\n## 2. {other}\nCold.\n## 3. Crypt\nDamp.\n## 4. {other}\nDark."
    hall = await gm.tap(await gm.tap(await upload(gm, table.ann, key), "Use my names"), "Save and enter")
    await with_ways(gm, await gm.tap(hall, "GM notes"), "!1?2, 1-3, 3-4", "Set the ways")
    await table.site((await gm("prep site", name="Cellar")).typed, "Cellar")
    crypt = await table.ann.tap(await table.ann("party status"), "way 1")
    assert "you enter **Crypt**" in crypt.public
    assert {"Crypt": "**Crypt 2**", "Well": "**Well**"}[other] in (await table.ann.tap(crypt, "way 2")).public


async def test_a_key_that_is_uploaded_again_keeps_its_ways_and_names(table):
    gm = table.gm
    preview = await with_ways(gm, await upload(gm, table.ann), "!1-2 (north door)-3, 2?4")
    await gm.tap(await gm.tap(preview, "Use my names"), "Save")
    before = (await table.game()).plan_as_written(1)
    await gm.tap(await gm("prep site", name="Cellar", file=("cellar.md", KEY.replace("rot", "lie").encode())), "Save")
    after = (await table.game()).plan_as_written(1)
    assert after.notes != before.notes
    assert after.but(notes=before.notes) == before
    shorter = await gm("prep site", name="Cellar", file=("cellar.md", KEY.split("### 4", maxsplit=1)[0].encode()))
    assert "3 rooms, 2 links" in shorter.private


async def test_setting_a_rooms_ways_refuses_bare_numbers_and_names_what_it_removes(table):
    gm = table.gm
    foot = await gm.tap(await with_ways(gm, await upload(gm, table.ann), "!1-2, 1?4"), "Save and enter")
    note = await gm.tap(foot, "GM notes")
    assert "both its ends, as in: 1-2" in (await with_ways(gm, note, "2, 3", "Set the ways")).refusal
    saved = await with_ways(gm, note, "1-2, 1-3", "Set the ways")
    assert "**Removed**, since they were not in the box: 1. Stair Foot to 4. Strongroom" in saved.private.replace(
        "\\", ""
    )
