"""Nothing fails open: what is left out of a declaration, or out of the log, is an error."""

import ast
from pathlib import Path
from typing import get_args

import pytest

from bot.flows import buttons, taps
from bot.flows.buttons import Lifetime
from bot.session.seats import Access
from bot.storage.stored_party import Origin, SilentChange, write_party
from bot.ui import refusals
from bot.ui.gm.settings import WORDS
from bot.ui.help import help_page
from rules.basics import settings
from rules.basics.characters import User
from rules.basics.refusal import Subject
from rules.state.tables import Row, Table


def actions_offered():
    for file in Path(taps.__file__).parents[1].rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "action":
                yield ast.literal_eval(node.args[0]), len(node.args) - 1


def test_every_button_that_is_offered_is_declared_with_as_many_arguments():
    of_no_party = {(each.action.name, len(each.action.arguments)) for each in help_page("start").controls}
    assert set(actions_offered()) | of_no_party == {
        (name, len(each.arguments)) for name, each in buttons.DECLARED.items()
    }


async def untyped(session, card): ...
async def defaulted(session, number: int = 1): ...
async def unknown_extra(session, *, colour: str): ...
async def sound(session): ...


@pytest.mark.parametrize(
    ("name", "handler"), [("new", untyped), ("new", defaulted), ("new", unknown_extra), ("pick", sound), ("a:b", sound)]
)
def test_a_button_that_no_id_could_serve_is_not_declared(name, handler):
    with pytest.raises(TypeError):
        buttons.button(name, who=Access.GM, lasts=Lifetime.PROMPT)(handler)


@pytest.mark.parametrize("tail", ["pick:", "pick:3Z", "draw:perhaps", "log:older", "log:sideways:3", "share:1:0"])
async def test_an_id_with_the_wrong_arguments_shows_the_present_state(table, tail):
    await table.ann("reach draw", modifier=1)
    hand = await table.ann("reach draw")
    head = ":".join(hand.control(hand.labels[0])[1]["custom_id"].split(":")[:3])
    shown = await table.ann.send_id(f"{head}:{tail}")
    assert ("no longer in use" in shown.refusal, shown.labels) == (True, hand.labels)
    assert (await table.ann.tap(shown, shown.labels[0])).public


def test_every_setting_and_every_subject_of_a_refusal_has_words():
    assert set(WORDS) == set(settings.DECLARED)
    assert set(refusals.SUBJECTS) == set(get_args(Subject))


async def test_the_settings_that_shape_only_secret_rolls_are_not_announced(table):
    await table.gm("party start")
    for name, value in {"map_check": "d20", "wander_chance": 3, "wander_minutes": 5}.items():
        assert f"is now **{value}**" in (await table.gm("gm settings", **{name: value})).refusal
    assert (await table.ann("party log")).private.count("·") == 2
    assert "sets stage minutes to **5**" in (await table.gm("gm settings", stage_minutes=5)).public


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.with_party(clock=1),
        lambda game: game.with_table("threat", None, Table("d1", (Row(1, 1, "x"),))),
    ],
)
async def test_a_change_with_no_event_is_an_error(table, change):
    origin = Origin(1, table.guild.id, table.channel.id, None, User(1, "ann"), manages_server=False, at=0)
    with pytest.raises(SilentChange):
        await write_party(table.env.bot.database, origin, lambda stored: stored.commit(change(stored.game)), first=True)
