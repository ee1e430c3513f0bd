"""Scripted players, who choose each move from the last reply and insist that it is a real one."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from itertools import cycle
from typing import Self

from benchmarks import texts
from benchmarks.rig import Rig
from tests.wire import GUILD, Interaction, Message, Person, Upload, until

Script = Iterator[tuple[str, Interaction]]

DELVE = "Deep Galleries"

_PAUSE_SECONDS = 0.003
_REST_OF_A_REPLY_SECONDS = 20


def shown(interaction: Interaction) -> list[Message]:
    """Its messages so far, without the placeholder that a deferral leaves."""
    return [message for message in interaction.messages if message.content not in {"", "…"}]


async def reply(interaction: Interaction) -> Message:
    """The first message, or the card that it went on. A tap may close its own card before that."""
    await interaction.ask()
    return (shown(interaction) or await until(lambda: shown(interaction)))[0]


async def answer(interaction: Interaction, expected: str, *, picture: bool = False) -> Message:
    """The message that matches the pattern `expected`, or with `picture`, the one that has a picture."""

    def matching() -> Message | None:
        found = next((each for each in shown(interaction) if re.search(expected, each.content, re.DOTALL)), None)
        return (
            next((each for each in shown(interaction) if "map.png" in each.files), None) if found and picture else found
        )

    first = await reply(interaction)
    try:
        return await until(matching, _REST_OF_A_REPLY_SECONDS)
    except TimeoutError:
        raise AssertionError(
            f"expected {expected!r}{' and a picture' * picture}, not {first.content[:500]!r}"
        ) from None


async def upload(gm: Person, command: str, text: bytes, **options: object) -> None:
    preview = await answer(gm.slash(command, file=Upload("prep.txt", text), **options), "Nothing is saved yet")
    await answer(gm.tap(preview, ":save:"), "Saved")


class Caller:
    """All that the floor can answer."""

    def __init__(self, rig: Rig, channel: int, server: int = GUILD) -> None:
        self.rig, self.channel, self.moves = rig, channel, 0
        self.player = Person(rig.discord, "ann", channel, server)
        self._script = self.script()

    def script(self) -> Script:
        while True:
            yield "draw", self.player.slash("reach draw", modifier=2)

    async def move(self) -> tuple[str, float]:
        """Its kind, and the seconds from the gateway's event to the reply."""
        kind, interaction = next(self._script)
        await reply(interaction)
        assert kind in {"place", "undo"} or interaction.public, f"a {kind} was refused: {interaction.private}"
        self.moves += 1
        return kind, interaction.acknowledged_at - interaction.sent_at


class Table(Caller):
    """The GM places the party; then a player follows a map for two stages. Then in the open, a watch is played."""

    def __init__(self, rig: Rig, channel: int, server: int = GUILD, gm: int = 1) -> None:
        super().__init__(rig, channel, server)
        self.gm = Person(rig.discord, "gwen", channel, server, id=gm)

    def script(self) -> Script:
        while True:
            yield "place", self.gm.slash("gm place", area="treasure vaults", site="Old Keep")
            yield "travel", self.player.slash("map travel", route="outer gates")
            yield "place", self.gm.slash("gm place")
            yield from self._watch("pick")

    def _watch(self, kind: str) -> Script:
        while True:
            yield "draw", (hand := self.player.slash("reach draw", orienteer="Odo"))
            yield kind, (pick := self.player.tap(shown(hand)[0], ":pick:"))
            again = shown(pick)[0].control("Draw again")
            if not again or "100%" in again["label"]:
                break

    async def start_sample(self, *, pictures: bool = False) -> Self:
        await self.gm.slash("party start", sample=True).ask()
        if not pictures:
            await self.gm.slash("gm settings", pictures=False).ask()
        return self

    async def prepare(self, *, small_prep: bool = True) -> Self:  # noqa: ARG002
        """Add what the script needs beyond the sample. The huge party has its own prep already."""
        return self


class Tapper(Table):
    """After the first draw, a player goes from watch to watch by taps alone."""

    def script(self) -> Script:
        yield "place", self.gm.slash("gm place")
        yield "draw", (last := self.player.slash("reach draw", orienteer="Odo"))
        while True:
            card = shown(last)[0]
            again = card.control("Draw again")
            labels = (":pick:", "End watch" if again and "100%" in again["label"] else "Draw", "Next watch")
            yield "tap", (last := self.player.tap(card, next(filter(card.control, labels))))


class Explorer(Table):
    """A player taps down a corridor of unexplored rooms, and the GM takes those steps back."""

    def script(self) -> Script:
        yield "place", self.gm.slash("gm place", site=DELVE, area=texts.CORRIDOR[0])
        while True:
            yield "look", (last := self.gm.slash("map explore"))
            for _ in texts.CORRIDOR[1:]:
                yield "step", (last := self.player.tap(next(m for m in shown(last) if m.public), "north door"))
            assert texts.CORRIDOR[-1] in last.public, last.public
            for _ in texts.CORRIDOR[1:]:
                yield "undo", self.gm.slash("gm undo")

    async def prepare(self, *, small_prep: bool = True) -> Self:
        if small_prep:
            await upload(self.gm, "prep site", texts.delve(0), name=DELVE)
        return self


class Rider(Table):
    """The GM places the party on a hex; then a player sets a heading, and draws and picks through a watch."""

    def script(self) -> Script:
        for row in cycle(range(2, 10)):
            yield "place", self.gm.slash("gm place", hex=f"01{row:02}")
            yield "heading", self.player.slash("reach toward", goal=f"10{row:02}")
            yield from self._watch("reach")

    async def prepare(self, *, small_prep: bool = True) -> Self:
        if small_prep:
            await upload(self.gm, "prep key", texts.key(0))
            await upload(self.gm, "prep terrain", texts.terrain(0))
        return self


class Delver(Table):
    """As a `Rider`, but from area to area of the largest site, by a map of it."""

    def script(self) -> Script:
        for start in cycle(range(0, 40, 5)):
            yield "place", self.gm.slash("gm place", site=DELVE, area=f"cell {start}")
            yield "heading", self.player.slash("reach toward", goal=f"Level {35 + start // 10}")
            yield from self._watch("reach")

    async def prepare(self, *, small_prep: bool = True) -> Self:  # noqa: ARG002
        await upload(self.gm, "prep site", texts.delve(1), name=DELVE)
        await answer(self.gm.slash("gm map give", name="Survey", to="Odo", maker="Odo", site=DELVE), "shows")
        return self


@asynccontextmanager
async def audited(tables: Sequence[Caller]) -> AsyncIterator[None]:
    """Checks that each move made within it added exactly one row to its party's journal."""

    async def unaccounted() -> list[int]:
        entries = Counter(await tables[0].rig.entries())
        return [entries[table.channel] - table.moves for table in tables]

    before = await unaccounted()
    yield
    assert await unaccounted() == before, "moves were lost, doubled or refused"


async def take_turns(callers: Sequence[Caller], moves: int, in_a_row: int = 1) -> list[dict[str, list[float]]]:
    """Each caller's latencies by kind of move, with one move in flight at a time."""
    latencies: list[dict[str, list[float]]] = [defaultdict(list) for _ in callers]
    for _ in range(moves // in_a_row):
        for caller, timed in zip(callers, latencies, strict=True):
            for _ in range(in_a_row):
                kind, seconds = await caller.move()
                timed[kind].append(seconds)
            await asyncio.sleep(_PAUSE_SECONDS)  # What a bot does after replying must not slow its rival.
    return latencies
