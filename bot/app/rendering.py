"""Our messages as discord.py's objects, within Discord's limits."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import ComponentType as Kind
from discord import ui

from bot.flows import buttons
from bot.flows.buttons import Lifetime
from bot.ui import delivery
from bot.ui.reply import Button, Control, File, Message, Panel, TextBox, Tone
from bot.ui.text import shortened, units, unmarked
from rules.basics.limits import NAME_LENGTH

Json = dict[str, Any]

_LENGTH = 2000
_BUTTON_LABEL, _OPTION_LABEL = 80, 100
_MOST_PARTS = 3
_GAPS = (" > ", ", ", " ")
_CARD_LENGTH, _IN_A_ROW = 4000, 5
_HEADING, _STORY, _STATE, _FOOTER = range(101, 105)  # Ids of a card's texts.
_HEADING_MARK = "### "
_COLOURS: dict[Tone, int] = {"quiet": 0xC9A45C, "threat": 0xDA373C, "discovery": 0x2DA160, "lost": 0x9B6DDB}


def fits(message: Message) -> bool:
    if (panel := message.panel) is None:
        return units(message.text) <= _LENGTH
    return units(f"{_HEADING_MARK}{panel.heading}{message.text}{panel.state}{_small(panel.footer)}") <= _CARD_LENGTH


def cut_to_fit(message: Message) -> Message:
    return message if fits(message) else replace(message, text=shortened(message.text, _LENGTH))


def split(message: Message) -> list[Message]:
    """Buttons and files go on the last part. A very long text is cut in the middle and attached whole."""
    if fits(message):
        return [message]
    *chunks, last = _chunks(message.text)
    parts = [Message(chunk, public=message.public) for chunk in chunks]
    if len(parts) >= _MOST_PARTS:
        whole = File("whole-message.md", message.text.encode())
        parts[1:] = [Message(delivery.CUT_SHORT, public=message.public, files=(whole,))]
    return [*parts, replace(message, text=last)]


def _chunks(text: str) -> list[str]:
    chunks = [""]
    for line in text.split("\n"):
        for piece in _pieces(line):
            if units(chunks[-1]) + units(piece) >= _LENGTH:
                chunks.append("")
            chunks[-1] += piece + "\n"
    return [chunk.strip("\n") for chunk in chunks if chunk.strip()]


def _pieces(line: str) -> Iterable[str]:
    while units(line) >= _LENGTH:
        room = _LENGTH - 2 if units(line) == len(line) else _LENGTH // 2 - 2
        end = next((at + len(gap) for gap in _GAPS if (at := line.rfind(gap, room // 2, room)) > 0), room)
        escaping = (end - len(line[:end].rstrip("\\"))) % 2  # Never part a backslash from what it escapes.
        yield line[: end - escaping]
        line = unmarked(line[end - escaping :].lstrip(" "))
    yield line


def arguments(message: Message) -> dict[str, Any]:
    """For sending. Made anew for each attempt, since that uses up the files."""
    options: dict[str, Any] = {} if message.panel else {"content": message.text, "suppress_embeds": True}
    if message.panel or message.controls:
        options["view"] = _Components(message)
    if message.files:
        options["files"] = _files(message)
    if message.pings:
        users = [discord.Object(user) for user in message.pings]
        options["allowed_mentions"] = discord.AllowedMentions(users=users, everyone=False, roles=False)
    return options


def changes(message: Message, attached: tuple[File, ...] | None = None) -> dict[str, Any]:
    """For editing another message into this one. Files that are `attached` already are not sent again."""
    options = {"content": None if message.panel else message.text, "view": _Components(message)}
    return options if message.files and message.files == attached else {**options, "attachments": _files(message)}


def _files(message: Message) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in message.files]


class _Components(ui.LayoutView):
    """As Discord's JSON. Building discord.py's items, only to turn them into that, took a twelfth of a move."""

    def __init__(self, message: Message) -> None:
        super().__init__(timeout=None)
        self._is_card = message.panel is not None
        self._json = _card(message, message.panel) if message.panel else _action_rows(message.controls)
        self.stop()  # Taps are routed by their ids, so discord.py need keep nothing in memory.

    def has_components_v2(self) -> bool:
        return self._is_card

    def to_components(self) -> list[Json]:
        return self._json


def _card(message: Message, panel: Panel) -> list[Json]:
    def text(content: str, number: int) -> list[Json]:
        return [{"type": Kind.text_display.value, "content": content, "id": number}] if content else []

    parts = [*text(_HEADING_MARK + panel.heading, _HEADING), *text(message.text, _STORY)]
    if pictures := [{"media": {"url": f"attachment://{f.name}"}, "description": f.alt} for f in message.files]:
        parts.append({"type": Kind.media_gallery.value, "items": pictures})
    elif message.text and panel.state:
        parts.append({"type": Kind.separator.value})
    parts += [*text(panel.state, _STATE), *_action_rows(message.controls), *text(_small(panel.footer), _FOOTER)]
    return [{"type": Kind.container.value, "accent_color": _COLOURS[panel.tone], "components": parts}]


def _action_rows(controls: Sequence[Control]) -> list[Json]:
    return [{"type": Kind.action_row.value, "components": list(map(_control, row))} for row in _rows(controls)]


def _rows(controls: Sequence[Control]) -> list[Sequence[Control]]:
    """Where buttons need more than one, a row ends with the last of the primary ones. Menus go under them all."""
    taps = [each for each in controls if isinstance(each, Button)]
    primary = (number for number, each in enumerate(taps, 1) if each.style == "primary")
    end = max(primary, default=0) if len(taps) > _IN_A_ROW else 0
    rows = (run[at : at + _IN_A_ROW] for run in (taps[:end], taps[end:]) for at in range(0, len(run), _IN_A_ROW))
    return [*rows, *([each] for each in controls if not isinstance(each, Button))]


def _small(text: str) -> str:
    return "\n".join(f"-# {line}" for line in text.splitlines())


def read_back(card: discord.Message) -> Message:
    """Its words and colour. Its picture and controls are made anew by whatever goes on it next."""
    (container,) = (each for each in card.components if isinstance(each, discord.Container))
    texts = {each.id: each.content for each in container.children if isinstance(each, discord.TextDisplay)}
    colour = container.accent_colour and container.accent_colour.value
    tone: Tone = next((tone for tone, value in _COLOURS.items() if value == colour), "quiet")
    panel = Panel(texts.get(_HEADING, "").removeprefix(_HEADING_MARK), texts.get(_STATE, ""), tone)
    return Message(texts.get(_STORY, ""), public=not card.flags.ephemeral, panel=panel)


def _control(control: Control) -> Json:
    custom_id = buttons.custom_id(control.action)
    if isinstance(control, Button):
        label, style = shortened(control.label, _BUTTON_LABEL), discord.ButtonStyle[control.style].value
        return {"type": Kind.button.value, "custom_id": custom_id, "label": label, "style": style}
    options = [{"label": shortened(label, _OPTION_LABEL), "value": value} for label, value in control.options]
    return {"type": Kind.select.value, "custom_id": custom_id, "placeholder": control.placeholder, "options": options}


def spent_view(source: discord.Message, tapped: str) -> ui.View:
    built = ui.View.from_message(source, timeout=None)
    for item in built.children:
        if isinstance(item, ui.Button | ui.Select):
            address = buttons.parse(item.custom_id or "")
            lasting = address is not None and address.declared.lasts in {Lifetime.PARTY, Lifetime.ALWAYS}
            item.disabled = item.disabled or item.custom_id == tapped or not lasting
    built.stop()
    return built


def modal(box: TextBox) -> ui.Modal:
    built = ui.Modal(title=box.title, custom_id=buttons.custom_id(box.action), timeout=None)
    if box.heading:
        label, text = box.heading
        line: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id="heading", default=text or None, required=False, max_length=max(NAME_LENGTH, units(text))
        )
        built.add_item(ui.Label(text=label, component=line))
    for number, page in enumerate(box.pages, 1):
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id="text" if number == 1 else f"text{number}",
            style=discord.TextStyle.paragraph,
            default=page or None,
            placeholder=box.example,
            required=number == 1,
            max_length=4000,
        )
        built.add_item(
            ui.Label(text=delivery.BOX_FIRST_PAGE if number == 1 else delivery.BOX_LATER_PAGE, component=field)
        )
    built.stop()
    return built


def submitted(data: Any) -> dict[str, str]:  # noqa: ANN401
    """From an interaction's raw data: a text box's `heading`, and as `value` its text or a menu's choice."""
    fields = (field for row in data.get("components", ()) for field in row.get("components") or [row["component"]])
    texts = {field["custom_id"]: field.get("value") or "" for field in fields}
    heading = texts.pop("heading", "")
    return {"heading": heading, "value": "\n".join([*data.get("values", ()), *texts.values()])}
