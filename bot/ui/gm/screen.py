"""The GM's private screen: the room or encounter, what waits, the ways, and the dice last."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.ui.board import Board
from bot.ui.editing import PAGE_LENGTH
from bot.ui.gm import inbox, rooms
from bot.ui.gm.notes import cell_label, describe_notes, dice_of, facts_of
from bot.ui.players import card, prompts
from bot.ui.reply import Button, Control, Menu, Message, Panel, TextBox
from bot.ui.text import cut, dotted, lines, moment, units
from rules.events.secret import EncounterRolled, Entry, Holdable, RoomSeen, SecretEvent, StageRolled, TrulyPlaced
from rules.showing.true_room import TrueRoom
from rules.state.map_roll import CELLS
from rules.state.tables import without_secrets
from rules.views import InRoom, Proposing, Waiting

CHANGES_THE_STAGE = "**That changes the waiting stage.** Its dice stand:"
_TITLE = "GM’s screen"
_NOTHING = "There are no notes on the last move."
_SETTLED = "A stage waited here. The notes on a later move say how it was settled."
_ONLY_DICE = "Nothing came of these dice."
_FOLLOWS = "This follows the game for 14 minutes after your last tap on it."
_LONGEST_FOOTER = 800


@dataclass(frozen=True)
class Notes:
    """Those of one entry of the log."""

    entry: Entry | None
    shared: Collection[str]
    earlier: int | None = None  # The players' number for the last entry before it that has any.

    @property
    def settled(self) -> list[SecretEvent]:
        noted = self.entry.noted if self.entry else ()
        return [each for each in noted if not (isinstance(each, Holdable) and each.held)]

    def controls(self, board: Board) -> tuple[Button, ...]:
        if self.entry is None or self.entry.told.undone:
            return ()
        number = self.entry.number
        shares = [
            Button("Share with the players", board.action("tell", number, index), "success")
            for index, event in enumerate(self.entry.noted)
            if isinstance(event, EncounterRolled) and event.text and not event.held
            if f"{number}:{index}" not in self.shared
        ]
        rolls = [
            Button("Roll it", board.action("rollfor", event.table), "primary")
            for event in self.settled
            if isinstance(event, EncounterRolled) and not (event.keyed or event.rolled)
        ]
        return *shares[:1], *rolls[:1], *rooms.finds(board, self.entry)

    def way_back(self, board: Board) -> tuple[Button, ...]:
        return (Button("Earlier notes", board.action("notes", self.earlier)),) if self.earlier else ()


@dataclass(frozen=True)
class Truth:
    held: tuple[SecretEvent, ...]  # The stage that waits, as it would play out now.
    here: RoomSeen | None
    beyond: RoomSeen | None  # The way that the players propose.
    room: TrueRoom | None


def now(board: Board, opening: str, notes: Notes, truth: Truth) -> Message:
    view, events = board.view, [*_still_true(notes.settled, truth.here), *truth.held]
    placed = any(isinstance(event, RoomSeen | StageRolled | TrulyPlaced) for event in events)
    if isinstance(view.prompt, InRoom | Proposing) and truth.here and not (placed or truth.beyond):
        events.insert(0, truth.here)
    state = lines(card.facts(view), card.proposal(board), inbox.waits(board) or prompts.question(board))
    tone = card.tone(view, notes.entry.told.events if notes.entry else ())
    text, dice = _apart(events)
    controls = (*notes.controls(board), *_answers(board, None if truth.held else truth.room), *notes.way_back(board))
    panel = Panel(dotted(_TITLE, card.heading(view)), state, tone, dice, board.stamp)
    return Message(lines(opening, text, rooms.beyond(truth.beyond)) or _NOTHING, controls, panel=panel)


def _still_true(events: Sequence[SecretEvent], here: RoomSeen | None) -> Iterator[SecretEvent]:
    """The party may have been moved in secret since. The state has the lights."""
    for event in events:
        if not isinstance(event, RoomSeen):
            yield event
        elif here:
            yield replace(event, light_left=None) if event.room == here.room else here


def following(screen: Message) -> Message:
    panel = screen.panel
    return replace(screen, panel=panel and replace(panel, footer=lines(_FOLLOWS, panel.footer)))


def earlier(board: Board, entry: Entry, notes: Notes) -> Message:
    text, dice = _apart(notes.settled)
    text = text or (_ONLY_DICE if dice else _SETTLED)
    controls = (*notes.controls(board), *notes.way_back(board), Button("Now", board.action("notes", 0), "primary"))
    panel = Panel(dotted(_TITLE, f"the move that began on {moment(entry.told.clock)}"), footer=dice)
    return Message(lines("**This was undone.**" if entry.told.undone else "", text), controls, panel=panel)


def done(board: Board, notes: Notes, remark: str) -> Message:
    """For a command that makes no move."""
    return Message(lines(describe_notes(notes.settled), remark) or "Done.", notes.controls(board))


def _apart(events: Sequence[SecretEvent]) -> tuple[str, str]:
    """The text and the footer."""
    dice = dice_of(events)
    return (facts_of(events), dice) if units(dice) <= _LONGEST_FOOTER else (describe_notes(events), "")


def _answers(board: Board, room: TrueRoom | None) -> tuple[Control, ...]:
    """The table's own buttons, but with the ways by their true names."""
    answers = prompts.buttons(board)
    match board.view.prompt:
        case Waiting(None):
            results = tuple((cell_label(cell), str(number)) for number, cell in enumerate(CELLS))
            answers = (
                Button("Announce", board.action("announce"), "primary"),
                Button("Tell them where they are", board.action("locate")),
                Menu("Announce another result", board.action("change"), results),
            )
        case Waiting():
            answers = (prompts.resolved(board),)
        case Proposing():
            room = None  # The screen is about the room beyond.
        case InRoom() if room:
            answers = tuple(each for each in answers if each.action.name != "way")
    return *rooms.ways(board, room), *answers, *rooms.tools(board, room)


def share_box(board: Board, number: int, index: int, text: str, place_name: str | None) -> TextBox:
    """With a `place_name`, even an empty one, it asks what the place is to be called on the players' map."""
    opener = Button("Open the text box", board.action("tell", number, index), "primary")
    heading = None if place_name is None else ("Its name on their map (blank for none)", place_name)
    action = board.action("told", number, index)
    page = cut(without_secrets(text), PAGE_LENGTH)
    return TextBox("Share with the players", action, (page,), "What they see", opener, heading)


NOT_ON_THEIR_MAP = Message("They are lost, so it does not go on their map. `/gm reveal` can put it there later.")
