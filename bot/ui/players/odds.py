"""`/reach odds`."""

from fractions import Fraction

from bot.ui.players import terms
from bot.ui.text import counted, lines, listed, percent
from rules.basics.characters import Members
from rules.views import Forecast, HandOdds


def describe_odds(forecast: Forecast, members: Members) -> str:
    name, pieces = terms.who(members, forecast.orienteer), terms.piece(forecast.randomiser)
    odds = forecast.odds
    if odds is None:
        return f"{name} has a hand to select from, and the next odds depend on that. `/reach draw` shows it."
    text = lines(
        f"**{name}**'s next hand of {counted(forecast.hand_size, *pieces)}, with "
        f"{counted(forecast.room, terms.unit(forecast.scale))} left (these odds overlap):",
        f"- No {pieces[0]} fits, and the party is lost: {_chance(odds.nothing_fits)}",
        f"- A quiet {pieces[0]} that fits: {_chance(odds.quiet_fits)}",
        f"- A discovery that fits: {_chance(odds.discovery_fits)}",
        f"- Only threats: {_chance(odds.all_threats)}",
    )
    if not forecast.advice or forecast.if_failed is None:
        return text
    return lines(
        text,
        "With advice (`/reach consult`), for the first hand:",
        *(
            f"- {listed(each.advisers, 4)}: {percent(each.save)} to pass, for "
            f"{counted(each.hand_size, *pieces)} ({each.hand_size - forecast.hand_size:+}): {_brief(each.if_passed)}"
            for each in forecast.advice
        ),
        f"- A failed save leaves 1 {pieces[0]} ({1 - forecast.hand_size:+}): {_brief(forecast.if_failed)}",
    )


def _chance(chance: Fraction) -> str:
    return f"**{percent(chance)}**"


def _brief(odds: HandOdds) -> str:
    return f"a discovery {percent(odds.discovery_fits)}, only threats {percent(odds.all_threats)}"


def modifier_unused(size: int) -> str:
    return f"This watch began with a hand of {size}, and keeps it, so `modifier` changed nothing."
