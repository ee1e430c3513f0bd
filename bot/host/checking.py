"""The files that `orienteer check` reads and writes."""

from pathlib import Path

from bot import pictures
from bot.formats.check import Checked, check, for_players
from bot.formats.reading import UPLOAD_BYTES, Unreadable
from bot.formats.remarks import Checkable, named
from bot.host import Trouble
from bot.pictures.gm_scene import GmScene
from bot.pictures.scene import Scene


def read(file: Path, kind: Checkable | None, choice: int | None, *, players: bool) -> Checked:
    if players and kind not in (None, "site"):
        raise Trouble(f"--players is for a site, not {named(kind)}.")
    try:
        if file.is_dir():
            raise Trouble(f"{file} is a folder. Name a file in it.")
        with file.open("rb") as stream:
            data = stream.read(UPLOAD_BYTES + 1)  # Enough for the reader to see that it is too large.
        return for_players(data, choice) if players else check(data, kind, choice)
    except OSError as error:
        raise Trouble(f"Cannot read {file}: {error.strerror}.") from None
    except Unreadable as error:
        raise Trouble(f"{file}: {error}") from None


def draw(checked: Checked, source: Path, out: Path) -> None:
    if checked.plan is None:
        raise Trouble(f"Only a site can be drawn, and this was read as {named(checked.kind)}.")
    plan = checked.plan.joined_up if checked.plan.graph.lines else checked.plan
    scene = GmScene(
        Scene(source.stem, plan.graph),
        plan.secret_links,
        areas=tuple((area.name, area.rooms) for area in plan.areas),
        locked=tuple((way.a, way.b) for way in plan.ways if way.locked),
    )
    try:
        if out.exists() and out.samefile(source):
            raise Trouble(f"The picture would replace {source} itself. Give it another name.")
        out.write_bytes(pictures.draw(scene))
    except OSError as error:
        raise Trouble(f"Cannot write {out}: {error.strerror}.") from None
