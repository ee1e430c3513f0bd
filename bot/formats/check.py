"""Read a file exactly as the bot would, and say all that was read."""

from dataclasses import dataclass, replace

from bot import formats
from bot.formats import Kind
from bot.formats.reading import Reading
from bot.formats.remarks import about, cited
from bot.formats.sites import site_text
from rules.maps.plan import Plan


@dataclass(frozen=True)
class Checked:
    kind: Kind
    text: str  # In our own format.
    remarks: tuple[str, ...]
    plan: Plan | None = None


def check(data: bytes, kind: Kind | None, choice: int | None = None) -> Checked:
    """`choice` counts from 0, as the remarks do. Raises `Unreadable`."""
    checked = _read(data, kind or formats.likely_kind(data), choice)
    others = [kind for kind in formats.mixed_kinds(data) if kind != checked.kind]
    also = (f"This file also holds a {kind}. Read it with: --as {kind}" for kind in others)
    return replace(checked, remarks=(*checked.remarks, *also))


def _read(data: bytes, kind: Kind, choice: int | None) -> Checked:
    if kind == "table":
        table = formats.read_table(data, choice)
        return Checked(kind, formats.write_table(table.value), _remarks(kind, table))
    if kind == "key":
        key = formats.read_key(data, choice)
        return Checked(kind, formats.write_key(key.value), _remarks(kind, key))
    site = formats.read_site(data, choice)
    cut_off = about("Warning: Cut off from the first area", [cited(name) for name in site.value.cut_off()])
    return Checked(kind, site_text.write(site.value), _remarks(kind, site) + cut_off, site.value)


def _remarks(kind: Kind, reading: Reading[object]) -> tuple[str, ...]:
    return (
        f"Read as a {kind}: {reading.format}",
        *(
            f"Choice {index}{' (read)' if index == reading.chosen else ''}: {label}"
            for index, label in enumerate(reading.choices)
        ),
        *(f"Renamed: {old} = {new}" for old, new in reading.renames),
        *(f"Guess: {guess}" for guess in reading.guesses),
        *(f"Warning: {warning}" for warning in reading.warnings),
    )
