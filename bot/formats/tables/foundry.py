"""Foundry VTT's RollTable JSON, old and new."""

from bisect import bisect_left
from functools import partial
from itertools import pairwise

from pydantic import AliasChoices, BaseModel, Field

from bot.formats.choices import MOST_CHOICES, Choice
from bot.formats.json_models import validated
from bot.formats.reading import Reading, Unreadable
from bot.formats.tables import die
from bot.formats.tables import remarks as words
from bot.formats.tables.builder import RawRow, TableBuilder, require_table_size, write_span
from bot.formats.tables.links import Links, table_name
from bot.formats.tables.spans import Span
from bot.formats.text.lines import checked_text
from bot.formats.text.markup import without_markup
from rules.state.tables import Table

_MOST_TOGETHER = 50


class _Result(BaseModel):
    range: tuple[int, int] | None = None
    weight: int | None = Field(1, ge=0)
    text: str | None = None
    name: str | None = None
    description: str | None = None
    uuid: str | None = Field(None, alias="documentUuid")
    collection: object = Field(None, validation_alias=AliasChoices("documentCollection", "collection"))
    document: object = Field(None, validation_alias=AliasChoices("documentId", "resultId"))

    def parts(self, links: Links) -> list[str]:
        """Its name and description. Where the result is another table, that table's `{name}` comes first."""
        parts = [without_markup(links.braced(part)) for part in (self.name, self.description, self.text) if part]
        table = links.by_id(self.uuid or str(self.document))
        if not table and parts and (self.collection == "RollTable" or "RollTable." in (self.uuid or "")):
            table = table_name(parts[0])
        return [f"{{{table}}}", *(part for part in parts[1:] if part != parts[0])] if table else parts


class _RollTable(BaseModel):
    formula: str | None = None
    results: list[_Result] = Field(fail_fast=True)


def choices(value: object, links: Links) -> list[Choice[Table]]:
    """One exported table, a list of them, or an adventure or compendium that holds such a list."""
    if isinstance(value, dict):
        value = [value] if "results" in value else value.get("tables") or value.get("items")
    tables = list(filter(_is_table, value))[: MOST_CHOICES + 1] if isinstance(value, list) else []
    found = []
    for number, table in enumerate(tables, 1):
        label = str(table.get("name") or words.unnamed_table(number))
        found.append(Choice(label, partial(_read, table, links), name=table_name(label)))
        if identifier := table.get("_id"):
            links.learn_id(str(identifier), table_name(label))
    return found


def _is_table(value: object) -> bool:
    if not isinstance(value, dict) or not isinstance(results := value.get("results"), list):
        return False
    return "formula" in value or any(isinstance(row, dict) and "range" in row for row in results[:1])


def _read(value: dict[str, list[object]], links: Links) -> Reading[Table]:
    require_table_size(len(value["results"]))
    table = validated(_RollTable, value, "foundry")
    builder = TableBuilder(words.FOUNDRY_FORMAT, hinted_die=die.named_in((table.formula or "").replace(" ", "")))
    # Until a table is normalised, its results may all have the range that they were made with.
    unset = builder.hinted_die != "1d1" and len(table.results) > 1 and {r.range for r in table.results} == {(1, 1)}
    high, blank, linked = 0, [], []
    for number, result in enumerate(table.results, 1):
        low, high = result.range if result.range and not unset else (high + 1, high + (result.weight or 1))
        text = ": ".join(dict.fromkeys(filter(None, result.parts(links))))
        if not text and result.uuid:
            text = words.foundry_document(result.uuid)
            linked.append(write_span(low, high))
        if not text:
            blank.append(write_span(low, high))
        builder.rows.append(RawRow(words.at_result(number, text), Span(low, high), text))
    builder.warnings += words.results_with_only_an_id(linked)
    builder.warnings += words.blank_results_skipped(blank)
    if unset:
        builder.guesses.append(words.RANGES_FROM_WEIGHTS)
    _draw_together(builder)
    return builder.finish()


def _draw_together(builder: TableBuilder) -> None:
    """Foundry gives every result whose range holds the roll, so each stretch of rolls becomes one row."""
    results = [(raw.span.low, raw.span.high, raw) for raw in builder.rows if raw.span]
    ranges = sorted((low, high) for low, high, _ in results)
    if any(low > high for low, high in ranges) or all(a[1] < b[0] for a, b in pairwise(ranges)):
        return
    rows, joint = [], []
    ends = sorted({end for low, high in ranges for end in (low, high + 1)})
    stretches: list[list[RawRow]] = [[] for _ in ends[1:]]
    for low, high, raw in results:
        for drawn in stretches[bisect_left(ends, low) : bisect_left(ends, high + 1)]:
            drawn.append(raw)
            if len(drawn) > _MOST_TOGETHER:
                raise Unreadable(words.too_many_together(raw.where, _MOST_TOGETHER))
    for (start, stop), drawn in zip(pairwise(ends), stretches, strict=True):
        if drawn:
            texts = [raw.text for raw in drawn if raw.text]
            text = checked_text("\n".join(texts), drawn[0].where)
            rows.append(RawRow(drawn[0].where, Span(start, stop - 1), text))
            if len(texts) > 1:
                joint.append(write_span(start, stop - 1))
    if joint:
        builder.rows = rows
        builder.guesses += words.drawn_together(joint)
