"""The heaviest things that one user can send within the stated limits, and what another server feels of each.

An input does its set-up, and returns the work that is to be measured. That work checks the bot's answer,
and where more than one is right, returns a word for it.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import forgeries, huge, texts
from benchmarks.bystanders import Bystanders
from benchmarks.players import Table, answer, take_turns, upload
from benchmarks.report import Figure, Row, reporting_failure
from benchmarks.rig import ORIENTEER, Rig, Sizes, running
from bot.host.settings import Settings
from rules.basics import limits
from tests.wire import GUILD, Person, Upload

Work = Callable[[], Awaitable[object]]
Input = Callable[[Person, Sizes], Awaitable[Work]]

_HUGE = 100
_LIGATURE = "\ufdfa"  # It folds to 18 characters.
_AT_ONCE = 8  # As many as one user may have in hand.
_REFUSED_FILE = r"edited or damaged(?!: its checksum)|too (large|long|many)|(past|more than) 24 MB|more time or memory"


async def _long_route(gm: Person, sizes: Sizes) -> Work:
    await gm.slash("party start").ask()
    await gm.slash("pc add", name="Odo", int=16).ask()
    rooms = [f"r{number}" for number in range(int(limits.AREAS * sizes.prep))]
    await upload(gm, "prep site", "\n".join(texts.links(rooms)).encode(), name="Maze")
    await gm.slash("gm place", site="Maze", area="r0").ask()
    await gm.slash("gm map give", name="Chart", to="Odo", maker="Odo").ask()
    return lambda: answer(gm.slash("map travel", route="r1 r0 " * (limits.JOURNEY_STAGES // 2)), "Odo.*Chart")


async def _long_names(player: Person, sizes: Sizes) -> Work:
    names = [_LIGATURE, *(f"{_LIGATURE} " * 28 + str(number) for number in range(1, int(limits.AREAS * sizes.prep)))]
    await player.slash("pc add", name="Odo", int=16).ask()

    async def work() -> None:
        box = await player.text_box(player.slash("map draw", name="Chart"))
        await answer(player.submit(box, " - ".join(names)), "Odo.*Chart")
        route = " ".join(_LIGATURE * 750)
        await answer(player.slash("map travel", route=route), "where on this map you are|too many ways")

    return work


async def _far_headings(gm: Person, _: Sizes) -> Work:
    """One quick terrain makes every unseen hex worth weighing."""
    await upload(gm, "prep terrain", b"road: 4")
    await gm.slash("gm place", hex="500.500").ask()
    return lambda: asyncio.gather(
        *(answer(gm.slash("reach toward", goal="595.500"), "95 hexes") for _ in range(_AT_ONCE))
    )


async def _empty_entries(gm: Person, sizes: Sizes) -> Work:
    file = forgeries.empty_entries(sizes.prep)
    return lambda: answer(gm.slash("gm import", file=file), _REFUSED_FILE)


async def _long_row(gm: Person, sizes: Sizes) -> Work:
    file = forgeries.long_row(sizes.prep)

    async def work() -> str:
        if (outcome := await _import(gm, file)) == "loaded":
            await answer(gm.slash("gm roll", dice="threat"), "(?i)threat")
        return outcome

    return work


async def _much_prep(gm: Person, sizes: Sizes) -> Work:
    return partial(_import, gm, forgeries.much_prep(sizes.prep))


async def _same_key(gm: Person, sizes: Sizes) -> Work:
    save = partial(upload, gm, "prep key", texts.key(sizes.prep))
    await save()
    return save


async def _exports(gm: Person, _: Sizes) -> Work:
    return lambda: asyncio.gather(*(answer(gm.slash("gm export"), "The whole party") for _ in range(4)))


async def _whole_pictures(gm: Person, _: Sizes) -> Work:
    part = await answer(gm.slash("map show"), "The nearest", picture=True)
    return lambda: asyncio.gather(*(answer(gm.tap(part, "Whole map"), "Map of", picture=True) for _ in range(_AT_ONCE)))


async def _logs(gm: Person, _: Sizes) -> Work:
    return lambda: asyncio.gather(*(answer(gm.slash("party log", file=True), "The log: ") for _ in range(_AT_ONCE)))


async def _suggestions(gm: Person, sizes: Sizes) -> Work:
    await gm.slash("gm place").ask()  # In the open, any of the maps may be meant.

    async def work() -> None:
        keys = [gm.typing("map travel", route="crypts"[: n % 7]) for n in range(int(10 * _AT_ONCE * sizes.prep))]
        for start in range(0, len(keys), _AT_ONCE):
            await asyncio.gather(*(key.ask() for key in keys[start : start + _AT_ONCE]))
        assert any(key.response["data"]["choices"] for key in keys), "nothing was suggested"

    return work


async def _import(gm: Person, file: Upload) -> str:
    """It must be loaded, or refused for what it holds."""
    asked = gm.slash("gm import", file=file)
    reply = await answer(asked, f"Imported|Replace |{_REFUSED_FILE}")
    if reply.control("Replace the party"):
        await answer(asked := gm.tap(reply, "Replace the party"), "Imported")
    return "loaded" if "Imported" in asked.private else "refused"


_IN_A_NEW_PARTY: dict[str, Input] = {
    "A route of 400 stops, on 200 areas": _long_route,
    "A map of 200 names that fold to 18 times their length, and a long route on it": _long_names,
    "Eight headings at once, of 95 hexes": _far_headings,
    "Importing a tiny zip of empty log entries": _empty_entries,
    "Importing a table row of 4 MB, and rolling it": _long_row,
    "Importing 57 MB of prep, again and again": _much_prep,
    "Saving a key of 1.9 MB unchanged, again and again": _same_key,
}
_IN_THE_HUGE_PARTY: dict[str, Input] = {
    "Eight taps on the whole picture of 200 areas": _whole_pictures,
    "Eight `/party log file:` at once, of 20,000 entries": _logs,
    "Route suggestions with 50 maps of 200 areas, eight at a time": _suggestions,
    "Four exports at once of a party with all the prep that it may have": _exports,
}
_REPEATED = {_much_prep, _same_key}


async def heavy_inputs(folder: Path, sizes: Sizes) -> AsyncIterator[Row]:
    database = folder / "neighbours.db"
    async with running(ORIENTEER, database) as rig:
        await take_turns([await Table(rig, _HUGE).start_sample()], min(300, sizes.entries // 10))
    await huge.enlarge(database, _HUGE, replace(sizes, entries=sizes.entries // 5))

    async with running(ORIENTEER, database, FLOOD_LIMIT=Settings.model_fields["flood_limit"].default) as rig:
        bystanders = await Bystanders(rig).start()
        for number, (name, prepare) in enumerate((_IN_A_NEW_PARTY | _IN_THE_HUGE_PARTY).items(), _HUGE + 1):
            user = (
                Table(rig, _HUGE).gm
                if name in _IN_THE_HUGE_PARTY
                else Person(rig.discord, "mal", number, GUILD + number)
            )
            async for row in reporting_failure(name, _felt(name, prepare, user, sizes, bystanders, rig)):
                yield row


async def _felt(
    name: str, prepare: Input, user: Person, sizes: Sizes, bystanders: Bystanders, rig: Rig
) -> AsyncIterator[Figure]:
    work, outcome = await prepare(user, sizes), None

    async def every_time() -> None:
        nonlocal outcome
        for _ in range(sizes.repeats if prepare in _REPEATED else 1):
            outcome = await work()

    duration, *felt = await bystanders.beside(name, every_time())
    for figure in (replace(duration, name=f"{name} ({outcome})") if isinstance(outcome, str) else duration, *felt):
        yield figure
    if prepare in _REPEATED:
        stored = rig.stored_bytes()
        await work()
        yield Figure("… database growth from once more", (rig.stored_bytes() - stored) / 1e6, "MB", target=0.1)
