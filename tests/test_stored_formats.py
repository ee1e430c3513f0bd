"""Every released format must open for ever. Never edit these fixtures: add new ones beside them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.storage import codec, schema
from bot.storage.migrate import revision_of
from rules.state.country import Extent
from tests.table import open_table

FIXTURES = Path(__file__).with_name("fixtures")
CODECS = {
    "party": codec.PARTY,
    "told": codec.TOLD,
    "noted": codec.NOTED,
    "handout": codec.HANDOUT,
    "scope": codec.SCOPE,
    **codec.PARTS,
}


def shapes():
    """Each stored type's fields, without the titles and docstrings that may change freely."""

    def bare(node):
        if isinstance(node, dict):
            return {key: bare(value) for key, value in node.items() if key not in {"title", "description"}}
        return [bare(each) for each in node] if isinstance(node, list) else node

    schemas = {name: bare(each.adapter.json_schema()) for name, each in CODECS.items()}
    types = {name: shape for each in schemas.values() for name, shape in each.pop("$defs").items()}
    return {**schemas, **types}


def test_the_stored_json_has_the_pinned_shape():
    lines = (FIXTURES / "shapes.jsonl").read_text(encoding="utf-8").splitlines()
    assert shapes() == dict(map(json.loads, lines)), "see 'Changing a stored format' in docs/architecture.md"


async def test_the_migrations_build_the_schema(table):
    def differences(connection):
        return revision_of(connection), compare_metadata(MigrationContext.configure(connection), schema.metadata)

    assert await table.env.bot.database.read(differences) == (schema.REVISION, [])


async def assert_it_is_the_fixture_game(table):
    status = (await table.gm("gm status")).private
    for fact in ("Really in **treasure vaults**", "last knew **crypts**", "maker's Int 11, a lie", "played by ann"):
        assert fact in status
    prep = (await table.gm("prep show")).private
    for fact in (
        "10 areas, 9 links (1 secret), 1 note",
        "wandering table (d4, 4 rows)",
        "2 entries in 2 hexes, 1 found",
    ):
        assert fact in prep
    log = (await (await table.gm("gm log", file=True)).attachments[0].read()).decode()
    for fact in ("**Joker as 2♦", "keyed to hex 0101", "**undone**", "Chosen instead", "no such way"):
        assert fact in log
    assert "unsure where you are" in (await table.gm.tap(await table.gm("gm status"), "Announce")).public


async def load(table, folder):
    """As someone new, since the simulator gives out the ids that are in the file again."""
    await table.env.advance_time(3600)
    table.gm = table.person("gwen")
    await table.gm("gm import", file=("party.json", (FIXTURES / folder / "party.json").read_bytes()))


async def test_an_export_of_format_1_opens(table):
    await load(table, "format-1")
    await assert_it_is_the_fixture_game(table)


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-1" / "orienteer.db", tmp_path))


def move_to(table, database):
    with closing(sqlite3.connect(database)) as stored, stored:
        stored.execute("UPDATE parties SET guild_id = ?, channel_id = ?", (table.guild.id, table.channel.id))
        stored.execute("UPDATE parties SET recent_interactions = ''")  # The simulator gives the same ids again.
        stored.execute("UPDATE members SET user_id = ? WHERE is_gm", (table.gm.id,))


async def test_a_database_of_format_1_opens_with_its_buttons_and_undo(database):
    async with open_table(url=f"sqlite:///{database}") as table:
        move_to(table, database)
        notes = (FIXTURES / "format-1" / "button-id.txt").read_text().strip()
        assert "Not yet announced" in (await table.gm.send_id(notes)).private
        await assert_it_is_the_fixture_game(table)
        for _ in range(12):
            assert "Undone" in (await table.gm("gm undo")).private
        await table.require_sizes_in_step()


async def assert_it_is_the_expedition(table):
    gm = table.gm
    status = await gm("gm status")
    for fact in ("**Waiting for you:** a threat", "really in hex **0503**", "making for Highford", "wolves"):
        assert fact in status.private
    assert "**Cairn** (0502)" in (await gm("map show")).public
    for fact in ("The table **beasts**", "threat table (day)", "forest (67% speed)", "1 found"):
        assert fact in (await gm("prep show")).private
    await gm.tap(status, "Resolved")
    inside = await gm("gm place", area="hall")
    assert "The altar is cracked" in inside.private
    assert "iron gate" in inside.labels


