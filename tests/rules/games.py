"""Small games to try the rules on."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from bot.formats.sites.text import reader as site_text
from rules.basics.characters import Caller
from rules.basics.refusal import Refusal
from rules.basics.settings import Settings
from rules.dungeon.maps import handouts
from rules.dungeon.site import edits, placing
from rules.game import Game
from rules.gm import prep
from rules.play import roster
from tests.dice import Loaded

EVERYONE = frozenset({1, 2, 3})
GM, ANN, BOB = (Caller(number, number == 1, True, EVERYONE) for number in sorted(EVERYONE))

KEEP = """
exit - outer gates - crypts - treasure vaults
outer gates - prison - caves - fungus farms
crypts - library (45m)
crypts ? ossuary
caves - !river mouth
"""


def plan(text):
    return site_text.parse(text).value


def fresh(game):
    """With no events on record, as at the start of a move."""
    return replace(game, told=(), noted=())


def party(intelligence=13, **settings):
    """Ann plays Mira."""
    game = Game().with_party(settings=Settings(**{"wander_chance": 0, **settings}))
    return fresh(roster.add(game, ANN, "Mira", intelligence=intelligence))


def dungeon(intelligence=13, text=KEEP, at="treasure vaults", **settings):
    """Mira holds her own map of the Keep."""
    game = edits.save_site(party(intelligence, **settings), "Keep", plan(text))
    game = handouts.give_map(game, Loaded(), "Chart", "Mira", maker_name="Mira")
    return fresh(placing.place(game, at, None))


def rolling(*faces):
    rng = Loaded()
    rng.roll(*faces)
    return rng


def stacked(names):
    rng = Loaded()
    rng.stack(names)
    return rng


def only(events, kind):
    (event,) = (each for each in events if isinstance(each, kind))
    return event


@contextmanager
def refused(why):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.why is why


def save_table(game, kind, site_name, table):
    return prep.save_table_for(game, prep.scope_of(game, kind, site_name), table)
