"""What the page offers as a command is typed: commands, then an option's values, then the other options."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from discord import AppCommandOptionType as Kind

from bot.host.demo.typed import Grammar, Line, Mistyped

Ask = Callable[[Line, str], Awaitable[list[str]]]
"""The bot's own suggestions for one option of a line."""


@dataclass(frozen=True)
class Suggestion:
    label: str
    note: str
    line: str  # All that the field holds once it is taken.


async def suggest(grammar: Grammar, typed: str, ask: Ask) -> list[Suggestion]:
    try:
        line = grammar.split(typed)
    except Mistyped:
        words = typed.lower().removeprefix("/").split()
        return [
            Suggestion(f"/{name}", command.description, f"/{name} ")
            for name, command in grammar.commands.items()
            if typed.startswith("/") and all(f" {word}" in f" {name}" for word in words)
        ]
    options = line.command.options
    if not options:
        return []
    name, text = [*line.texts.items()][-1] if line.texts else (next(iter(options)), "")
    found = []
    if text == "" or not typed.endswith(" "):
        option = options[name]
        fixed = [each for each in grammar.choices(option) if text.lower() in each.lower()]
        values = await ask(line, name) if option.autocomplete else fixed
        found = [Suggestion(value, name, _written(line, {name: value})) for value in values if value != text]
    if text or not line.texts:
        found += _other_options(line, name, text, "" if typed.endswith(" ") else text.rpartition(" ")[2])
    return found


def _other_options(line: Line, last: str, text: str, begun: str) -> list[Suggestion]:
    """`begun`, the end of the last option's text, may be the start of another's name."""
    kept = {last: text.removesuffix(begun).strip()}
    taken = {name for name, value in (line.texts | kept).items() if value}
    return [
        Suggestion(
            f"{name}:",
            ("Needed. " if option.required else "") + option.description,
            f"{_written(line, kept)}{name}: ",
        )
        for name, option in line.command.options.items()
        if name not in taken and name.startswith(begun.lower()) and option.type is not Kind.attachment
    ]


def _written(line: Line, changes: dict[str, str]) -> str:
    given = (f"{name}: {value} " for name, value in (line.texts | changes).items() if value)
    return f"/{line.command.name} {''.join(given)}"
