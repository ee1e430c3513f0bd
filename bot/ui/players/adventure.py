"""An adventure in words and buttons."""

from typing import assert_never

from bot.ui.board import Board
from bot.ui.players.beginnings import ADVENTURE
from bot.ui.players.questions import ask
from bot.ui.players.terms import member_name
from bot.ui.reply import Button, Message, Reply
from bot.ui.text import bold, escaped, lines, listed, quote, sentences, shortened, span
from rules.basics.characters import Members
from rules.events import public as e

AT_A_LOCK = "Force it, which takes a turn and works 2 times in 6, or leave it and look for the key?"
SEAT_TAKEN = "They can now see all of this adventure’s secrets, and I no longer referee it."
SEED_KEPT = Message("Nobody else is shown the seed until the adventure ends.")
UNDER_WAY = "An adventure is under way here. It must end before another begins."


def describe(event: e.AdventureEvent, members: Members) -> str:
    match event:
        case e.AdventureBegun(pitch, rumour, seeded_by):
            chooser = f"{member_name(members, seeded_by)} chose its seed." if seeded_by else ""
            return lines(
                f"**An adventure begins.** {escaped(pitch)}",
                f"You have heard a rumour: “{escaped(rumour)}”",
                sentences("-# I keep the secrets. Fights, saves, wounds and gold are yours, by any rules.", chooser),
            )
        case e.Met(text):
            return quote(text)
        case e.Did(deed, outcome):
            return lines(f"{bold(deed)}:", quote(outcome))
        case e.KeyTurned(key):
            return f"You try {bold(key)}."
        case e.Forced(minutes, die, gave):
            return f"You work at it for {span(minutes)} (d6 = {die}){'.' if gave else ', and **it holds**.'}"
        case e.AdventureEnded(member):
            return f"**{member_name(members, member)} ends the adventure.**"
        case _:
            assert_never(event)


def standing(board: Board) -> str:
    adventure = board.adventure
    if adventure is None or adventure.ended:
        return ""
    carried = f"You have {listed(adventure.carried)}." if adventure.carried else ""
    return sentences("-#", escaped(adventure.goal) or "The errand is done.", carried)


def deeds(board: Board) -> tuple[Button, ...]:
    labels = board.adventure.deeds if board.adventure else ()
    return tuple(Button(shortened(each, 80), board.action("deed", n), "success") for n, each in enumerate(labels))


def at_a_lock(board: Board) -> tuple[Button, ...]:
    return Button("Force it", board.action("force"), "danger"), Button("Leave it", board.action("leave"))


def ending(board: Board, *, asked_for: bool = False) -> tuple[Button, ...]:
    """While the errand is not done, the card keeps clear of these."""
    if board.adventure is None or (board.adventure.goal and not (asked_for or board.adventure.ended)):
        return ()
    if board.adventure.ended:
        return Button("What really happened", board.action("truth")), ADVENTURE
    return (Button("End the adventure", board.action("finish"), "danger"),)


def ask_to_end(board: Board) -> Reply:
    unfinished = "**The errand is not done.** " if board.adventure and board.adventure.goal else ""
    question = "Ending the adventure shows **everyone here** the true maps and all its secrets. That cannot be undone."
    return ask(board, unfinished + question, "End it, and show the truth", board.action("finished"))


def ask_to_take_the_seat(board: Board) -> Reply:
    question = (
        "That needs the GM’s seat, and I am this party’s referee. If you take it, you see the adventure’s secrets, the "
        "table is told, and **I stop refereeing here for good**. To finish or start afresh, use `/party status`."
    )
    return ask(board, question, "Take the seat", board.action("usurp"))


def seat_is_yours(board: Board) -> Message:
    """`board` is as it was just before."""
    advice = "The seat is yours, so that command will now work. `/prep show` lists the region, with its secrets."
    return Message(lines(advice, standing(board)))


def ask_for_the_sample(board: Board) -> Reply:
    question = "This party has an adventure. The sample **throws it away**, and makes you the GM."
    return ask(board, question, "Play the sample instead", board.action("sample"))


def ask_to_begin(board: Board, seed: int | None) -> Reply:
    question = (
        "This party has a game under way. An adventure **ends its watch or journey, and moves it to a new town**. "
        "Its characters and maps stay."
    )
    return ask(board, question, "Start the adventure", board.action("adventure", "" if seed is None else seed))
