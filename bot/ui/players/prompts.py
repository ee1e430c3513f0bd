"""What the table is being asked, with the buttons that answer it."""

from collections.abc import Iterable

from bot.ui import ids
from bot.ui.board import Board
from bot.ui.ids import Action
from bot.ui.players import terms
from bot.ui.reply import Button, Style
from bot.ui.text import percent, plain, time_of_day
from rules import clock
from rules.reach.cards import JOKER, SUITED, Card, Suit
from rules.reach.watch import WATCH_LENGTH
from rules.view import InWatch, OnJourney, Waiting

_MOST_BUTTONS = 25
_STYLES: dict[str, Style] = {"quiet": "secondary", "threat": "danger", "discovery": "success"}


def now(board: Board) -> str:
    time = board.view.clock
    return f"Day {clock.day_of(time)}, watch {clock.watch_of(time)}, {time_of_day(time)}"


def question(board: Board, *, gauge: bool = True) -> str:
    """The time, and what is wanted next."""
    text = f"**{now(board)}**"
    match prompt := board.view.prompt:
        case InWatch():
            name = terms.who(board.members, prompt.orienteer)
            text += f" {terms.gauge(prompt.spent, prompt.scale)}" if gauge else ""
            if prompt.hand:
                return f"{text}\n**{name}**, choose: {terms.hand_names(prompt.hand)}"
            return f"{text}. {name}, draw or end the watch?"
        case OnJourney():
            return f"{text}. {plain(prompt.reader)}, press on to {plain(prompt.goal)}?"
        case Waiting() if not board.gms:
            return f"{text}. This was waiting for a GM, and there is none now, so anyone may go on."
        case Waiting(encounter):
            return f"{text}. Waiting for the GM to {f'resolve the {encounter}' if encounter else 'say how it goes'}."
    return text


def buttons(board: Board) -> tuple[Button, ...]:
    match prompt := board.view.prompt:
        case InWatch() if prompt.hand:
            return _cards(board, prompt, prompt.hand, Action.PICK)
        case InWatch():
            label = "Draw"
            if prompt.spent:
                label = f"Draw again ({percent(prompt.nothing_fits)} no {terms.piece(prompt.randomiser)[0]} fits)"
            return Button(label, ids.make(board, Action.DRAW), "primary"), _end_watch(board)
        case OnJourney():
            return Button("Press on", ids.make(board, Action.PRESS_ON), "primary"), Button(
                "Stop", ids.make(board, Action.STOP)
            )
        case Waiting() if not board.gms:
            return (Button("Go on", ids.make(board, Action.GO_ON), "primary"),)
    return ()


def between_watches(board: Board) -> tuple[Button, ...]:
    return Button("Next watch", ids.make(board, Action.DRAW), "primary"), Button(
        "Rest 8 hours", ids.make(board, Action.REST)
    )


def draw_anyway(board: Board) -> tuple[Button, ...]:
    return Button("Draw anyway", ids.make(board, Action.DRAW, "certain"), "danger"), _end_watch(board)


def joker_choices(board: Board, prompt: InWatch) -> tuple[Button, ...]:
    cards = _cards(board, prompt, (card for card in SUITED if card.suit != Suit.CLUBS), Action.WILD)
    return *cards, Button("Back", ids.make(board, Action.HAND))


def gm_notes(board: Board, told_number: int = 0) -> Button:
    return Button("GM notes", ids.make(board, Action.NOTES, told_number))


def must_act(board: Board) -> list[int]:
    """The users whom the game is waiting for."""
    match prompt := board.view.prompt:
        case Waiting():
            return [gm.user_id for gm in board.gms]
        case InWatch() | OnJourney() if prompt.player is not None and prompt.player in board.members:
            return [board.members[prompt.player].user_id]
    return []


def _end_watch(board: Board) -> Button:
    return Button("End watch", ids.make(board, Action.END))


def _cards(board: Board, prompt: InWatch, cards: Iterable[Card], action: Action) -> tuple[Button, ...]:
    distinct = list(dict.fromkeys(cards))
    groups: dict[object, list[Card]] = {}
    for card in distinct:
        groups.setdefault((card.value, card.effect) if len(distinct) > _MOST_BUTTONS else card, []).append(card)

    def button(card: Card, *alike: Card) -> Button:
        if card == JOKER:
            return Button("Joker", ids.make(board, Action.JOKER), "primary")
        lost = ", LOST" if prompt.spent + card.value > WATCH_LENGTH else ""
        label = f"{terms.hand_names((card, *alike))} {card.effect}{lost}"
        return Button(label, ids.make(board, action, f"{card.value}{card.suit}"), _STYLES[card.effect])

    return tuple(button(*group) for group in groups.values())
