"""What the table is being asked, with the buttons that answer it."""

from collections.abc import Iterable

from bot.ui.board import Board
from bot.ui.players import adventure, country, rooms, terms
from bot.ui.reply import Button, Control, Style
from bot.ui.text import bold, escaped, percent
from rules.basics import clock
from rules.basics.cards import JOKER, SUITED, WATCH_LENGTH, Card, Suit
from rules.views import Astray, InRoom, InWatch, OnJourney, Proposing, Waiting

_MOST_BUTTONS = 23  # A message holds 25, and a hand may have two beside it.
_STYLES: dict[str, Style] = {"quiet": "secondary", "threat": "danger", "discovery": "success"}


def question(board: Board) -> str:
    match prompt := board.view.prompt:
        case InWatch(orienteer, hand=()):
            return f"**{terms.who(board.members, orienteer)}**, draw or end the watch?"
        case InWatch(orienteer):
            return f"**{terms.who(board.members, orienteer)}**, choose: {terms.hand_names(prompt.hand)}"
        case OnJourney(reader="", goal=goal):
            return f"Press on to {escaped(goal)}?"
        case OnJourney():
            return f"{bold(prompt.reader)}, press on to {escaped(prompt.goal)}?"
        case Proposing() if board.adventure:
            return adventure.AT_A_LOCK
        case Waiting() | Proposing() if not board.gms:
            return "This was waiting for a GM, and there is none now, so anyone may go on."
        case Waiting(None):
            return "Waiting for the GM to say how it goes."
        case Waiting("threat" | "discovery" as encounter):
            return f"Waiting for the GM to resolve the {encounter}."
        case Waiting() | Proposing():
            return "Waiting for the GM."
        case Astray():
            return "You cannot explore until you know where you are."
    return ""


def buttons(board: Board, pages: rooms.Pages | None = None) -> tuple[Control, ...]:
    prompt = board.view.prompt
    if isinstance(prompt, InWatch) and prompt.hand:
        return _cards(board, prompt, prompt.hand, wild=False)
    dark = board.view.dark and not isinstance(prompt, Waiting)
    torch = (Button("Light a torch", board.action("torch"), "success"),) if dark else ()
    return *_answers(board, pages or {}), *torch, *adventure.ending(board)


def _answers(board: Board, pages: rooms.Pages) -> tuple[Control, ...]:
    look = (_look_about(board),) if board.view.unsure else ()
    match prompt := board.view.prompt:
        case InWatch():
            label = f"Draw again ({percent(prompt.nothing_fits)} lost)" if prompt.spent else "Draw"
            controls = Button(label, board.action("draw", ""), "primary"), _end_watch(board), *_whither(board)
            has_arrived = board.view.country and not board.view.country.goal
            return tuple(sorted(controls, key=lambda each: not (has_arrived and each.action.name == "inside")))
        case OnJourney():
            return Button("Press on", board.action("press"), "primary"), Button("Stop", board.action("stop")), *look
        case Proposing() if board.adventure:
            return adventure.at_a_lock(board)
        case Waiting() | Proposing() if not board.gms:
            return (Button("Go on", board.action("go"), "primary"),)
        case Waiting(encounter) if encounter and board.view.pace == "encounters":
            return (resolved(board),)
        case Waiting():
            return ()
        case Proposing():
            return rulings(board)
        case InRoom():
            return *adventure.deeds(board), *_by_cards(board), *rooms.controls(board, prompt, pages)
        case Astray():
            return Button("Press on", board.action("regain"), "primary"), _look_about(board), *_by_cards(board)
        case None if board.view.last_known:
            return Button("Explore", board.action("open")), *look, *_by_cards(board)
    return Button("Draw", board.action("draw", ""), "primary"), _rests(board)[-1], *_whither(board)


def _look_about(board: Board) -> Button:
    return Button("Look about", board.action("look"))


def _by_cards(board: Board) -> tuple[Control, ...]:
    """In a site, between watches."""
    draw = (Button("Draw", board.action("draw", ""), "primary"),) if board.view.heading else ()
    return *draw, rooms.goals(board)


def _whither(board: Board) -> tuple[Control, ...]:
    if board.view.last_known:
        return (rooms.goals(board),)
    enter = (Button("Enter", board.action("inside"), "success"),) if board.view.can_enter else ()
    return (*enter, *country.menu(board, board.view.country)) if board.view.country else enter


def _rests(board: Board) -> tuple[Button, ...]:
    """The likeliest is last."""
    rest, camp = Button("Rest 8 hours", board.action("rest")), Button("Camp until dawn", board.action("camp"))
    return (rest, camp) if clock.until_dawn(board.view.clock) <= clock.LONGEST_CAMP else (rest,)


def resolved(board: Board) -> Button:
    label = "Resolved" if board.view.pace == "encounters" else "Mark resolved"
    return Button(label, board.action("announce"), "primary")


def take_over(board: Board) -> Button:
    return Button("Take over", board.action("takeover"))


def rulings(board: Board) -> tuple[Button, ...]:
    return Button("Allow", board.action("allow"), "success"), Button("Not that way", board.action("deny"), "danger")


def between_watches(board: Board) -> tuple[Control, ...]:
    again = Button("Next watch", board.action("draw", ""), "primary")
    if board.view.last_known:
        return again, *(each for each in buttons(board) if each.action != again.action), _rests(board)[0]
    return again, *_rests(board), *_whither(board)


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


def gm_notes(board: Board) -> tuple[Button, ...]:
    return (Button("GM notes", board.action("notes", 0)),) if board.gms else ()


def must_act(board: Board) -> list[int]:
    """The users whom the game is waiting for."""
    match prompt := board.view.prompt:
        case Waiting() | Proposing():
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
