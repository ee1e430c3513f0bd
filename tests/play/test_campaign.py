"""What a campaign remembers: the recap, notes in the open, supplies, weather, and another party's knowledge."""

import re

import pytest

from tests.play.test_tells import assert_no_tell

HOUR = 3600
KEY = """0101: (known) (safe) Inn. A warm place.
0102: (terrain) forest
0103: (known) Tomb. Doors in a cliff. (site: Keep)
0104: (name: Cairn) A cairn with the idol in it.
0105: (known) Tower. Far off.
0202: (terrain) hills"""
SITE = "!door - hall (way: arch) - vault (way: iron door, locked)\nhall - cell (way: hatch)\nhall ? niche (way: panel)"


async def in_the_country(gm):
    await gm("gm settings", wander_chance=0, explore="players")
    await gm.type(await gm("prep site", name="Keep"), SITE + "\nvault: (aloud) Gold lies heaped.")
    await gm.type(await gm("prep key"), KEY)
    await gm("gm place", hex="0101")


async def delve(table, gm, ann):
    await gm("gm place", hex="Tomb")
    lock = await ann.taps(await ann("party status"), "Enter", "arch", "iron door")
    return await gm.tap(lock, "Allow")


async def supplies(person, text):
    return await person.type(await person("party supplies"), text)


async def weather(gm, text, **options):
    return await gm.type(await gm("prep table", kind="weather", **options), text)


async def moved(table, gm):
    """To another channel, by export and import."""
    there = gm.at(table.guild.create_text_channel("moved"))
    await there("gm import", file=("party.json", await (await gm("gm export")).attachments[0].read()))
    return there


async def test_a_party_that_uses_none_of_them_sees_none(table):
    await table.sample()
    told = [await table.ann(command) for command in ("party camp", "party status", "map show")]
    told += [await table.ann("party rest", hours=48), await table.ann("party light", kind="torch")]
    assert not re.search("Supplies|Left:|low|Dawn,|Notes", "".join(each.public for each in told))


async def test_a_recap_is_one_card_of_the_last_sitting_as_the_players_were_told_it(table):
    gm, ann = table.gm, table.ann
    await in_the_country(gm)
    await gm("gm reveal", hex="0104")
    await table.env.advance_time(7 * HOUR)
    await gm.type(await gm("prep table", kind="threat"), "a ghoul with a secret name\na ghoul with a secret name")
    table.rng.stack("3♠")
    await ann("reach draw")
    await gm.share(await gm("gm status"), "Something *thin* follows you.")
    await ann("reach end")
    for _ in range(4):
        await ann("party rest", hours=1)
    await delve(table, gm, ann)
    await gm("gm place", area="cell")
    await gm("gm undo")
    await table.env.advance_time(6 * 24 * HOUR)
    recap = await ann("party recap")
    assert (len(recap.messages), [file["filename"] for file in recap.card.files]) == (1, ["map.png"])
    for fact in (
        "Tomb > door > hall > vault.",
        "1 threat",
        r"Something \*thin\* follows",
        "hatch (hall)",
        "visited:** ",
    ):
        assert fact in recap.public
    assert not re.search("ghoul|cell|niche|Cairn\\*\\* went", recap.public)


async def test_a_recap_runs_back_past_tonights_first_moves_and_by_post_for_a_week(table):
    gm = table.gm
    await in_the_country(gm)
    for day, hex_name in enumerate(("0102", "0103", "0104", "0105")):
        await table.env.advance_time((3 + day % 2) * 24 * HOUR)
        await gm("gm place", hex=hex_name)
    assert "Inn > hex 0102 > Tomb > hex 0104 > Tower" in (await gm("party recap")).public
    await gm("gm settings", pace="encounters")
    assert "went: hex 0104 > Tower" in (await gm("party recap")).public.replace("Tomb > ", "")
    assert "0102" not in (await gm("party recap")).public


async def test_a_recap_of_much_long_text_is_still_one_message(table):
    await table.sample()
    for number in range(14):
        await table.gm.share(await table.gm("gm roll", dice="threat"), f"Tale {number} " + "🐉" * 1900)
    recap = await table.ann("party recap")
    assert (len(recap.messages), "Tale 13" in recap.public, "Tale 0" in recap.public) == (1, True, False)


