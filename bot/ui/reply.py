"""What the bot answers with."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.pictures.scene import Drawable

Style = Literal["primary", "secondary", "success", "danger"]
Tone = Literal["quiet", "threat", "discovery", "lost"]


@dataclass(frozen=True)
class Action:
    """What a control does: the name under which its handler is declared, and that handler's arguments."""

    nonce: str
    prompt: int
    name: str
    arguments: tuple[object, ...]


@dataclass(frozen=True)
class Button:
    label: str
    action: Action
    style: Style = "secondary"


@dataclass(frozen=True)
class Menu:
    placeholder: str
    action: Action
    options: tuple[tuple[str, str], ...]  # (label, value)


Control = Button | Menu


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Picture:
    """Drawn after the transaction has ended."""

    scene: Drawable
    alt: str


class Stamp(NamedTuple):
    """Where a game stands. Both numbers count only public events, and undo rewinds neither."""

    nonce: str  # New for each party and import.
    prompt: int  # Rises with each move.
    told: int  # Rises with each entry of the players' log.


@dataclass(frozen=True)
class Panel:
    """Makes a message a card: the table's if it is public, and else a screen. The message's text is its story."""

    heading: str
    state: str = ""
    tone: Tone = "quiet"
    footer: str = ""
    as_of: Stamp | None = None
    moved: bool = False  # The story ends with a move that has just been made.


@dataclass(frozen=True)
class Message:
    """Private unless it says otherwise, so that forgetting to say leaks nothing."""

    text: str
    controls: tuple[Control, ...] = ()
    public: bool = False
    files: tuple[File, ...] = ()
    picture: Picture | None = None
    pings: tuple[int, ...] = ()
    panel: Panel | None = None
    also_in: int | None = None  # Another channel that must hear this too.
    advises: bool = False  # The commands that it names become mentions.


@dataclass(frozen=True)
class TextBox:
    title: str
    action: Action
    pages: tuple[str, ...]
    example: str
    opener: Button  # Offered instead when it is too late to open a text box.
    heading: tuple[str, str] | None = None  # The label and text of a one-line field above the pages.


@dataclass(frozen=True)
class Reply:
    messages: tuple[Message, ...] = ()
    text_box: TextBox | None = None
    # What becomes of the message whose button was tapped: another takes its place, or its one-time controls are
    # used up. The table's card keeps its controls for as long as it is not stale.
    source: Message | Literal["spent", "stale"] | None = None


def private(text: str, *controls: Control) -> Reply:
    return Reply((Message(text, controls),))


class Answer(Exception):
    """Ends a transaction with this reply, and with nothing stored."""

    def __init__(self, reply: Reply) -> None:
        super().__init__()
        self.reply = reply
