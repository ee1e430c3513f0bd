"""Scripted players, who choose each move from the last reply and insist that it is a real one."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from benchmarks.rig import Rig
from tests.wire import Interaction, Person, until

Script = Iterator[tuple[str, Interaction]]

_PAUSE_SECONDS = 0.003


class Caller:
    """All that the floor can answer."""

    def __init__(self, rig: Rig, channel: int) -> None:
        self.rig, self.channel, self.moves = rig, channel, 0
        self.player = Person(rig.discord, "ann", channel)
        self._script = self.script()

    def script(self) -> Script:
        while True:
            yield "draw", self.player.slash("reach draw", modifier=2)

    async def move(self) -> tuple[str, float]:
        """Its kind, and the seconds from the gateway's event to the reply."""
        kind, interaction = next(self._script)
        await interaction.ask(seconds=120)
        if not interaction.messages:  # A tap that was deferred edits its buttons first.
            await until(lambda: interaction.messages)
        assert kind == "place" or interaction.public, f"a {kind} was refused: {interaction.private}"
        self.moves += 1
        return kind, interaction.acknowledged_at - interaction.sent_at


class Table(Caller):
    """The GM places the party; then a player follows a map for two stages, and draws and picks through a watch."""

    def __init__(self, rig: Rig, channel: int) -> None:
        super().__init__(rig, channel)
        self.gm = Person(rig.discord, "gwen", channel, id=1)

    def script(self) -> Script:
        while True:
            yield "place", self.gm.slash("gm place", area="treasure vaults")
            yield "travel", self.player.slash("map travel", route="outer gates")
            while True:
                yield "draw", (hand := self.player.slash("reach draw", orienteer="Odo"))
                yield "pick", (pick := self.player.tap(hand.messages[0], ":pick:"))
                again = pick.messages[0].control("Draw again")
                if not again or "100%" in again["label"]:
                    break

    async def start_sample(self) -> "Table":
        await self.gm.slash("party start", sample=True).ask()
        return self


class Audit:
    """Checks that each move made within it added exactly one row to its party's journal."""

    def __init__(self, tables: Sequence[Caller]) -> None:
        self._tables = tables

    def __enter__(self) -> None:
        self._before = self._unaccounted()

    def __exit__(self, failure: object, *_: object) -> None:
        assert failure or self._unaccounted() == self._before, "moves were lost, doubled or refused"

    def _unaccounted(self) -> list[int]:
        entries = Counter(self._tables[0].rig.entries())
        return [entries[table.channel] - table.moves for table in self._tables]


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
