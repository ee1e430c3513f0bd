"""Invented prep with its secrets: for a GM before it is saved, and for everyone at the end of an adventure."""

from collections.abc import Callable

from bot.ui.board import Board
from bot.ui.gm import country, prep, site_preview, sites
from bot.ui.reply import Button, File, Message
from bot.ui.text import bold, counted, escaped, lines, listed, quote, sentences
from rules.game import Game
from rules.gm import copying
from rules.invent.inventions import Invention, Kind, Size
from rules.state.site_plan import SitePlan
from rules.state.tables import Scope


def preview(board: Board, game: Game, invented: Invention, kind: Kind, size: Size, seed: int) -> Message:
    source, what = invented.prep, copying.inventory(game, invented.prep)
    tables, hexes = copying.overlap(game, source)
    named = (sentences(each.when or "".join(each.terrain), each.name or each.kind, "table") for each in tables)
    replaced = [*what.replaced, *named, *[counted(hexes, "hex", "hexes")] * bool(hexes)]
    hexes_of = {entry.site: f" ({entry.hex})" for entry in source.key()}
    threats = source.table_for(Scope("threat"))
    text = lines(
        f"**Invented {kind}**, {size}, from seed {seed}. Nothing is saved yet.",
        *(
            f"- {bold(site.name)}{hexes_of.get(site.name, '')}: {sites.site_facts(site.plan)}"
            for site in invented.sites
        ),
        f"- {prep.key_facts(source.key())}" if what.has_key else "",
        f"- {counted(what.tables, 'table')}",
        quote(invented.sites[0].plan.about) if invented.sites else "",
        f"Threats: {prep.table_preview(threats)}" if threats and not invented.sites else "",
        "What players can read in its rooms is in players.txt." if invented.sites else "",
        f"**Saving replaces** this party's {listed(replaced)}." if replaced else "",
    )
    buttons = (
        *[Button("Save and enter", board.action("invented", kind, size, seed, "enter"), "primary")]
        * bool(invented.sites),
        Button("Save", board.action("invented", kind, size, seed, "")),
        Button("Another", board.action("another", kind, size)),
        Button("Cancel", board.action("dismiss")),
    )
    if not invented.sites:
        return Message(text, buttons)
    words = (line for site in invented.sites for line in (f"# {site.name}", *site_preview.for_players(site.plan), ""))
    first = invented.sites[0]
    picture = country.whole(source) if what.has_key else sites.overview(first.name, first.plan).picture
    return Message(text, buttons, files=(File("players.txt", "\n".join(words).encode()),), picture=picture)


def saved(invented: Invention) -> str:
    """With the words to open a region with."""
    return lines(
        "It is ordinary prep now: `/prep show` lists it, and `/prep site`, `/prep table` and `/prep key` edit it.",
        f"Tell them of the errand:\n{quote(invented.pitch)}" if invented.pitch else "",
    )


def the_truth(game: Game, written: Callable[[SitePlan], str]) -> list[Message]:
    """The log belongs with the first of these."""
    script, done = game.script, game.party.adventure.done if game.party.adventure else ()
    text = lines(
        "## What really happened",
        *(f"- {escaped(truth)}" for truth in script.truths),
        f"The log has every secret roll. The seed was {script.seed}, for another table to play.",
    )
    messages = [Message(text, picture=country.whole(game))]
    for site in [site for site in game.atlas.sites if site.by_gm][1:]:
        plan, visited = game.plan_as_written(site.id), game.progress(site.id).visited
        tried = [n in done for n, deed in enumerate(script.deeds) if deed.site == site.name]
        text = sentences(
            f"{bold(site.name)}: you saw {len(visited)} of {counted(len(plan.graph.boxes), 'room')},",
            f"and tried {sum(tried)} of {len(tried)} things. The file has them all.",
        )
        file = File("site.txt", written(plan).encode())
        messages.append(Message(lines(text, quote(plan.about)), files=(file,), picture=sites.whole(game, site)))
    return messages
