"""Words are planted in every place that is not labelled for players. None may reach one, whatever they tap."""

import csv
import io
import json
import re
from random import Random

import pytest

from bot import formats
from bot.formats.check import for_players
from rules.dungeon.explore import opening
from rules.dungeon.maps import handouts, own_maps
from rules.dungeon.site import edits
from rules.events.public import Entered
from rules.showing.party import map_to_show, party_view
from tests.rules.games import GM, party
from tests.rules.sites import any_tap

# Each `@` is a planted word, and each `&` the number of some room.
TEXTS = [
    *("@", "> @", "> @\n@", "- @\n  - @", "**@.** @", "*@*", "#### @\n@", "{{descriptive\n@\n}}", "<!-- @ -->"),
    *("> [!note] @\n> @", "Description: @", "Boxed text: @", "Read aloud if @: @", "If @:\n\nRead aloud: @"),
    *("Read aloud: Cold. GM: @", "> Read aloud: Cold. ||@||\n@.", "Read aloud: Cold.\n@.", "A @ leads to &."),
    *("| @ | @ |\n|-|-|\n| & | @ |", "```\n@\n```", "![@](@.png)", "[[@|@]]"),
]
EXITS = ["north door to &", "&", "arch to &, locked", "@ to &", "door to & (@)", "@ door to &", "& @", "[@](#&)"]
LABELS = ["", "door", "stairs down", "@", "door, @", "@ door", "door (@)", "door to @"]
ASIDES = ["", " (@)", ": @", " - @", ", @", ". @", "\n@", " [@]", "; @", " / @", "—@", " | @"]


def filled(text, rng):
    text = re.sub("&(?!\\w)", lambda _: str(rng.randint(1, 6)), text)
    return re.sub("@(?!-)", lambda _: f"Zq{rng.randrange(10**6)}", text).encode()


def exits(rng):
    return "; ".join(rng.choices(EXITS, k=3))


def key(rng):
    start = rng.choice(["### {}. @ (@)\n", "**Room {}: @.** @\n\n", "### @ @{}\n"])
    bodies = ("\n\n".join(rng.sample([*rng.sample(TEXTS, 4), f"Exits: {exits(rng)}"], 5)) for _ in range(6))
    return "# @\n@\n" + "".join(
        "## @\n> @\n\n" * (n in (1, 4)) + f"{start.format(n)}{body}\n\n" for n, body in enumerate(bodies, 1)
    )


def sheet(rng):
    text = io.StringIO()
    rows = [
        [n, "@", rng.choice("AB") + " @", "@", rng.choice(TEXTS), "@", exits(rng), rng.choice(LABELS) + " &"]
        for n in range(1, 7)
    ]
    csv.writer(text).writerows([["#", "Name", "Level", "Description", "@", "Boxed text", "Exits", "North"], *rows])
    return text.getvalue()


def flowchart(rng):
    nodes = [f'n{n}["Cell {n}x{rng.choice(ASIDES)}"]'.replace("\n", "<br>") for n in range(1, 7)]
    arrows = [f'n& -->|"{rng.choice(LABELS)}"| n&' for _ in range(10)]
    group = f'subgraph g["Low{rng.choice(ASIDES)}"]'.replace("\n", "<br>")
    return "\n".join(["graph TD", "%% @", *nodes, *arrows, group, "n5; n6", "end"])


def canvas(rng):
    nodes = [{"id": n, "type": "text", "text": f"Cell {n}x{rng.choice(ASIDES)}"} for n in range(6)]
    edges = [{"fromNode": rng.randrange(6), "toNode": rng.randrange(6), "label": rng.choice(LABELS)} for _ in range(10)]
    return json.dumps({"nodes": nodes, "edges": edges})


def played(plan, rng):
    """All that is told and shown, in a delve with good searches, bad map rolls and a map from the GM."""
    game = opening.enter(edits.save_site(party(wander_chance=1), "Keep", plan), "Keep")
    game = own_maps.start_map(game, GM, own_maps.choose_drawing(game, GM, "Own", "Mira"))
    seen = []
    for step in range(40):
        if step == 25:
            game = handouts.give_map(game, rng, "Chart", "Mira", maker_int=3)
        seen += [*game.told, party_view(game), map_to_show(game, None)]
        game, _ = any_tap(game, GM, rng)
    return seen


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("form", [key, sheet, flowchart, canvas])
def test_no_planted_word_reaches_a_player(form, seed):
    rng = Random(seed)
    data = filled(form(rng), rng)
    plan = formats.read_site(data).value
    seen = played(plan, rng)
    assert len(plan.graph.boxes) == 6
    assert "Zq" in repr(plan.notes)
    assert any(isinstance(each, Entered) for each in seen)
    assert not re.findall(r"(?i)zq\d+|Unnumbered", repr(seen) + for_players(data).text)
