"""What the table is being asked, with the buttons that answer it."""

from collections.abc import Iterable

from bot.ui.board import Board
from bot.ui.players import terms
from bot.ui.reply import Button, Style
from bot.ui.text import escaped, percent, time_of_day
from rules import clock
from rules.reach.cards import JOKER, SUITED, WATCH_LENGTH, Card, Suit
from rules.view import InWatch, OnJourney, Waiting

_MOST_BUTTONS = 25
_WATCHES = {1: "morning watch", 2: "evening watch", 3: "night watch"}
_STYLES: dict[str, Style] = {"quiet": "secondary", "threat": "danger", "discovery": "success"}


def now(board: Board) -> str:
    time = board.view.clock
    return f"Day {clock.day_of(time)}, {time_of_day(time)}, {_WATCHES[clock.watch_of(time)]}"


def question(board: Board, *, gauge: bool = True) -> str:
    """The time, and what is wanted next."""
    text = f"**{now(board)}**"
    match prompt := board.view.prompt:
        case InWatch():
            name = terms.who(board.members, prompt.orienteer)
            if gauge:
                text += f" {terms.gauge(prompt.spent, prompt.scale)}"
            if prompt.hand:
                return f"{text}\n**{name}**, choose: {terms.hand_names(prompt.hand)}"
            return f"{text}. {name}, draw or end the watch?"
        case OnJourney():
            return f"{text}. {escaped(prompt.reader)}, press on to {escaped(prompt.goal)}?"
        case Waiting() if not board.gms:
            return f"{text}. This was waiting for a GM, and there is none now, so anyone may go on."
        case Waiting(None):
            return f"{text}. Waiting for the GM to say how it goes."
        case Waiting(encounter):
            return f"{text}. Waiting for the GM to resolve the {encounter}."
    return text


def buttons(board: Board) -> tuple[Button, ...]:
    match prompt := board.view.prompt:
        case InWatch() if prompt.hand:
            return _cards(board, prompt, prompt.hand, wild=False)
        case InWatch():
            label = "Draw"
            if prompt.spent:
                label = f"Draw again ({percent(prompt.nothing_fits)} lost)"
            return Button(label, board.action("draw", ""), "primary"), _end_watch(board)
        case OnJourney():
            return Button("Press on", board.action("press"), "primary"), Button("Stop", board.action("stop"))
        case Waiting() if not board.gms:
            return (Button("Go on", board.action("go"), "primary"),)
    return ()


def between_watches(board: Board) -> tuple[Button, ...]:
    return Button("Next watch", board.action("draw", ""), "primary"), Button("Rest 8 hours", board.action("rest"))


def draw_anyway(board: Board) -> tuple[Button, ...]:
    return Button("Draw anyway", board.action("draw", "certain"), "danger"), _end_watch(board)


def joker_suits(board: Board) -> tuple[Button, ...]:
    cards = {card.suit: card for card in SUITED}.values()
    suits = (
        Button(f"{terms.PIPS[card.suit]} {card.effect}", board.action("suit", card.suit), _STYLES[card.effect])
        for card in cards
    )
    return *suits, Button("Back", board.action("hand"))


def joker_numbers(board: Board, prompt: InWatch, suit: Suit) -> tuple[Button, ...]:
    cards = _cards(board, prompt, (card for card in SUITED if card.suit == suit), wild=True)
    return *cards, Button("Back", board.action("joker"))


def gm_notes(board: Board, told_number: int = 0) -> Button:
    return Button("GM notes", board.action("notes", told_number))


def must_act(board: Board) -> list[int]:
    """The users whom the game is waiting for."""
    match prompt := board.view.prompt:
        case Waiting():
            return [gm.user_id for gm in board.gms]
        case InWatch() | OnJourney() if prompt.player is not None and prompt.player in board.members:
            return [board.members[prompt.player].user_id]
    return []


def _end_watch(board: Board) -> Button:
    return Button("End watch", board.action("end"))


def _cards(board: Board, prompt: InWatch, cards: Iterable[Card], *, wild: bool) -> tuple[Button, ...]:
    distinct = list(dict.fromkeys(cards))
    groups: dict[object, list[Card]] = {}
    for card in distinct:
        groups.setdefault((card.value, card.effect) if len(distinct) > _MOST_BUTTONS else card, []).append(card)

    def button(card: Card, *alike: Card) -> Button:
        if card == JOKER:
            return Button("Joker", board.action("joker"), "primary")
        label = f"{terms.hand_names((card, *alike))} {card.effect}"
        if prompt.spent + card.value > WATCH_LENGTH:
            label += ", LOST"
        return Button(label, board.action("wild", card) if wild else board.action("pick", card), _STYLES[card.effect])

    return tuple(button(*group) for group in groups.values())
