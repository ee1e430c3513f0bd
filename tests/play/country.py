"""A small country to travel in."""

KEY = """
0701: (known) (safe) Highford. A walled town; the reeve is a traitor.
0601: (terrain) forest
0502: (terrain) hills
0502: A cairn with 2d4 skulls.
0303: (known) Lakeside tombs. Three doors in a cliff. (site: Tomb)
"""


async def prepare(gm, key=KEY):
    await gm("party start")
    await gm("gm settings", wander_chance=0)
    await gm.type(await gm("prep site", name="Tomb"), "!porch - hall")
    await gm.type(await gm("prep key"), key)
    await gm.type(await gm("prep terrain"), "forest: 2/3")


async def set_off(table, **settings):
    """Ann's Mira is in Highford, making for the tombs."""
    await prepare(table.gm)
    if settings:
        await table.gm("gm settings", **settings)
    await table.ann("pc add", name="Mira", int=13)
    return await table.ann.choose(await table.gm("gm place", hex="0701"), "Head for", "Lakeside")


async def reach(player, said, card):
    """Draw, and play this card. Only a watch's first draw shuffles."""
    label = next(label for label in said.labels if label.startswith(("Draw", "Next watch")))
    return await player.tap(await player.tap(said, label), card)


async def save_table(gm, text, **options):
    return await gm.type(await gm("prep table", **options), text)
