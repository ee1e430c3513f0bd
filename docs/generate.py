"""Writes the two pages that come from the code: `make docs`. A test fails when they are out of date."""

from pathlib import Path

from discord import app_commands

from bot.app.cogs import COGS
from bot.ui.rulebook import CHAPTERS, MAP_ROLLS, ORIENTEERING

_NOTICE = "<!-- Written by `make docs`. Edit the code, not this page. -->"


def commands_page() -> str:
    text = [
        f"# Commands\n\n{_NOTICE}\n",
        (
            "Options in brackets are optional, and one that is not explained is as above. Names autocomplete, and "
            "match whatever their case, accents, spacing or quotes; a unique prefix is enough. "
            "Every `/gm` and `/prep` reply is private."
        ),
    ]
    for top in (command for cog in COGS for command in cog.__cog_app_commands__):
        text.append(f"\n## /{top.name}")
        explained: set[str] = set()
        for command in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
            if isinstance(command, app_commands.Command):
                text += [f"\n**`{_usage(command)}`**: {command.description}"]
                options = [each for each in map(_option, command.parameters) if each not in explained]
                text += ["", *options] if options else []
                explained.update(options)
    return "\n".join(text) + "\n"


def _usage(command: app_commands.Command) -> str:
    options = (f"{each.display_name}:" if each.required else f"[{each.display_name}]" for each in command.parameters)
    return " ".join([f"/{command.qualified_name}", *options])


def _option(option: app_commands.Parameter) -> str:
    values = ", ".join(f"`{choice.value}`" for choice in option.choices)
    if option.min_value is not None and option.type.name != "string" and option.name != "seed":
        values = f"From {option.min_value:g} to {option.max_value:g}"
    return f"- `{option.display_name}`: {option.description}.{f' {values}.' if values else ''}"


def rules_page() -> str:
    text = [
        f"# The rules\n\n{_NOTICE}\n",
        (
            f"Orienteer plays two published procedures: {ORIENTEERING}, and {MAP_ROLLS}. The authors' rules "
            "are retold here in our words, beside our rulings for what they leave open. `/help` has the same text."
        ),
    ]
    for chapter in CHAPTERS.values():
        text += [f"\n## {chapter.title}\n", "| | The author's rule | Our ruling |", "|---|---|---|"]
        text += [f"| **{rule.name}** | {rule.authors} | {rule.ours} |" for rule in chapter.rules]
    return "\n".join(text) + "\n"


PAGES = {Path(__file__).with_name("commands.md"): commands_page, Path(__file__).with_name("rules.md"): rules_page}

if __name__ == "__main__":
    for path, write in PAGES.items():
        path.write_text(write(), encoding="utf-8")