async def test_an_export_of_format_2_opens(table):
    await load(table, "format-2")
    await assert_it_is_the_expedition(table)


async def test_a_database_of_format_2_opens_with_its_buttons_and_undo(tmp_path):
    database = shutil.copy(FIXTURES / "format-2" / "orienteer.db", tmp_path)
    async with open_table(url=f"sqlite:///{database}") as table:
        move_to(table, database)
        notes = (FIXTURES / "format-2" / "button-id.txt").read_text().strip()
        assert "wolves" in (await table.gm.send_id(notes)).private
        await assert_it_is_the_expedition(table)
        for _ in range(20):
            assert "Undone" in (await table.gm("gm undo")).private


async def test_a_lock_that_a_party_of_format_2_walked_through_unawares_stays_open(tmp_path):
    database = shutil.copy(FIXTURES / "format-2" / "orienteer.db", tmp_path)
    with closing(sqlite3.connect(database)) as stored, stored:
        stored.execute("""UPDATE parties SET state = replace(state, '"explores":true', '"explores":false')""")
        site, progress = (
            json.loads(stored.execute("SELECT body FROM parts WHERE path = ?", [path]).fetchone()[0])
            for path in ("site/1", "past/1")
        )
        lock = next([way["a"], way["b"]] for way in site["data"]["ways"] if way["locked"])
        progress["data"] |= {"walked": [lock[::-1]], "unlocked": []}
        stored.execute("UPDATE parts SET body = ? WHERE path = 'past/1'", [json.dumps(progress)])
    async with open_table(url=f"sqlite:///{database}") as table:
        move_to(table, database)
        assert (await table.game()).progress(1).has_unlocked(*lock)
        await table.require_sizes_in_step()


async def assert_it_is_the_cellar(table):
    gm = table.gm
    assert "The party is in hex **0504**" in (await gm("gm status")).private
    assert (await table.game()).extent == Extent(1, 1, 5, 5)
    assert "A cairn with skulls" in (await gm("gm log")).private
    assert "**Vault**: Stair Foot" in (await gm("map show", map="Mira")).public
    assert "**Vault 2**" in (await gm("gm place", site="Cellar", area="2. Vault")).public


async def test_an_export_of_format_3_opens(table):
    await load(table, "format-3")
    await assert_it_is_the_cellar(table)


async def test_a_database_of_format_3_opens_and_undoes_a_copy(tmp_path):
    database = shutil.copy(FIXTURES / "format-3" / "orienteer.db", tmp_path)
    async with open_table(url=f"sqlite:///{database}") as table:
        move_to(table, database)
        await assert_it_is_the_cellar(table)
        for _ in range(6):
            assert "Undone" in (await table.gm("gm undo")).private
        assert [entry.text for entry in (await table.game()).key()] == ["An old entry"]
        await table.require_sizes_in_step()


async def assert_it_is_the_adventure(person):
    assert "Supplies: rations 9 (3 a day), torches 6." in (await person("party status")).public
    log = (await (await person("party log", file=True)).attachments[0].read()).decode()
    for fact in ("An adventure begins", "good beds", "Dawn, day 2:", "the bronze key"):
        assert fact in log


async def test_an_export_of_an_adventure_of_format_3_opens(table):
    await load(table, "format-3-adventure")
    await assert_it_is_the_adventure(table.gm)
    assert (await table.game()).hex_notes[0][1] == "good beds"


async def test_an_adventure_of_format_3_is_played_on_and_ended(tmp_path):
    database = shutil.copy(FIXTURES / "format-3-adventure" / "orienteer.db", tmp_path)
    async with open_table(url=f"sqlite:///{database}") as table:
        move_to(table, database)
        ann = table.ann
        await assert_it_is_the_adventure(ann)
        assert "You try **the bronze key**" in (await ann.tap(await ann("party status"), "door with a bronze")).public
        assert "The seed was 12" in (await ann.taps(await ann("party status"), "End the adventure", "End it")).public


if __name__ == "__main__":  # make shapes
    pinned = "".join(f"{json.dumps(each)}\n" for each in sorted(shapes().items()))
    (FIXTURES / "shapes.jsonl").write_text(pinned, encoding="utf-8")
