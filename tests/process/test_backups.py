import asyncio
import shutil
from copy import copy

from sqlalchemy import make_url

from bot.storage.schema import REVISION
from bot.storage.sqlite_files import files_of
from tests.process.host import ROOT, deal, failed_start, needs_postgres, newcomer, orienteer, sample_gm
from tests.process.store import Store
from tests.table import fresh_database
from tests.wire import Upload, launch

NEXT_MIGRATION = f"""
from alembic import op

revision, down_revision = "9999", "{REVISION}"


def upgrade():
    with op.batch_alter_table("parties", recreate="always"):
        pass
"""


async def test_a_backup_taken_in_play_can_be_restored_after_a_crash(discord, sqlite, tmp_path):
    ann, busy = newcomer(discord), newcomer(discord)
    async with launch(discord, DATABASE_URL=sqlite.url):
        hand = await deal(ann)
        backing_up = asyncio.create_task(orienteer(tmp_path, "backup", "saved.db"))
        while not backing_up.done():
            assert (await busy.slash("party rest", hours=1).ask()).public
        assert "Parties: 2" in backing_up.result().out
        await ann.tap(copy(hand), ":pick:").ask()
        assert "Stop the bot first" in (await orienteer(tmp_path, "restore", "saved.db")).complaint
    assert files_of(sqlite.file)[1].stat().st_size  # The kill has left a log that the backup must not meet.

    assert (await orienteer(tmp_path, "restore", "saved.db")).status == 0
    assert await Store(f"sqlite:///{next(tmp_path.glob('*.replaced-*[0-9]'))}").moves(ann) == 2
    assert await sqlite.moves(ann) == 1
    await sqlite.require_whole()
    async with launch(discord, DATABASE_URL=sqlite.url):
        assert (await ann.tap(hand, ":pick:").ask()).public


async def test_nothing_is_overwritten_by_accident(discord, sqlite, tmp_path):
    assert "There is no file" in (await orienteer(tmp_path, "backup", "saved.db")).complaint
    assert not list(tmp_path.iterdir())
    async with launch(discord, DATABASE_URL=sqlite.url) as bot:
        await deal(newcomer(discord))
        await bot.stop()
    before, notes = sqlite.file.read_bytes(), tmp_path / "notes.txt"
    notes.write_text("Not a database. " * 20)
    causes = {
        "backup notes.txt": "already exists",
        "backup orienteer.db --force": "the database itself",
        "restore notes.txt": "not a database",
    }
    runs = await asyncio.gather(*(orienteer(tmp_path, *command.split()) for command in causes))
    assert all(cause in ran.complaint for ran, cause in zip(runs, causes.values(), strict=True))
    assert sqlite.file.read_bytes() == before
    assert notes.read_text().startswith("Not a")

    assert (await orienteer(tmp_path, "backup", "notes.txt", "--force")).status == 0
    sqlite.file.write_bytes(b"Damaged. " * 1000)
    assert "Parties: 1" in (await orienteer(tmp_path, "restore", "notes.txt")).out
    await sqlite.require_whole()


async def test_an_upgrade_backs_up_first_and_the_old_version_then_refuses(discord, sqlite, tmp_path):
    newer = tmp_path / "newer"
    for package in ("bot", "migrations"):
        shutil.copytree(ROOT / package, newer / package)
    (newer / "migrations/versions/9999_next.py").write_text(NEXT_MIGRATION)
    with (newer / "bot/storage/schema.py").open("a") as schema:
        schema.write('REVISION = "9999"\n')

    async with launch(discord, DATABASE_URL=sqlite.url):
        await sample_gm(discord)
    before = await sqlite.everything()
    async with launch(discord, DATABASE_URL=sqlite.url, PYTHONPATH=f"{newer}:{ROOT}") as bot:
        assert "to 9999" in bot.output
    assert await sqlite.everything() == before
    assert await Store(f"{sqlite.url}.schema-{REVISION}.backup").everything() == before
    assert "written by a newer Orienteer" in await failed_start(discord, DATABASE_URL=sqlite.url)


@needs_postgres
async def test_a_game_moves_to_postgres_and_is_backed_up_from_there(discord, sqlite, store, tmp_path):
    ann = newcomer(discord)
    async with launch(discord, DATABASE_URL=sqlite.url):
        hand, gm = await deal(ann), await sample_gm(discord)
        await gm.slash("prep key", file=Upload("key.txt", "0101 地下墓地".encode())).ask()
    plain = store.url.replace("postgresql://", "postgres://")
    assert "Parties: 2" in (await orienteer(tmp_path, "copy-db", "orienteer.db", plain)).out
    assert await store.everything() == await sqlite.everything()
    assert "already holds parties" in (await orienteer(tmp_path, "copy-db", sqlite.url, plain)).complaint

    async with launch(discord, DATABASE_URL=plain):
        assert (await ann.tap(hand, ":pick:").ask()).public
        assert (await deal(newcomer(discord))).public
        assert "Parties: 3" in (await orienteer(tmp_path, "backup", "saved.db", DATABASE_URL=plain)).out
    assert await Store(f"sqlite:///{tmp_path}/saved.db").everything() == await store.everything()

    async with fresh_database() as empty:
        url = make_url(empty)
        bare = f"postgresql://{url.username}@{url.host}:{url.port or 5432}/{url.database}?sslmode=prefer"
        await orienteer(tmp_path, "restore", "saved.db", DATABASE_URL=bare, PGPASSWORD=url.password or "")
        assert await Store(empty).everything() == await store.everything()

    await store.query("UPDATE alembic_version SET version_num = '9999'")
    assert "written by a newer Orienteer" in await failed_start(discord, DATABASE_URL=plain)
