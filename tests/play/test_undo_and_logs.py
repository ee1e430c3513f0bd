async def test_undoing_a_selection_gives_back_the_same_hand_with_new_buttons(table):
    await table.sample()
    table.rng.stack("3♥ 5♣")
    hand = await table.ann("reach draw")
    old = hand.control("5♣")[1]["custom_id"]
    reach = await table.ann.tap(hand, "3♥")
    undone = await table.gm("gm undo")
    assert "takes back" in undone.public
    assert undone.labels == hand.labels
    assert "nothing changed" in (await table.ann.send_id(old)).refusal
    assert "nothing changed" in (await table.ann.send_id(reach.control("End watch")[1]["custom_id"])).refusal
    assert "**5♣**" in (await table.ann.tap(undone, "5♣")).public


async def test_undo_goes_fifty_deep_and_keeps_no_more_than_sixty(table):
    for _ in range(79):
        await table.gm("gm time", add="1m")
    assert len((await table.rows())["undo_images"]) < 60
    for _ in range(50):
        await table.gm("gm undo")
    assert (await table.party()).clock == 360 + 29


async def test_undo_passes_over_rolls_and_seats(table):
    await table.gm("gm time", add="1h")
    await table.gm("gm roll", dice="d6")
    await table.gm("gm seat", user=table.bob)
    await table.gm("gm undo")
    assert (await table.party()).clock == 360
    assert "nothing left to undo" in (await table.bob("gm undo")).refusal


async def test_secret_changes_and_their_undoing_leave_buttons_and_log_alone(table):
    await table.sample()
    table.rng.stack("3♥ 5♣")
    hand = await table.ann("reach draw")
    log = (await table.ann("party log")).private
    for command, options in (
        ("gm roll", {"dice": "threat"}),
        ("gm place", {"area": "ossuary", "announce": False}),
        ("gm map set", {"map": "odo", "lie": True}),
        ("gm settings", {"wander_chance": 5}),
        ("prep route", {"hexes": "0101"}),
        ("gm undo", {}),
    ):
        assert (await table.gm(command, **options)).refusal
    assert (await table.site("a - b", "Mine")).refusal
    assert (await table.ann("party log")).private == log
    assert "**3♥**" in (await table.ann.tap(hand, "3♥")).public


async def test_the_log_pages_newest_first_in_both_directions(table):
    for minutes in range(1, 25):
        await table.ann("party light", kind="torch", minutes=minutes)
    page = await table.ann("party log")
    assert page.private.startswith("**24**")
    await table.ann.tap(page, "Older")
    await table.ann.tap(page, "Older")
    assert (page.private[:5], page.labels) == ("**4**", ["Newer"])
    await table.ann.tap(page, "Newer")
    assert (page.private[:6], page.labels) == ("**14**", ["Newer", "Older"])


async def test_the_files_read_as_a_report_and_only_the_gms_has_the_truth(table):
    await table.sample()
    table.rng.roll(5, 5)
    await table.ann("map travel", route="exit", reader="Brann")
    await table.gm("gm place", area="ossuary", announce=False)
    await table.gm("gm time", add="1d")
    await table.gm("gm undo")
    public = (await (await table.ann("party log", file=True)).attachments[0].read()).decode()
    secret = await table.gm("gm log", file=True)
    truth = (await secret.attachments[0].read()).decode()
    assert secret.refusal
    assert public.startswith("# Expedition log\n\n## Played on ")
    assert public.index("leads by") < public.index("**taken back**")
    for words in ("*Truth:* ", "2d6 = 10 vs 5", "secret · **set by hand**", "ossuary", "**undone**"):
        assert words in truth
        assert words not in public
