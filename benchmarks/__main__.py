"""Measure the real process against the fake Discord, and print Markdown tables. Linux only."""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import cards, copying, inventing, neighbours, postgres, recap, report, scale, speed
from benchmarks.rig import QUICK, Sizes

# The stages of `scale` build on one database, in this order.
_PARTS = {
    "start": (speed.start_up,),
    "play": (speed.play,),
    "cards": (cards.with_pictures,),
    "postgres": (postgres.play,),
    "pictures": (scale.drawing, scale.first_preview),
    "scale": (scale.crowd, scale.huge_party, scale.large_files),
    "neighbours": (neighbours.heavy_inputs,),
    "copy": (copying.over_as_much,),
    "recap": (recap.after_a_long_history,),
    "invent": (inventing.many_seeds, inventing.beside_others),
}


async def _measure(parts: list[str], folder: Path, sizes: Sizes) -> list[report.Row]:
    rows = []
    gc.disable()  # A collection in this process would be charged to whichever bot it was timing.
    for part in parts:
        start = time.perf_counter()
        for stage in _PARTS[part]:
            rows += [row async for row in report.reporting_failure(part, stage(folder, sizes))]
            gc.collect()
        print(f"Measured {part} in {time.perf_counter() - start:.0f} s.", file=sys.stderr)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=_PARTS, help="run just this part")
    parser.add_argument("--quick", action="store_true", help="tiny sizes: shows that it works, and nothing more")
    parser.add_argument("--folder", type=Path, default=Path(), help="on the disk to measure (default: here)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=options.folder.resolve()) as folder:
        print(report.machine(Path(folder)), end="\n\n", flush=True)
        rows = asyncio.run(_measure(options.only or list(_PARTS), Path(folder), QUICK if options.quick else Sizes()))
    print(report.tables(rows))
    sys.exit(bool(report.failures(rows)))  # A missed target is a result, not a failure.


main()