async def test_notes_in_the_open_go_on_a_hex_or_a_known_place(table):
    gm, ann = table.gm, table.ann
    await gm("party start")
    assert "has no hex" in (await ann("map note", text="here")).refusal
    await in_the_country(gm)
    assert "at **Inn**" in (await ann("map note", text="good *beds*")).public
    await ann("map note", text="wolves", area="202")
    await ann("map note", text="trapped", area="tom")
    assert "no place called" in (await ann("map note", text="x", area="Cairn")).refusal
    assert await ann.suggestions("map note", "area", "t") == ["Tomb", "Tower"]
    await ann("map note", text="-", area="0202")
    assert "wolves" not in (await ann("map show")).public
    await gm("gm undo")
    shown = (await (await moved(table, gm))("map show")).public
    assert "- **Inn (0101)**: good \\*beds\\*\n- **0202**: wolves\n- **Tomb (0103)**: trapped" in shown


async def test_the_clock_and_the_lights_spend_supplies_and_nothing_is_forbidden_at_zero(table):
    gm, ann = table.gm, table.ann
    await gm("party start")
    said = await supplies(ann, "rations: 12, 3 a day\n- 4 Torches\nlamp oil x1\nrope = 1")
    assert "Supplies: rations 12 (3 a day), Torches 4, lamp oil 1, rope 1." in said.public
    assert "**Running low:** lamp oil 1." in said.public
    assert "Left" not in (await ann("party rest", hours=23)).public
    assert "Left: rations 9." in (await ann("party rest", hours=1)).public
    assert "Left: Torches 3." in (await ann("party light", kind="torch")).public
    await ann("party light", kind="out")
    assert "Left" not in (await ann("party light", kind="torch")).public
    assert "**Running low:** rations 0, lamp oil 1." in (await gm("gm time", add="5d")).public
    assert "Left: rations 9." in (await gm("gm time", add="-5d")).public
    await ann("party light", kind="lantern")
    assert "A lantern is lit" in (await ann("party light", kind="lantern")).public
    for _ in range(2):
        await gm("gm undo")
    assert (
        await (await moved(table, gm))("party supplies")
    ).typed == "rations: 9, 3 a day\nTorches: 3\nlamp oil: 1\nrope: 1"
    assert "Supplies: none." in (await supplies(ann, "-")).public


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rations: lots", "Line 1"),
        ("rope: 1\nrations: -3", "Line 2"),
        ("water: 1.5", "Line 1"),
        ("rope: 1\nROPE: 2", "already a supply"),
        ("gold: 1,000,000", "from 0 to 999,999"),
        ("\n".join(f"thing {'x' * n}: 1" for n in range(13)), "the limit is 12"),
    ],
)
async def test_supplies_that_cannot_be_read_are_refused_and_kept(table, text, cause):
    refused = await supplies(table.ann, text)
    assert cause in refused.refusal
    assert (await table.ann.tap(refused, "Fix the text")).typed == text


async def test_supplies_that_changed_under_an_open_box_are_asked_about(table):
    await supplies(table.ann, "torches: 6")
    box = await table.ann("party supplies")
    await table.bob("party light", kind="torch")
    question = await table.ann.type(box, "torches: 6\nrope: 1")
    assert "Someone changed this" in question.refusal
    assert "torches 6, rope 1" in (await table.ann.tap(question, "Overwrite")).public


async def test_weather_is_told_at_each_dawn_in_the_open(table):
    gm, ann = table.gm, table.ann
    await in_the_country(gm)
    assert (
        "**Players read this** at each dawn"
        in (await weather(gm, "1-6 1d1 days of {sky} [secret]a curse[/secret]")).private
    )
    await gm.type(await gm("prep table", kind="other", name="sky"), "1-6 rain")
    await weather(gm, "1-6 Mist in the trees", terrain="forest")
    assert "means nothing" in (await gm("prep table", kind="weather", when="night")).refusal
    assert "a curse" in (await gm("gm roll", dice="weather")).refusal
    told = (await ann("party rest", hours=50)).public
    assert re.findall("Dawn.*", told) == ["Dawn, day 2: 1 days of rain", "Dawn, day 3: 1 days of rain"]
    await gm("gm undo")
    gm = await moved(table, gm)
    await gm("gm place", hex="0102")
    assert "Dawn, day 2: Mist" in (await gm("gm time", add="1d")).public
    assert (await gm("gm time", add="100d")).public.count("Mist") == 5
    await gm("gm place", site="Keep")
    assert "Dawn" not in (await gm("gm time", add="1d")).public
    assert "Removed the weather table" in (await gm("prep remove", kind="weather")).private


