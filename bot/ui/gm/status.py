"""The truth beside what the players believe."""

from bot.ui.board import Board
from bot.ui.gm.notes import odds_line, score_text
from bot.ui.players.report import summary
from bot.ui.text import bold, counted, escaped, lines, listed, moment, percent, route
from rules.game import Game
from rules.hexes import HEX_MILES, HexRoute
from rules.maps.atlas import Map
from rules.maps.map_roll import stage_odds
from rules.maps.score import reading_score
from rules.maps.stage import stage_score, true_route


def beside_the_truth(board: Board, game: Game) -> str:
    return lines(
        "**As the players see it**",
        summary(board, ()),
        "**The truth**",
        _position(game),
        _journey(game),
        *(f"- {map_truth(game, sheet)}" for sheet in game.atlas.maps),
        hex_route(game.party.route) if game.party.route else "",
    )


def _position(game: Game) -> str:
    position = game.party.position
    known = bold(position.known.area) if position.known else "the open"
    really = "the open"
    if position.true:
        really = f"{bold(position.true.area)}, in {escaped(game.atlas.site(position.true.site).name)}"
    if position.unsure:
        return f"Really in {really}. The players are unsure, and last knew {known}."
    return f"Really in {really}. The players believe they are in {known}."


def _journey(game: Game) -> str:
    journey = game.party.journey
    if journey is None:
        return ""
    score, areas = stage_score(game, journey), true_route(game, journey)
    ahead = f"True route: {route(areas)}." if areas else "The map gives no route from there."
    odds = odds_line(score.value, game.party.settings.map_check, len(areas or ()) - 1)
    return ahead if journey.held else f"{ahead} Score {score_text(score)}. {odds}"


def map_truth(game: Game, sheet: Map) -> str:
    flags = {"a lie": sheet.lie, "incomplete": sheet.incomplete, "damaged": sheet.damaged}
    facts = [f"maker's Int {sheet.maker_intelligence}", *(flag for flag, raised in flags.items() if raised)]
    text = f"{bold(sheet.name)}, of {escaped(game.atlas.site(sheet.site).name)}: {', '.join(facts)}."
    if holder := game.party.character(sheet.holder):
        score = reading_score(holder, sheet).value
        arrives = percent(stage_odds(score, game.party.settings.map_check).arrive)
        text += f" {escaped(holder.name)} reads it at {score}, and a stage arrives {arrives}."
    return text


def hex_route(hexes: HexRoute) -> str:
    ahead = hexes.hexes[int(hexes.miles // HEX_MILES) :]
    state = "Suspended route" if hexes.suspended else "Route"
    return f"{state}: {counted(hexes.miles, 'mile')} along, with {listed(ahead, 12)} still to cross."


def the_time(clock: int) -> str:
    return f"It is {moment(clock)}."
