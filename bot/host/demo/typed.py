"""Commands as the manual prints them: `/map travel crypts exit reader: Brann`.

Words before the first option's name belong to the command's first option, as they do in Discord.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from discord import AppCommandOptionType as Kind
from discord.app_commands import AppCommand, AppCommandGroup, Argument
from rapidfuzz import process

from bot.app.mentions import leaves

_TRUTHS = {"True": True, "False": False}


class Mistyped(Exception):
    """What Discord would not have let anyone send."""


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    options: dict[str, Argument]


@dataclass(frozen=True)
class Line:
    command: Command
    texts: dict[str, str]  # By option, in the order typed.


class Grammar:
    """`named` has the users and channels that an option may name."""

    def __init__(self, registered: Iterable[AppCommand], named: Mapping[Kind, Mapping[str, object]]) -> None:
        self.commands = {name: Command(name, each.description, _options(each)) for name, each in leaves(registered)}
        self._named = {Kind.boolean: _TRUTHS, **named}

    def split(self, typed: str) -> Line:
        text = typed.strip().strip("`")
        if not text.startswith("/"):
            raise Mistyped("The bot reads only commands, which start with a slash. Try /help.")
        words = text[1:].split(maxsplit=3)
        length = next((n for n in (3, 2, 1) if " ".join(words[:n]).lower() in self.commands), None)
        if length is None:
            close = process.extractOne(" ".join(words[:2]), list(self.commands), score_cutoff=70)
            raise Mistyped(f"There is no such command. {f'Did you mean /{close[0]}?' if close else 'Try /help.'}")
        command = self.commands[" ".join(words[:length]).lower()]
        rest = "".join(text[1:].split(maxsplit=length)[length:])
        if not command.options:
            if rest:
                raise Mistyped(f"/{command.name} takes no options.")
            return Line(command, {})
        unnamed, *named = re.split(rf"(?i)(?<!\S)({'|'.join(command.options)}):", rest)
        pairs = [(name.lower(), value.strip()) for name, value in zip(named[::2], named[1::2], strict=True)]
        if unnamed.strip():
            pairs.insert(0, (next(iter(command.options)), unnamed.strip()))
        if len(dict(pairs)) < len(pairs):
            raise Mistyped(f"An option is given twice. /{command.name} has: {', '.join(command.options)}.")
        return Line(command, dict(pairs))

    def values(self, line: Line, file: tuple[str, bytes] | None) -> dict[str, object]:
        values: dict[str, object] = {}
        for name, option in line.command.options.items():
            if option.type is Kind.attachment:
                if file:
                    values[name] = file
                elif option.required or name in line.texts:
                    raise Mistyped("Choose the file with the Attach button, and send this again.")
            elif line.texts.get(name):
                values[name] = self._value(option, line.texts[name])
            elif option.required or name in line.texts:
                raise Mistyped(f"/{line.command.name} needs a value for {name}: {option.description}")
        if file and file not in values.values():
            raise Mistyped(f"/{line.command.name} takes no file.")
        return values

    def choices(self, option: Argument) -> Mapping[str, object]:
        """Empty where anything may be typed."""
        return {each.name: each.value for each in option.choices} or self._named.get(option.type, {})

    def _value(self, option: Argument, text: str) -> object:
        if choices := self.choices(option):
            for name, value in choices.items():
                if name.lstrip("@#").lower() == text.lstrip("@#").lower():
                    return value
            raise Mistyped(f"For {option.name}, choose from: {', '.join(choices)}.")
        if option.type is Kind.string:
            return text
        whole = option.type is Kind.integer
        try:
            return int(text) if whole else float(text)
        except ValueError:
            raise Mistyped(f"For {option.name}, give a {'whole ' * whole}number.") from None


def _options(command: AppCommand | AppCommandGroup) -> dict[str, Argument]:
    return {each.name: each for each in command.options if isinstance(each, Argument)}
