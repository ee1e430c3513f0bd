"""Hunts for files that crash a reader or keep it over a second: `python -m benchmarks.readers SECONDS [SEED]`.

Each file is a test's file with a piece of it, or a splinter of syntax, repeated up to the size limit.
With `fuzz` as the first argument, atheris (installed apart) mutates the small files instead, guided by coverage.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_SECONDS = 1
_SPLINTERS = [
    *"\n\t \"'|,;:-–[]{}()<>&#*_$`\\01dW+=~.?!/^%@",
    "\n\n",
    "\n# ",
    "\n- ",
    "\n  1 a",
    "\n> ",
    " - ",
    " to 2",
    "<td>",
]


def _readers() -> list[Callable[[bytes], object]]:
    from bot import formats

    return [formats.read_site, formats.read_table, formats.read_tables, formats.read_key, formats.read_terrain]


def _seeds() -> list[str]:
    from tests.formats import files

    named = [text for name, text in vars(files).items() if name.isupper() and isinstance(text, str)]
    return named + [path.read_text() for path in sorted(files.CASES.iterdir())]


def _read(read: Callable[[bytes], object], data: bytes) -> float:
    from bot.formats.reading import Unreadable

    start = time.process_time()
    with suppress(Unreadable):
        read(data)
    return time.process_time() - start


def _swollen(rng: random.Random, text: str) -> bytes:
    """Some pieces count as they repeat, so that they are new rows, hexes or rooms."""
    from bot.formats.reading import UPLOAD_BYTES
    from bot.formats.text.lines import MOST_LINES

    start = rng.randrange(len(text))
    if rng.random() < 0.5:
        start = text.rfind("\n", 0, start) + 1
        piece = "".join(text[start:].splitlines(keepends=True)[: rng.choice([1, 1, 2, 4, 99])])
    else:
        piece = text[start : start + rng.choice([0, 1, 3, 10])] + "".join(rng.choices(_SPLINTERS, k=rng.randint(1, 3)))
    if rng.random() < 0.5:  # Many long lines, each within the limits.
        cut = rng.randrange(len(piece))
        piece = (
            piece[:cut]
            + piece[cut : cut + rng.randint(1, 4)].replace("\n", " ") * rng.choice([10, 60, 900])
            + piece[cut:]
        )
    digit = rng.choice("x0123")
    times = min(
        (UPLOAD_BYTES - 9000) // (len(piece.encode()) + 4 * piece.count(digit)),
        (MOST_LINES - 200) // max(piece.count("\n"), 0.01),
    )
    times = min(times, rng.choice([190, 990, 4900, times, times]))
    pieces = (piece.replace(digit, str(n)) if digit != "x" else piece for n in range(int(times)))
    return (text[:start] + "".join(pieces) + text[start:]).encode()


def swell(seconds: float, seed: int) -> int:
    rng, seeds, end = random.Random(seed), _seeds(), time.monotonic() + seconds
    folder, tried, slow, slowest = Path(tempfile.mkdtemp()), 0, 0, 0.0
    while time.monotonic() < end:
        data, tried = _swollen(rng, rng.choice(seeds)), tried + 1
        (folder / "last").write_bytes(data)
        taken, name = max((_read(read, data), read.__name__) for read in _readers())
        slowest = max(slowest, taken)
        if taken > _SECONDS:
            slow += 1
            print(f"{taken:.1f} s in {name}: {(folder / 'last').rename(folder / str(tried))}", flush=True)
    print(f"{tried} files; {slow} over {_SECONDS} s; the slowest took {slowest:.2f} s.")
    return slow


def fuzz(seconds: int) -> None:
    import atheris

    with atheris.instrument_imports(include=["bot", "rules"]):
        readers = _readers()
    from tests.formats import files

    corpus = Path(tempfile.mkdtemp())
    book = files.xlsx({"a": files.sheet([["Hex", "d6"], [101, (45659, files.DATE)]])})
    for number, data in enumerate([book, *map(str.encode, _seeds())]):
        (corpus / str(number)).write_bytes(data)
    options = [f"-max_total_time={seconds}", "-max_len=3000", f"-artifact_prefix={corpus}-", "-timeout=5"]
    atheris.Setup([sys.argv[0], str(corpus), *options], lambda data: [_read(read, data) for read in readers])
    atheris.Fuzz()


if __name__ == "__main__":
    if sys.argv[1] == "fuzz":
        fuzz(int(sys.argv[2]))
    else:
        sys.exit(bool(swell(float(sys.argv[1]), int((*sys.argv, 0)[2]))))
