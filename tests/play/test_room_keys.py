from tests.play.test_secrecy import Witness

KEY = """# The Salt Cellar
## Smugglers' floor
### 1. Stair Foot
> Wet steps end at an iron gate.

Exits: north door to {vats}, east arch to 4
{strongroom}
### {vats}. Brine Vats
> Three vats, one half-full.

> [!gm]
> An ooze lies in the third.

Stairs go down to 5.{secret_door}
### 4. Tally Room
Ledgers rot on a desk.
## The drowned shrine
### 5. Landing
A locked gate leads west to 6.
### 6. Altar
"""
PLAIN = KEY.format(vats=2, strongroom="", secret_door="")
WITH_A_SECRET = KEY.format(
    vats=3, strongroom="### 2. Strongroom\n> Salt bricks.\n\nExits: 3", secret_door=" A secret door leads east to 2."
)


async def enter(gm, player, key):
    await player("pc add", name="Mira", int=16)
    await gm("gm settings", wander_chance=0, explore="players", search_chance=0)
    preview = await gm("prep site", name="Cellar", file=("cellar.md", key.encode()))
    return await gm.tap(preview, "Save and enter")


async def test_a_room_key_is_played_by_taps_and_its_names_stay_with_the_gm(table):
    await table.gm("party start")
    foot = await enter(table.gm, table.ann, WITH_A_SECRET)
    assert "> Wet steps end at an iron gate." in foot.public
    vats = await table.ann.tap(foot, "north door")
    assert "you enter **Room 2** (Area 1).\n> Three vats, one half-full.\n" in vats.public
    assert "ooze" not in vats.public
    note = await table.gm.tap(vats, "GM notes")
    assert "Brine Vats" in note.private
    assert "An ooze lies in the third." in note.private
    assert "2. Strongroom (secret, east door)" in note.labels
    landing = await table.ann.tap(vats, "stairs down")
    assert "you enter **Room 4** (Area 2)" in landing.public
    asked = await table.ann.tap(landing, "west gate")
    assert "Allow" in asked.labels


async def test_players_receive_the_same_with_and_without_a_secret_room(table):
    received = []
    for key in (PLAIN, WITH_A_SECRET):
        channel = table.guild.create_text_channel("table")
        gm, ann = table.gm.at(channel), Witness(table.ann.at(channel))
        await gm("party start")
        said = await enter(gm, ann, key)
        await ann("map draw")
        for label in ("east arch", "Back", "north door", "Search", "stairs down"):
            said = await ann.tap(said, label)
        await ann("map show")
        received.append(await ann.received())
    assert "Room 4" in "".join(received[0])
    assert received[0] == received[1]
