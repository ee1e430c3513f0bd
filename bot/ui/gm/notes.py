"""Secret events in words."""

from collections.abc import Iterable
from typing import assert_never

from bot.ui.text import bold, counted, lines, listed, percent, plain, quote
from rules.events import secret as e
from rules.maps.map_roll import ROW_TOPS, Cell, MapRoll, stage_odds
from rules.maps.score import Hindrance, Score
from rules.settings import MapCheck

_HINDRANCES: dict[Hindrance, str] = {
    "damaged": "damaged",
    "incomplete": "incomplete",
    "impaired": "an impaired reader",
    "lie": "a lie",
    "off the map": "no route from where they really are",
    "ruling": "your ruling",
}
_FAILURES = {
    "new": "Lost, new area",
    "random": "Lost, random area",
    "previous": "Lost, previous area",
    "stuck": "Stuck",
}


def describe_notes(events: Iterable[e.SecretEvent]) -> str:
    """Stages that share a score share one line of odds."""
    text: list[str] = []
    odds: dict[int, str] = {}
    for event in events:
        text.append(_roll(event) if isinstance(event, e.RollEvent) else _ruling(event))
        if isinstance(event, e.StageRolled | e.MapRolledAlone):
            ahead = event.stages_ahead if isinstance(event, e.StageRolled) else 1
            score = event.roll.score.value
            odds.setdefault(score, odds_line(score, event.roll.check, ahead))
    return lines(*text, *odds.values())


def odds_line(score: int, check: MapCheck, stages: int = 1) -> str:
    odds = stage_odds(score, check)
    text = (
        f"At {score} a stage arrives {percent(odds.arrive)}, is lost {percent(odds.lost)}, stuck {percent(odds.stuck)}."
    )
    if stages > 1:
        text += f" The whole route, {stages} stages without a slip: {percent(odds.arrive ** min(stages, 1000))}."
    return text


def score_text(score: Score) -> str:
    parts = [f"Int {score.intelligence}, own map"]
    if score.maker_intelligence is not None:
        best = f"Wis {score.wisdom}" if score.wisdom > score.intelligence else f"Int {score.intelligence}"
        parts = [f"maker {score.maker_intelligence}", best]
    if score.hindrances:
        parts.append(f"halved: {', '.join(_HINDRANCES[each] for each in score.hindrances)}")
    return f"{score.value} ({', '.join(parts)})"


def cell_text(cell: Cell) -> str:
    if cell.outcome != "arrive":
        return _FAILURES[cell.outcome]
    return f"Arrive, x{cell.time:g}" + (", no wandering rolls" if cell.skips_wandering else "")


def cell_label(cell: Cell) -> str:
    low, high = ROW_TOPS[cell.row - 1] + 1 if cell.row else 2, ROW_TOPS[cell.row]
    return (
        f"{cell_text(cell)} ({'success' if cell.success else 'failure'} on {low if low == high else f'{low}-{high}'})"
    )


def _dice(roll: MapRoll) -> str:
    return f"2d6 = {roll.total}{'' if roll.d20 is None else f', d20 = {roll.d20}'} vs {score_text(roll.score)}"


def _roll(event: e.RollEvent) -> str:
    match event:
        case e.StageRolled():
            return _stage(event)
        case e.EncounterRolled(table, keyed, rolled):
            title = "Wandering monster" if table == "wandering" else table.capitalize()
            if keyed:
                return f"{title}, keyed to hex {plain(keyed.hex)}:\n{quote(keyed.text)}"
            if rolled is None:
                return f"{title}: yours to invent. `/prep table kind: {table}` lets me roll it."
            roll = f"{title}, {plain(rolled.roll.notation)} = {rolled.roll.total}:"
            return f"{roll}\n{quote(rolled.text)}" if rolled.text else f"{roll} the table has no row for that."
        case e.HexesCrossed(_, "suspended"):
            return "Getting lost has suspended the route. `/prep route` sets another."
        case e.HexesCrossed(hexes, state):
            return f"Hexes of this reach: {listed(hexes)}." + (" The route is finished." * (state == "finished"))
        case e.DiceRolled(roll, reason):
            faces = f" (dice: {', '.join(map(str, roll.faces))})" if roll.faces != (roll.total,) else ""
            return f"{plain(reason) + ': ' if reason else ''}{plain(roll.notation)} = **{roll.total}**{faces}"
        case e.MapRolledAlone(roll, typed):
            return f"{_dice(roll)}{', as typed' if typed else ''}. **{cell_text(roll.cell)}**."
        case _:
            assert_never(event)


def _stage(event: e.StageRolled) -> str:
    where = plain(event.really_in) if event.really_in else "the open"
    result = f"**{cell_text(event.cell)}**: {'' if event.cell.outcome == 'arrive' else 'really '}in {where}."
    if event.false_line_to:
        result = f"**False line**: no way from {where} to {plain(event.false_line_to)}, so they stay."
    if event.chosen_by_gm:
        result = f"Rolled: {cell_text(event.roll.cell)}. Chosen instead: {result}"
    wandering = f" Wandering: {', '.join(map(str, event.wandering))}." if event.wandering else ""
    return lines(
        f"{'Not yet announced: ' if event.held else ''}{_dice(event.roll)}. {result}{wandering}",
        "I added that area to the site, behind a secret link." if event.area_invented else "",
        quote(event.area_note),
    )


def _ruling(event: e.RulingEvent) -> str:
    match event:
        case e.TrulyPlaced(site, area, note, announced):
            where = f"in {bold(area)}, in {plain(site or '')}" if area else "out in the open"
            return lines(f"Placed {where}." + ("" if announced else " The players have not been told."), quote(note))
        case e.MapMade():
            source = {"character": "the character's", "typed": "as typed", "3d6": "rolled on 3d6"}[event.maker_from]
            text = f"{bold(event.map)} shows {counted(event.areas, 'area')} of {plain(event.site)}."
            text += f" Maker's Int {event.maker_intelligence} ({source})."
            verdict = "**it is a lie**" if event.lie else "it is honest"
            return text + (
                f" Reaction of the {event.seller} seller, 2d6 = {event.reaction}: {verdict}." * bool(event.seller)
            )
        case e.SetInSecret(name, value, sheet):
            return f"{plain(sheet) + ': ' if sheet else ''}{plain(name.replace('_', ' '))} is now {bold(value)}."
        case e.MapRedrawn(sheet, false_lines):
            false = listed((f"{a} to {b}" for a, b in false_lines), 10) or "none"
            return f"Redrew {bold(sheet)}, unannounced. False lines: {false}."
        case e.PrepChanged():
            return _prep(event)
        case e.Undone(entry):
            return f"Undid entry {entry}." if entry else "Undid an import."
        case _:
            assert_never(event)


def _prep(event: e.PrepChanged) -> str:
    site = bold(event.site) if event.site else "the party"
    what, *nouns = {
        "site": (f"the site {site}", "area"),
        "key": ("the hex key", "entry", "entries"),
        "route": ("the route", "hex", "hexes"),
    }.get(event.prep, (f"the {event.prep} table for {site}", "row"))
    return f"Removed {what}." if event.size is None else f"Saved {what}: {counted(event.size, *nouns)}."
