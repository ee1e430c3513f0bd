"""Our messages as discord.py's objects, within Discord's limits."""

import io
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import discord
from discord import ui

from bot.flows import buttons
from bot.flows.buttons import Lifetime
from bot.ui import delivery
from bot.ui.reply import Button, Control, File, Message, TextBox
from bot.ui.text import shortened, units, unmarked
from rules.basics.limits import NAME_LENGTH

_LENGTH = 2000
_BUTTON_LABEL, _OPTION_LABEL = 80, 100
_MOST_PARTS = 3
_GAPS = (" > ", ", ", " ")


def split(message: Message) -> list[Message]:
    """Buttons and files go on the last part. A very long text is cut in the middle and attached whole."""
    if units(message.text) <= _LENGTH:
        return [message]
    chunks, files = _chunks(message.text), message.files
    if len(chunks) > _MOST_PARTS:
        chunks = [chunks[0], delivery.CUT_SHORT, chunks[-1]]
        files += (File("whole-message.md", message.text.encode()),)
    parts = [Message(chunk, public=message.public) for chunk in chunks[:-1]]
    return [*parts, replace(message, text=chunks[-1], files=files)]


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
    """Made anew for each attempt, since sending uses up the files."""
    options: dict[str, Any] = {"content": message.text, "suppress_embeds": True}
    if message.controls:
        options["view"] = view(message.controls)
    if message.files:
        options["files"] = [discord.File(io.BytesIO(f.data), f.name, description=f.alt) for f in message.files]
    if message.pings:
        users = [discord.Object(user) for user in message.pings]
        options["allowed_mentions"] = discord.AllowedMentions(users=users, everyone=False, roles=False)
    return options


def view(controls: Iterable[Control], *, spent: bool = False) -> ui.View:
    built = ui.View(timeout=None)
    for control in controls:
        custom_id = buttons.custom_id(control.action)
        disabled = spent and buttons.answers_a_prompt(control.action)
        if isinstance(control, Button):
            style = discord.ButtonStyle[control.style]
            label = shortened(control.label, _BUTTON_LABEL)
            built.add_item(ui.Button(label=label, custom_id=custom_id, style=style, disabled=disabled))
        else:
            options = [
                discord.SelectOption(label=shortened(label, _OPTION_LABEL), value=value)
                for label, value in control.options
            ]
            built.add_item(
                ui.Select(custom_id=custom_id, placeholder=control.placeholder, options=options, disabled=disabled)
            )
    built.stop()  # Taps are routed by their ids, so discord.py need keep nothing in memory.
    return built


def spent_view(source: discord.Message, tapped: str, *, only_tapped: bool) -> ui.View:
    built = ui.View.from_message(source, timeout=None)
    for item in built.children:
        if isinstance(item, ui.Button | ui.Select):
            address = buttons.parse(item.custom_id or "")
            lasting = address is not None and address.declared.lasts in {Lifetime.PARTY, Lifetime.ALWAYS}
            item.disabled = item.disabled or item.custom_id == tapped or not (only_tapped or lasting)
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
