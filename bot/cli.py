"""The `orienteer` command. Each subcommand imports what it needs, so that the others start quickly."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.host import Trouble
from bot.storage.failures import Unusable

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

_FIRST_STEPS = """DISCORD_TOKEN is not set. To connect to Discord:
1. At https://discord.com/developers/applications make an application, then choose Bot and Reset Token.
2. Put the line DISCORD_TOKEN=your-token in a file named .env in this folder."""


@app.callback()
def main() -> None:
    """A Discord bot that runs exploration for tabletop campaigns."""
    # A redirected stream on Windows gets the system's code page, which has no suits and few names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


@app.command()
def run(or_demo: Annotated[bool, typer.Option("--or-demo", hidden=True)] = False) -> None:
    """Connect to Discord and play, until Ctrl-C. Settings come from the environment or .env."""
    from bot.host import settings

    with _explained():
        chosen = settings.load()
        if chosen.discord_token:
            from bot.host import running

            running.run(chosen, chosen.discord_token.get_secret_value())
            return
        advice = _FIRST_STEPS + ("\nThere is a .env.txt here: rename it to .env." if Path(".env.txt").exists() else "")
        if not or_demo:
            raise Trouble(f"{advice}\nTo try the bot with no token, use: orienteer demo")
    typer.echo(f"{advice}\nUntil then, here is the demo.\n", err=True)
    demo()


@app.command()
def demo(
    print_only: Annotated[bool, typer.Option("--print-only", help="Exit after printing the opening.")] = False,
) -> None:
    """Play the sample game on a simulated Discord, with no token."""
    with _explained():
        if find_spec("simcord") is None:
            raise Trouble('The demo needs the demo extra. In the checkout: pip install -c constraints.txt -e ".[demo]"')
    from bot.host.demo import run_demo

    run_demo(print_only=print_only)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(readable=False)],
    kind: Annotated[
        Literal["site", "table", "key", "terrain"] | None,
        typer.Option("--as", help="What the file holds, if not guessed."),
    ] = None,
    png: Annotated[Path | None, typer.Option(metavar="OUT", help="Also draw a site as the GM sees it.")] = None,
    choice: Annotated[int | None, typer.Option(metavar="N", min=0, help="Which of the listed choices to read.")] = None,
    players: Annotated[bool, typer.Option("--players", help="Print only what players can read of a site.")] = False,
) -> None:
    """Print a site, a table, a hex key or terrain speeds as the bot would read them."""
    from bot.host import checking

    with _explained():
        checked = checking.read(file, kind, choice, players=players)
        typer.echo(checked.text.rstrip("\n"))
        for remark in checked.remarks:
            typer.echo(remark, err=True)
        if png:
            checking.draw(checked, file, png)


@app.command()
def backup(
    file: Path, force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False
) -> None:
    """Write every party to one SQLite file. The bot may be running."""
    from bot.host import settings
    from bot.storage import backups

    with _explained():
        parties = backups.back_up(settings.load().database_url.get_secret_value(), file, force=force)
    typer.echo(f"Backed up to {file}. Parties: {parties:,}.")


@app.command()
def restore(file: Path) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.host import settings
    from bot.storage import backups

    with _explained():
        parties, former = backups.restore(file, settings.load().database_url.get_secret_value())
    typer.echo(
        f"Restored from {file}. Parties: {parties:,}." + (f"\nWhat it replaced is now {former}." if former else "")
    )


@app.command("copy-db")
def copy_db(
    source: Annotated[str, typer.Argument(metavar="FROM", help="A SQLite file, as a path or a URL.")],
    target: Annotated[str, typer.Argument(metavar="TO", help="A PostgreSQL URL.")],
) -> None:
    """Copy every party from SQLite to an empty PostgreSQL database."""
    from bot.storage import backups

    with _explained():
        parties = backups.copy(source, target)
    typer.echo(f"Copied. Parties: {parties:,}. Now set DATABASE_URL to the new database, and start the bot.")


@app.command()
def health(
    within: Annotated[
        float, typer.Option(metavar="SECONDS", help="How lately the gateway and the database must have answered.")
    ] = 60,
) -> None:
    """Exit with 0 if the bot in this folder is well, else with 1."""
    from bot.host import settings
    from bot.host.health import Pulse

    with _explained():
        Pulse(settings.load()).require(within)
    typer.echo("Healthy.")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (Trouble, Unusable) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
