import pytest


@pytest.fixture
async def waiting(table):
    """Brann has rolled lost, on the way from the crypts to the exit."""
    await table.sample()
    await table.ann("map travel", route="crypts")
    await table.gm("gm settings", pace="narrated")
    table.rng.roll(3, 4)
    return await table.ann("map travel", route="exit", reader="Brann")


async def test_a_stage_waits_pings_the_gm_and_blocks_the_players(table, waiting):
    assert waiting.pinged == [table.gm.id]
    assert "unsure" not in waiting.public
    assert "waiting for the GM" in (await table.ann("reach draw")).refusal
    assert "waiting for the GM" in (await table.ann("map give", map="odo", to="Mira")).refusal
    note = await table.gm.tap(waiting, "GM notes")
    assert "Not yet announced" in note.refusal
    assert "unsure where you are" in (await table.gm.tap(note, "Announce")).public


async def test_the_gm_chooses_another_result_and_the_log_marks_it(table, waiting):
    note = await table.gm.tap(waiting, "GM notes")
    said = await table.gm.choose(note, "Announce another", "Arrive, x3")
    assert "You reach **outer gates** after 1 hour 30 minutes" in said.public
    assert "Waiting for the GM" in said.public
    log = (await table.gm("gm log")).refusal.split("\n\n**")[0]
    assert "**set by hand**" in log
    assert "Rolled: Lost, previous area. Chosen instead" in log
    earlier = await table.gm.taps(said, "GM notes", "Earlier notes")
    assert "how it was settled" in earlier.refusal
    assert "hand" not in (await table.ann("party log")).private


async def test_the_gm_tells_them_where_they_are(table, waiting):
    said = await table.gm.tap(await table.gm.tap(waiting, "GM notes"), "Tell them")
    assert "The party is in **treasure vaults**" in said.public
    assert "Press on" in said.labels


async def test_both_statuses_offer_it_again_after_a_restart(table, waiting):
    await table.restart()
    note = await table.gm.tap(await table.ann("party status"), "GM notes")
    status = await table.gm("gm status")
    assert "Lost, previous area" in note.refusal
    assert "Lost, previous area" in status.refusal
    assert (await table.gm.tap(status, "Announce")).public
    assert "nothing changed" in (await table.gm.tap(status, "Announce")).refusal


async def test_a_secret_move_shows_what_becomes_of_the_waiting_stage(table, waiting):
    said = await table.gm("gm place", area="caves", announce=False)
    assert "changes the waiting stage" in said.refusal
    assert "really in caves" in (await table.gm.tap(said, "Announce")).private


async def test_going_back_to_automatic_releases_it(table, waiting):
    assert "unsure where you are" in (await table.gm("gm settings", pace="automatic")).public


async def test_a_party_whose_gm_has_gone_can_go_on(table, waiting):
    await table.gm.leave()
    said = await table.ann.tap(await table.ann("party status"), "Go on")
    assert "unsure where you are" in said.public
    assert not said.private
    assert "Waiting" not in (await table.ann.tap(said, "Press on")).public


async def test_a_threat_waits_until_resolved_and_then_pings_the_orienteer(table):
    await table.sample(pace="narrated")
    await table.ann("pc add", name="Ida", int=10)
    table.rng.stack("3♠")
    reach = await table.ann("reach draw", orienteer="Ida")
    assert reach.labels == ["GM notes"]
    note = await table.gm("gm status")
    assert "Threat (Old Keep), d2" in note.refusal
    assert "The GM shares" in (await table.gm.share(note)).public
    resolved = await table.gm.tap(note, "Mark resolved")
    assert f"<@{table.ann.id}>" in resolved.public
    assert "End watch" in resolved.labels
