"""Who may start a party again, and what is said when a seat does or does not change hands."""

import pytest


@pytest.mark.parametrize("options", [{"system": "5e"}, {"sample": True}])
async def test_once_a_party_is_started_its_options_are_only_for_a_gm(table, options):
    await table.gm("party start")
    before = await table.rows()
    for person in (table.ann, table.admin):
        assert "already been started" in (await person("party start", **options)).refusal
    assert "already been started" in (await table.gm("party start")).refusal
    assert await table.rows() == before
    assert (await table.gm("party start", **options)).public


async def test_a_seat_is_given_once_and_taken_only_from_a_gm(table):
    assert "Changed by" not in (await table.gm("party start")).public
    assert "not a GM" in (await table.gm("gm seat", user=table.bob, remove=True)).refusal
    assert "Changed by gwen" in (await table.gm("gm seat", user=table.bob)).public
    assert "already a GM" in (await table.gm("gm seat", user=table.bob)).refusal


async def test_an_empty_seat_is_not_offered_to_the_first_comer(table):
    await table.gm("party start")
    await table.gm("gm seat", user=table.gm, remove=True)
    assert "Manage Server" in (await table.ann("gm status")).refusal
