"""The GM gives the party a hex, or word of a place."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from rules.basics import limits
from rules.basics.hex_grid import cell_of
from rules.basics.names import clean_name, fold
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.country.bearings import read_the_key, stray
from rules.country.land import grid_hex, hex_named, known_places, places_in, true_terrain
from rules.events.public import PlaceLearnt
from rules.events.secret import ReallyIn
from rules.game import Game
from rules.play.ending import clear_the_way
from rules.state.country import Place
from rules.state.hex_key import KeyEntry
from rules.state.position import Position


def place_in_hex(game: Game, typed: str, *, announce: bool) -> Game:
    hex_name, country = hex_meant(game, typed), game.party.country
    if announce:
        game = clear_the_way(game.with_party(position=Position()), hex_name)
        return read_the_key(game.note(ReallyIn(hex_name, true_terrain(game, hex_name), by_hand=True)), hex_name)
    if country is None:
        raise Refusal(Why.FIRST_HEX_IS_TOLD)
    return stray(game, country, hex_name, by_hand=True)


def hex_meant(game: Game, typed: str) -> str:
    """By its number, or by the name of a place there, which the party need not know."""
    return hex_named(typed, lambda: hexes_by_name(game, game.key()))


def hexes_by_name(game: Game, key: Iterable[KeyEntry]) -> dict[str, str]:
    """A name that is in several hexes has each one's number after it."""
    places = [(entry.name, entry.hex) for entry in key if entry.name and cell_of(entry.hex)]
    places = list(dict.fromkeys((*places, *((place.name, place.hex) for place in known_places(game)))))
    uses = Counter(fold(name) for name, _ in places)
    return {name if uses[fold(name)] == 1 else f"{name} ({at})": at for name, at in places}


def entry_meant(game: Game, hex_name: str, name: str | None) -> KeyEntry | None:
    """One that bears the name, else a lone find that is not on the map yet. Any other name may be a false rumour."""
    entries = [entry for entry in game.keyed(hex_name) if not (entry.terrain_only or entry.known)]
    if not name:
        return next((entry for entry in entries if entry.name), None)
    named = [each for each in entries if fold(each.name) == fold(name)]
    mentioned = [each for each in entries if f" {_words(name)} " in f" {_words(each.text)} "]
    guessed = [each for each in entries if len(entries) == 1 and each.found and not places_in(game, hex_name)]
    return next(iter(named or mentioned or guessed), None)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


def rub_out(game: Game, typed: str) -> Game:
    hex_name = grid_hex(typed)
    others = tuple(place for place in game.places("learnt") if place.hex != hex_name)
    if known_places(game.with_places("learnt", others)) == known_places(game):
        raise Refusal(Why.NOTHING_REVEALED, hex=hex_name)
    return game.with_places("learnt", others).tell(PlaceLearnt(hex_name, ""))


def reveal(game: Game, typed: str, name: str | None) -> Game:
    """The place is no discovery after this."""
    hex_name = grid_hex(typed)
    entry = entry_meant(game, hex_name, name) or KeyEntry(hex_name, "")
    if not (name or entry.name):
        raise Refusal(Why.NAME_THE_PLACE, hex=hex_name)
    learnt = learn(game.with_found(entry) if entry.text else game, entry, name or entry.name)
    if not learnt.told:
        raise Refusal(Why.PLACE_KNOWN, name=name or entry.name)
    return learnt


def learn(game: Game, entry: KeyEntry, name: str) -> Game:
    place = Place(entry.hex, clean_name(name), entry.safe, entry.site, keyed=bool(entry.text))
    if place in known_places(game) or replace(place, keyed=False) in game.places("keyed") or cell_of(entry.hex) is None:
        return game
    others = tuple(each for each in game.places("learnt") if (each.hex, fold(each.name)) != (place.hex, fold(name)))
    require_at_most(len(others) + 1, limits.PLACES, "places")
    return game.with_places("learnt", (*others, place)).tell(PlaceLearnt(place.hex, place.name))


def goes_on_the_map(game: Game, entry: KeyEntry | None) -> bool:
    """A shared find does, but the map of a party that is lost does not grow."""
    return bool(entry and cell_of(entry.hex) and game.party.country and not game.party.lost)
