"""Small countries to try the rules on."""

from dataclasses import replace

from rules.gm import prep
from rules.gm.places import place_in_hex
from rules.reach import reaches
from rules.reach.heading import head_for
from rules.state.hex_key import KeyEntry, Terrain
from tests.dice import card
from tests.rules.games import ANN, fresh, party, stacked

TERRAINS = (Terrain("forest", 2, 3), Terrain("hills", 5, 7), Terrain("swamp", 1, 3), Terrain("road", 3, 2))
SEA = Terrain("sea", 0)


def ground(hex_name, terrain):
    return KeyEntry(hex_name, terrain, terrain_only=True)


def known(hex_name, name, **marks):
    return KeyEntry(hex_name, name, known=True, name=name, **marks)


def country(*key, at="0505", toward=None, intelligence=10, **settings):
    """With Int 10, Mira's hand is one card, which plays itself. A hex of plain ground takes two hours."""
    game = prep.save_terrains(party(intelligence, **settings), (*TERRAINS, SEA))
    game = place_in_hex(prep.save_key(game, key) if key else game, at, announce=True)
    return fresh(head_for(game, ANN, toward) if toward else game)


def play(game, names):
    """Each card comes off the top of the deck. The last one's events are on record."""
    for name in names.split():
        if watch := game.party.watch:
            stock = tuple(sorted(watch.source.stock, key=lambda each, top=name: each != card(top)))
            game = game.with_party(watch=replace(watch, source=replace(watch.source, stock=stock)))
        game = reaches.draw(fresh(game), ANN, stacked(name), certain=True)
    return game
