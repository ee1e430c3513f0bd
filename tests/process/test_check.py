import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.formats.reading import UPLOAD_BYTES
from tests.process.host import orienteer


async def test_a_site_is_printed_and_drawn_even_through_a_windows_pipe(tmp_path):
    (tmp_path / "keep.txt").write_text("gate - 地下墓地\nwell\n", encoding="utf-16")
    ran = await orienteer(tmp_path, "check", "keep.txt", "--as", "site", "--png", "k.png", PYTHONIOENCODING="cp1252")
    assert (ran.status, ran.out.splitlines()) == (0, ["gate - 地下墓地", "well"])
    assert 'Cannot be reached: "well"' in ran.err
    assert (tmp_path / "k.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.txt", "No such file"),
        (".", "is a folder"),
        ("huge.txt", "larger than 2 MB"),
        ("table.txt --png table.png", "Only a site can be drawn"),
        ("site.txt --png site.txt", "would replace site.txt"),
    ],
)
def test_a_file_that_will_not_do_gives_the_cause(tmp_path, monkeypatch, arguments, cause):
    (tmp_path / "huge.txt").write_bytes(b"a" * (UPLOAD_BYTES + 1))
    (tmp_path / "table.txt").write_text("1-3 goblins\n4-6 an ogre\n")
    (tmp_path / "site.txt").write_text("gate - yard\n")
    monkeypatch.chdir(tmp_path)
    ran = CliRunner().invoke(app, f"check {arguments}", catch_exceptions=False)
    assert ran.exit_code == 1
    assert cause in ran.stderr


def test_what_players_can_read_is_printed_alone(tmp_path, monkeypatch):
    key = "## 1. Den\nRead aloud: Straw.\n\nAn ogre. Exits: north arch to 2, secret hatch to 3\n## 2. Pit\nMud.\n"
    (tmp_path / "key.md").write_text(f"{key}## 3. Hoard\nRead aloud: Gold.\n")
    monkeypatch.chdir(tmp_path)
    ran = CliRunner().invoke(app, "check key.md --players", catch_exceptions=False)
    assert ran.output == "- Names: Room 1 to Room 2\n- Ways: north arch, south arch\n- Read aloud: Straw.\n"
    whole = CliRunner().invoke(app, "check key.md", catch_exceptions=False)
    assert whole.stderr.endswith("- Names: Room 3\n- Ways: hatch\n- Read aloud in 3. Hoard: Gold.\n")


@pytest.mark.parametrize(
    ("text", "arguments", "printed"),
    [
        ("forest 0.5\nroad: 150%\nsea: 0\n", "", "forest: 1/2\nroad: 3/2\nsea: impassable\n"),
        ("Terrain,Speed\nhills,half\n", "", "hills: 1/2\n"),
        ("Wald: 2/3\n", "--as terrain", "Wald: 2/3\n"),
        ("Result,Weight\ngoblins,3\nforest trolls,1\nrats,2\n", "", "die: "),
    ],
)
def test_terrain_speeds_are_read_and_told_from_a_table(tmp_path, monkeypatch, text, arguments, printed):
    (tmp_path / "file.txt").write_text(text)
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(app, f"check file.txt {arguments}", catch_exceptions=False).stdout.startswith(printed)
