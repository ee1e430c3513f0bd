"""Read a file exactly as the bot would, and say all that was read."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot import formats
from bot.formats import remarks as words
from bot.formats.hex_keys.terrain import has_terrain
from bot.formats.reading import Reading, Unreadable
from bot.formats.remarks import Checkable
from bot.formats.sites.amending import opening_quotes
from bot.formats.sites.remarks import party_starts_at
from bot.formats.sites.text import reader as site_text
from bot.ui.gm import site_preview
from bot.ui.gm.sites import site_facts
from rules.state.site_plan import SitePlan


@dataclass(frozen=True)
class Checked:
    kind: Checkable
    text: str  # In our own format.
    remarks: tuple[str, ...]
    plan: SitePlan | None = None


def check(data: bytes, kind: Checkable | None, choice: int | None = None) -> Checked:
    """`choice` counts from 0, as the remarks do. Raises `Unreadable`."""
    checked = _read(data, kind or _likely_kind(data), choice)
    others = [held for held in formats.mixed_kinds(data) if held != checked.kind]
    also = (words.also_holds(other) for other in others)
    return replace(checked, remarks=(*checked.remarks, *also))


def for_players(data: bytes, choice: int | None = None) -> Checked:
    """Only what players can come to read of a site, with no search and no act of the GM's."""
    plan = formats.read_site(data, choice).value
    return Checked("site", "\n".join(site_preview.in_plain_sight(plan)), (), plan)


def _likely_kind(data: bytes) -> Checkable:
    """Speeds are also a well-formed table of weights, so only their names tell them apart."""
    with suppress(Unreadable):
        reading = formats.read_terrain(data)
        known = sum(has_terrain(terrain.name) and not terrain.name[0].isdigit() for terrain in reading.value)
        if 2 * known >= len(reading.value) + len(reading.warnings):
            return "terrain"
    return formats.likely_kind(data)


def _read(data: bytes, kind: Checkable, choice: int | None) -> Checked:
    if kind == "terrain":
        speeds = formats.read_terrain(data, choice)
        return Checked(kind, formats.write_terrain(speeds.value), _remarks(kind, speeds))
    if kind == "table":
        table = formats.read_table(data, choice)
        return Checked(kind, formats.write_table(table.value), _remarks(kind, table))
    if kind == "key":
        key = formats.read_key(data, choice)
        return Checked(kind, formats.write_key(key.value), _remarks(kind, key))
    site = formats.read_site(data, choice)
    plan = site.value
    needs = site_preview.needs(plan, site.doubts, len(opening_quotes(plan)))
    preview = (
        f"{site_facts(plan)}. {party_starts_at(plan.first_room)}",
        *map(words.needs_the_gm, needs),
        *site_preview.for_players(plan),
    )
    return Checked(kind, site_text.write(plan), _remarks(kind, site) + preview, plan)


def _remarks(kind: Checkable, reading: Reading[object]) -> tuple[str, ...]:
    return (
        words.read_as(kind, reading.format),
        *(words.choice(index, label, was_read=index == reading.chosen) for index, label in enumerate(reading.choices)),
        *(words.renamed(old, new) for old, new in reading.renames),
        *map(words.guess, reading.guesses),
        *map(words.warning, reading.warnings),
        *words.in_full(reading.details),
    )
