"""How cards, people and characters are named."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.ui.text import bold, commas, counted, escaped
from rules.basics.cards import JOKER, WATCH_LENGTH, Card, Randomiser, Suit
from rules.basics.characters import Character, Members, Who
from rules.basics.clock import Scale
from rules.basics.dice import Roll
from rules.basics.supplies import Supply
from rules.views import WayView

_AS_TEXT = "\N{VARIATION SELECTOR-15}"  # A bare pip may be drawn as a black emoji, which a dark theme hides.
_PIPS = {Suit.HEARTS: "♥", Suit.CLUBS: "♣", Suit.SPADES: "♠", Suit.DIAMONDS: "♦"}
PIPS = {suit: pip + _AS_TEXT for suit, pip in _PIPS.items()} | {Suit.WILD: "?"}


def card_name(card: Card) -> str:
    return "Joker" if card == JOKER else f"{card.value}{PIPS[card.suit]}"


def hand_names(hand: tuple[Card, ...]) -> str:
    return " ".join(map(card_name, hand))


def piece(randomiser: Randomiser) -> tuple[str, str]:
    return ("card", "cards") if randomiser == "cards" else ("die", "dice")


def unit(scale: Scale) -> str:
    return "hour" if scale == "overland" else "turn"


def distance(miles: float, hexes: int) -> str:
    parts = []
    if miles:
        parts.append(counted(miles, "mile"))
    if hexes:
        parts.append(counted(hexes, "hex", "hexes"))
    return " and ".join(parts)


def gauge(spent: int, scale: Scale) -> str:
    filled = min(spent, WATCH_LENGTH)
    bar = "▰" * filled + "▱" * (WATCH_LENGTH - filled)
    return f"{bar} {spent} of {WATCH_LENGTH} {'h' if scale == 'overland' else 'turns'}"


def member_name(members: Members, number: int | None) -> str:
    return escaped(members[number].name) if number is not None and number in members else "Someone"


def who(members: Members, orienteer: Who) -> str:
    return escaped(orienteer.name) if orienteer.name else member_name(members, orienteer.guest)


def character_facts(members: Members, character: Character) -> dict[str, str]:
    def typed(modifier: int | None) -> str:
        return "" if modifier is None else f" ({modifier:+})"

    return {
        "Int": f"Int {character.intelligence}{typed(character.int_modifier)}",
        "Wis": f"Wis {character.wisdom}",
        "Con": f"Con {character.constitution}{typed(character.con_modifier)}",
        "Cha": f"Cha {character.charisma}",
        "player": _player(members, character),
        "impaired": "impaired" if character.impaired else "",
    }


def _player(members: Members, character: Character) -> str:
    if character.guide:
        return "a guide"
    if character.player in members:
        return f"played by {member_name(members, character.player)}"
    return "no player"


def character_line(members: Members, character: Character) -> str:
    return commas(*character_facts(members, character).values())


def room_name(room: str, area: str) -> str:
    return bold(room) if room == area else f"{bold(room)} ({escaped(area)})"


def way_names(ways: Sequence[WayView]) -> list[str]:
    """Those of one room that are labelled alike are told apart by their numbers."""
    alike = Counter((way.room, way.label) for way in ways if way.label)
    return [
        f"{way.label} (way {way.number})" if alike[way.room, way.label] > 1 else way_name(way.label, way.number)
        for way in ways
    ]


def way_name(label: str, number: int) -> str:
    """Not escaped, since buttons take it too."""
    if label:
        return label
    return f"way {number}" if number else "the way that you came"


def map_name(name: str) -> str:
    return name or "From memory"


def rolled(roll: Roll, reason: str) -> str:
    text = f"{escaped(roll.notation)} = **{roll.total}**"
    if roll.faces != (roll.total,):
        text += f" (dice: {', '.join(map(str, roll.faces))})"
    return f"{escaped(reason)}: {text}" if reason else text


def supplies_text(supplies: Iterable[Supply], *, rates: bool = True) -> str:
    counts = (
        f"{escaped(each.name)} {each.left:,}" + f" ({each.daily:,} a day)" * bool(rates and each.daily)
        for each in supplies
    )
    return f"{', '.join(counts) or 'none'}."
