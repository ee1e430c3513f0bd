"""Commands named in a message, as mentions that put them in the reader's text field when tapped."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from discord.app_commands import AppCommand, AppCommandGroup

from bot.ui.reply import Message

_NAMED = re.compile(r"(?<![\\`])`/([^`\n]+)`")  # In users' text, a backtick is escaped.


def leaves(commands: Iterable[AppCommand | AppCommandGroup]) -> Iterator[tuple[str, AppCommand | AppCommandGroup]]:
    """The commands that can be run, each with its whole name."""
    for command in commands:
        if below := [each for each in command.options if isinstance(each, AppCommandGroup)]:
            yield from leaves(below)
        else:
            yield command.name if isinstance(command, AppCommand) else command.qualified_name, command


class Mentions:
    def __init__(self) -> None:
        self._by_name: dict[str, str] = {}

    def learn(self, commands: Iterable[AppCommand]) -> None:
        self._by_name = {name: command.mention for name, command in leaves(commands)}

    def applied(self, message: Message) -> Message:
        return replace(message, text=_NAMED.sub(self._mention, message.text)) if message.advises else message

    def _mention(self, named: re.Match[str]) -> str:
        """A mention holds no options, so they follow it."""
        words = named[1].split(" ")
        for length in (3, 2, 1):
            if mention := self._by_name.get(" ".join(words[:length])):
                options = " ".join(words[length:])
                return f"{mention} `{options}`" if options else mention
        return named[0]
