"""Secret events in words."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from bot.ui.gm import rooms
from bot.ui.players.country import hex_named
from bot.ui.players.terms import rolled
from bot.ui.text import bold, commas, counted, escaped, lines, listed, percent, quote, sentences
from rules.basics import limits
from rules.basics.settings import MapCheck
from rules.dungeon.maps.score import stage_odds
from rules.events import secret as e
from rules.state.map_roll import ROW_TOPS, Cell, Hindrance, MapRoll, Score
from rules.state.tables import Scope

_HINDRANCES: dict[Hindrance, str] = {
    "damaged": "damaged",
    "incomplete": "incomplete",
    "impaired": "an impaired reader",
    "lie": "a lie",
    "off the map": "no route from where they really are",
    "ruling": "your ruling",
    "memory": "from memory",
    "dark": "no light",
}
_CUT_SHORT = (
    f"Tables roll within tables {limits.TABLE_DEPTH} deep, {limits.NESTED_ROLLS} times in all, and until their results "
    f"have {limits.DICE} lots of dice, so the rest is left in braces."
)
_ADDED = "I added that area for this party, behind a secret link. Write it into `/prep site` to make it your own."
_MAKERS = {"character": "the character's", "typed": "as typed", "3d6": "rolled on 3d6", "copied": "as on the original"}
_FAILURES = {
    "new": "Lost, new area",
    "random": "Lost, random area",
    "previous": "Lost, previous area",
    "stuck": "Stuck",
}


def describe_notes(events: Sequence[e.SecretEvent]) -> str:
    return lines(facts_of(events), dice_of(events))


def facts_of(events: Iterable[e.SecretEvent]) -> str:
    return lines(*map(_describe, events))


def dice_of(events: Iterable[e.SecretEvent]) -> str:
    return lines(*map(_dice_behind, events))


def _dice_behind(event: e.SecretEvent) -> str:
    match event:
        case e.WanderingRolled(dice):
            return _wandering(dice)
        case e.StageRolled(roll=roll):
            overruled = f"Rolled: {cell_text(roll.cell)}. Chosen instead by you." if event.chosen_by_gm else ""
            return sentences(f"{_dice(roll)}.", overruled, _wandering(event.wandering))
    return ""


def _wandering(dice: Sequence[int]) -> str:
    return f"Wandering: {', '.join(map(str, dice))}." if dice else ""


def _describe(event: e.SecretEvent) -> str:
    if isinstance(event, e.RoomEvent):
        return rooms.describe(event)
    return _roll(event) if isinstance(event, e.RollEvent) else _ruling(event)


def odds_line(score: int, check: MapCheck, stages: int = 1) -> str:
    odds = stage_odds(score, check)
    text = (
        f"At {score} a stage arrives {percent(odds.arrive)}, is lost {percent(odds.lost)}, stuck {percent(odds.stuck)}."
    )
    if stages > 1:
        text += f" The whole route, {stages} stages without a slip: {percent(odds.arrive ** min(stages, 1000))}."
    return text


def false_lines_text(false_lines: Iterable[tuple[str, str]]) -> str:
    named = listed((f"{a} to {b}" for a, b in false_lines), 10)
    return f"False lines: {named or 'none'}."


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
    totals = str(low) if low == high else f"{low}-{high}"
    return f"{cell_text(cell)} ({'success' if cell.success else 'failure'} on {totals})"


def _dice(roll: MapRoll) -> str:
    text = f"2d6 = {roll.total}" if roll.d20 is None else f"2d6 = {roll.total}, d20 = {roll.d20}"
    text += f" vs {score_text(roll.score)}"
    return f"{text}, from {' and '.join(map(str, roll.dice))}" if roll.dice else text


def _roll(event: e.RollEvent) -> str:
    match event:
        case e.StageRolled():
            return _stage(event)
        case e.EncounterRolled(reason=reason):
            return f"{escaped(reason)}: {_encounter(event)}" if reason else _encounter(event)
        case e.HexesCrossed(_, "suspended"):
            return "Getting lost has suspended the route. `/prep route` sets another."
        case e.HexesCrossed(hexes, "finished"):
            return f"Hexes of this reach: {listed(hexes)}. The route is finished."
        case e.HexesCrossed(hexes):
            return f"Hexes of this reach: {listed(hexes)}."
        case e.DiceRolled(roll, reason):
            return rolled(roll, reason)
        case e.MapRolledAlone(roll, typed):
            dice = f"{_dice(roll)}, as typed" if typed else _dice(roll)
            return lines(f"**{cell_text(roll.cell)}**. {dice}.", odds_line(roll.score.value, roll.check))
        case _:
            assert_never(event)


def _encounter(event: e.EncounterRolled) -> str:
    title = "Wandering monster" if event.table == "wandering" else event.table.capitalize()
    if event.scope and event.scope.name:
        title = escaped(event.scope.name)
    elif event.scope and (narrowed := scope_text(event.scope, event.site)):
        title += f" ({narrowed})"
    if event.keyed:
        return f"{title}, keyed to hex {escaped(event.keyed.hex)}:\n{quote(event.keyed.prose)}"
    if event.rolled is None:
        return f"{title}: no table of yours fits. `/prep table kind: {event.table}` makes one."
    roll = f"{title}, {escaped(event.rolled.roll.notation)} = {event.rolled.roll.total}:"
    if not event.rolled.text:
        return f"{roll} the table has no row for that."
    return lines(roll, quote(event.rolled.text), _CUT_SHORT if event.cut_short else "")


def scope_text(scope: Scope, site: str) -> str:
    return commas(*map(escaped, (*scope.areas, site, *scope.terrain, scope.when or "")))


def _stage(event: e.StageRolled) -> str:
    outcome = sentences(
        "Not yet announced:" if event.held else "", _outcome(event), _ADDED if event.area_invented else ""
    )
    return lines(outcome, quote(event.area_note))


def _outcome(event: e.StageRolled) -> str:
    where = escaped(event.really_in) if event.really_in else "the open"
    if event.false_line_to:
        return f"**False line**: no way from {where} to {escaped(event.false_line_to)}, so they stay."
    if event.stuck == "elsewhere":
        return (
            f"{cell_text(event.cell)}, but they are not in this map's site, and no roll leads back to it, so they are "
            f"**stuck**: really in {where}. `/gm place` moves them."
        )
    if event.stuck == "locked":
        return f"**{cell_text(event.cell)}**, but a **lock** stops them in {where}. Allow it, and this roll stands."
    if event.stuck:
        return f"**{cell_text(event.cell)}**, but there is none to stray to, so they are **stuck**: really in {where}."
    if event.cell.outcome == "arrive":
        return f"**{cell_text(event.cell)}**: in {where}."
    return f"**{cell_text(event.cell)}**: really in {where}."


def _ruling(event: e.RulingEvent) -> str:
    match event:
        case e.TrulyPlaced(site, area, note, announced):
            placed = f"Placed in {bold(area)}, in {escaped(site or '')}." if area else "Placed out in the open."
            return lines(sentences(placed, "" if announced else "The players have not been told."), quote(note))
        case e.MapMade():
            return _map_made(event)
        case e.SetInSecret(name, value, held_map):
            text = f"{escaped(name.replace('_', ' '))} is now {bold(value)}."
            return f"{escaped(held_map)}: {text}" if held_map else text
        case e.MapRedrawn(held_map, false_lines):
            return f"Redrew {bold(held_map)}, unannounced. {false_lines_text(false_lines)}"
        case e.PrepChanged():
            return _prep(event)
        case e.NoteTaken(place, ""):
            return f"Rubbed out your notes on {bold(place)}."
        case e.NoteTaken(place, text):
            return lines(f"Noted for their next visit to {bold(place)}:", quote(text))
        case e.ReallyIn(hex_name, terrain, by_hand=True):
            return f"Placed in {hex_named(hex_name, terrain)}."
        case e.ReallyIn(hex_name, terrain):
            return f"Being lost has brought them to {hex_named(hex_name, terrain)}."
        case e.PlacesReached(hex_name, texts, hidden, more):
            return lines(
                f"Your key for hex {hex_name}:",
                *map(quote, texts),
                *(f"Not yet found:\n{quote(text)}" for text in hidden),
                f"`/prep show hex: {hex_name}` has {more} more." if more else "",
            )
        case e.LeftTheMap(hex_name):
            return f"They have walked **off the edge of your map**, into hex {hex_name}."
        case e.PrepCopied(sites, tables, entries, seed):
            copied = counted(sites, "site"), counted(tables, "table"), counted(entries, "key entry", "key entries")
            done = "Copied another party's prep" if seed is None else f"Saved the invention of seed {seed}"
            return f"{done}: {commas(*(each for each in copied if not each.startswith('0')))}."
        case e.Undone(entry):
            return f"Undid entry {entry}." if entry else "Undid an import."
        case _:
            assert_never(event)


def _map_made(event: e.MapMade) -> str:
    source = _MAKERS[event.maker_from]
    verdict = "**it is a lie**" if event.lie else "it is honest"
    return sentences(
        f"{bold(event.map)} shows {counted(event.areas, 'area')} of {escaped(event.site)}.",
        f"Maker's Int {event.maker_intelligence} ({source}).",
        f"Reaction of the {event.seller} seller, 2d6 = {event.reaction}: {verdict}." if event.seller else "",
        "**It is a lie.**" if event.lie and not event.seller else "",
    )


def _prep(event: e.PrepChanged) -> str:
    site, size = bold(event.site) if event.site else "the party", event.size or 0
    match event.prep:
        case "site":
            what, amount = f"the site {site}", counted(size, "area")
        case "key":
            what, amount = "the hex key", counted(size, "entry", "entries")
        case "route":
            what, amount = "the route", counted(size, "hex", "hexes")
        case "terrain":
            what, amount = "the terrain", counted(size, "kind")
        case _ if event.scope and event.scope.name:
            what, amount = f"the table {bold(event.scope.name)}", counted(size, "row")
        case kind:
            narrowed = scope_text(event.scope, "") if event.scope else ""
            what, amount = (
                sentences(f"the {kind} table for {site}", f"({narrowed})" if narrowed else ""),
                counted(size, "row"),
            )
    return f"Removed {what}." if event.size is None else f"Saved {what}: {amount}."
