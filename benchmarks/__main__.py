"""Measure the real process against the fake Discord, and print a Markdown table. Linux only."""

import argparse
import asyncio
import gc
import tempfile
from pathlib import Path

from benchmarks import report, scale, speed
from benchmarks.rig import QUICK, Sizes

# The stages of `scale` build on one database, in this order.
_PARTS = {
    "start": (speed.start_up,),
    "play": (speed.play,),
    "pictures": (scale.drawing,),
    "scale": (scale.crowd, scale.huge_party, scale.large_files),
}


async def _measure(parts: list[str], folder: Path, sizes: Sizes) -> None:
    print(report.machine(folder), report.HEADING, sep="\n\n")
    gc.disable()  # A collection in this process would be charged to whichever bot it was timing.
    for stage in (stage for part in parts for stage in _PARTS[part]):
        async for figure in stage(folder, sizes):
            print(figure, flush=True)
        gc.collect()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=_PARTS, help="run just this part")
    parser.add_argument("--quick", action="store_true", help="tiny sizes: shows that it works, and nothing more")
    parser.add_argument("--folder", type=Path, default=Path(), help="on the disk to measure (default: here)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="benchmark-", dir=options.folder.resolve()) as folder:
        asyncio.run(_measure(options.only or list(_PARTS), Path(folder), QUICK if options.quick else Sizes()))


main()
