"""The truth beside what the players believe."""

from bot.ui.board import Board
from bot.ui.gm import country
from bot.ui.gm.notes import false_lines_text, odds_line, score_text
from bot.ui.players.report import summary
from bot.ui.text import bold, counted, escaped, lines, listed, moment, percent, route
from rules.dungeon.maps.handouts import false_lines
from rules.dungeon.maps.score import reading_score, stage_odds
from rules.dungeon.travel.routes import false_line_on, stage_score, true_route
from rules.game import Game
from rules.inside.bearings import is_dark
from rules.inside.memory import map_of
from rules.state.atlas import Map
from rules.state.hex_key import HEX_MILES, HexRoute

NOT_TOLD = "The players have not been told. They find that they are lost when they next travel."
WIS_UNUSED = "Wis counts only on another's map, so I left it out. Give `maker_int` too for such a map."


def beside_the_truth(board: Board, game: Game, news: str) -> str:
    return lines(
        news,
        "**As the players see it**",
        summary(board, ()),
        "**The truth**",
        "" if game.party.country and not game.party.position.known else _position(game),
        country.position(game),
        out_of_their_site(game),
        _journey(game),
        *(f"- {map_truth(game, held_map)}" for held_map in game.atlas.maps),
        hex_route(game.party.hex_route) if game.party.hex_route and not game.party.country else "",
    )


def _position(game: Game) -> str:
    position = game.party.position
    known = bold(position.known.room or position.known.area) if position.known else "the open"
    really = "the open"
    if position.true:
        really = f"{bold(position.true.in_full)}, in {escaped(game.atlas.site(position.true.site).name)}"
    if position.unsure:
        return f"Really in {really}. The players are unsure, and last knew {known}."
    return f"Really in {really}. The players believe they are in {known}."


def _journey(game: Game) -> str:
    journey = game.party.journey
    if journey is None:
        return ""
    site, areas = map_of(game, journey).site, true_route(game, journey) or ()
    if not game.party.position.truly_in(site):
        return ""
    ahead, stages = f"True route: {route(areas)}.", len(areas) - 1
    if false := false_line_on(game, site, areas):
        ahead = (
            f"By the map: {route(areas)}. That will stop at the **false line** from {' to '.join(map(escaped, false))}."
        )
        stages = 1
    elif not areas:
        ahead = "The map gives no route from there."
    if journey.held:
        return ahead
    score = stage_score(game, journey)
    return f"{ahead} Score {score_text(score)}. {odds_line(score.value, game.party.settings.map_check, stages)}"


def out_of_their_site(game: Game) -> str:
    position = game.party.position
    if position.known is None or position.truly_in(position.known.site):
        return ""
    site = bold(game.atlas.site(position.known.site).name)
    return f"**Warning:** the players believe they are in {site}. No map roll will arrive until you place them again."


def map_truth(game: Game, held_map: Map) -> str:
    flags = {"a lie": held_map.lie, "incomplete": held_map.incomplete, "damaged": held_map.damaged}
    facts = [f"maker's Int {held_map.maker_intelligence}", *(flag for flag, raised in flags.items() if raised)]
    text = f"{bold(held_map.name)}, of {escaped(game.atlas.site(held_map.site).name)}: {', '.join(facts)}."
    if holder := game.party.character(held_map.holder):
        score = reading_score(holder, held_map, dark=is_dark(game)).value
        arrives = percent(stage_odds(score, game.party.settings.map_check).arrive)
        text += f" {escaped(holder.name)} reads it at {score}, and a stage arrives {arrives}."
    if false := false_lines(game, held_map):
        text += f" {false_lines_text(false)}"
    return text


def hex_route(hexes: HexRoute) -> str:
    ahead = hexes.hexes[int(hexes.miles // HEX_MILES) :]
    state = "Suspended route" if hexes.suspended else "Route"
    return f"{state}: {counted(hexes.miles, 'mile')} along, with {listed(ahead, 12)} still to cross."


def hex_route_saved(hexes: HexRoute) -> str:
    leaps = listed((f"{a} to {b}" for a, b in hexes.leaps()), 6)
    warning = f"**Warning:** these are not neighbours, and the route has no hexes between them: {leaps}."
    return lines(hex_route(hexes), warning if leaps else "")


def the_time(clock: int) -> str:
    return f"It is {moment(clock)}."