async def test_another_party_sets_out_with_what_the_first_knows(table):
    gm, ann = table.gm, table.ann
    await in_the_country(gm)
    await gm("gm reveal", hex="0104")
    await ann("map note", text="good beds")
    await delve(table, gm, ann)
    await ann("map note", text="emptied")
    await gm("gm note", text="They took all the gold.")
    heir = gm.at(table.guild.create_text_channel("second"))
    await heir("gm settings", wander_chance=0)
    preview = await heir("prep copy", from_=table.channel, known=True)
    assert "**These players will learn**" in preview.private
    assert "learns all that another knows" in (await heir.tap(preview, "Copy")).public
    assert (
        "already has all" in (await heir.tap(await heir("prep copy", from_=table.channel, known=True), "Copy")).refusal
    )
    await heir("gm undo")
    assert not (await table.game(heir.channel)).paths()
    await heir.tap(await heir("prep copy", from_=table.channel, known=True), "Copy")

    heir = await moved(table, heir)
    await heir("gm place", hex="Tomb")
    country = (await heir("map show")).public
    assert ("**Cairn** (0104)" in country, "good beds" in country) == (True, True)
    game = await table.game(heir.channel)
    assert (game.land("0101").seen["0102"], game.keyed("0104")[0].found) == ("forest", True)
    await heir.tap(await heir("party status"), "Enter")
    vault = await heir("map travel", route="vault")
    while "Press on" in vault.labels:
        vault = await heir.tap(vault, "Press on")
    assert not re.search("locked|Gold lies heaped", vault.public)
    assert "They took all the gold." in vault.private
    assert "emptied" in (await heir("map show")).public


async def test_a_party_keeps_its_own_numbers_for_rooms_that_both_know(table):
    key = "".join(f"## {n}. Cell\nExits: {n + 1}\n" for n in range(1, 6)).encode()
    heir = table.gm.at(table.guild.create_text_channel("second"))
    for gm, rooms in ((table.gm, "245"), (heir, "53")):
        await gm.tap(await gm("prep site", name="Key", file=("key.md", key)), "Save and enter")
        for room in rooms:
            await gm("gm place", area=f"{room}. Cell")
        await gm("map note", text=f"in {rooms[-1]}")
    await heir.tap(await heir("prep copy", from_=table.channel, known=True), "Copy")
    progress = (await table.game((await moved(table, heir)).channel)).progress(1)
    assert [true[0] + number[-1] for true, number in progress.numbers] == ["11", "52", "33", "24", "45"]
    assert progress.map_notes == (("Room 3", "in 3"), ("Room 2", "in 5"))


async def test_none_of_them_tells_a_secret(table):
    async def play(gm, ann, secret):
        await in_the_country(gm)
        await weather(gm, "1-6 Sun")
        await weather(gm, "1-6 Mist", terrain="hills")
        await supplies(ann, "rations: 4, 2 a day")
        await delve(table, gm, ann)
        await gm("gm place", hex="0102")
        await secret(gm)
        table.rng.seed(3)
        await ann("party rest", hours=24)
        await ann("map note", text="camp")
        await ann("map note", text="x", area="Cairn")
        await ann.suggestions("map note", "area")
        for command in ("party recap", "map show", "party supplies", "party status"):
            await ann(command)
        heirs = table.guild.create_text_channel("heirs")
        ann.channel = heirs
        await gm.at(heirs).tap(await gm.at(heirs)("prep copy", from_=gm.channel, known=True), "Copy")
        await gm.at(heirs)("gm place", hex="Tomb")
        await ann.tap(await ann("party recap"), "Enter")
        await ann("map show")

    async def secrets(gm):
        await gm("gm place", hex="0202", announce=False)
        await gm("gm roll", dice="3d6", reason="a plot")
        await gm("gm note", text="cursed", hex="0102")
        await gm.type(
            await gm("prep site", name="Keep"), f"{SITE}\nvault: (aloud) Gold lies heaped.\nvault ? pit - lair"
        )
        await gm.type(await gm("prep key"), KEY.replace("Cairn", "Barrow"))

    assert "Dawn, day 2: Sun" in await assert_no_tell(table, play, secrets)
