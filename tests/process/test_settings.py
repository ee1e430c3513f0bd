import pytest

from bot.host import Trouble, settings


@pytest.fixture(autouse=True)
def blank_slate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in settings.Settings.model_fields:
        monkeypatch.setenv(name.upper(), "")


def test_empty_values_are_unset(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=\nDATABASE_URL=' '\nSHARD_IDS\nFLOOD_LIMIT= \n")
    read = settings.load()
    assert (read.discord_token, read.shard_ids, read.flood_limit) == (None, None, 30)
    assert read.database_url.get_secret_value() == "sqlite:///orienteer.db"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_is_read_and_the_environment_wins(tmp_path, monkeypatch, encoding):
    text = 'discord_token = " a.b " \r\n# Café\r\nSHARD_COUNT=“3”\r\nSHARD_IDS=0, 2\r\nFLOOD_LIMIT=5\r\nOTHER=1'
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    monkeypatch.setenv("FLOOD_LIMIT", "0")
    read = settings.load()
    assert read.discord_token.get_secret_value() == "a.b"
    assert (read.shard_count, read.shard_ids, read.flood_limit) == (3, [0, 2], 0)


@pytest.mark.parametrize(
    ("count", "ids", "advice"),
    [
        ("", "0", "needs SHARD_COUNT"),
        ("0", "", "SHARD_COUNT must be"),
        ("2", "0,2", "from 0 to 1"),
        ("2", "1,1", "different numbers"),
        ("4", "0-3", "with commas"),
        ("4", ",", "with commas"),
    ],
)
def test_impossible_shards_are_refused(monkeypatch, count, ids, advice):
    monkeypatch.setenv("SHARD_COUNT", count)
    monkeypatch.setenv("SHARD_IDS", ids)
    with pytest.raises(Trouble, match=advice):
        settings.load()
