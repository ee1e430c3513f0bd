"""Beginning and ending an adventure."""

from dataclasses import replace

from rules.basics import clock
from rules.basics.characters import Caller
from rules.basics.refusal import Refusal, Why
from rules.dungeon.explore.opening import enter
from rules.dungeon.maps import handouts
from rules.dungeon.maps.own_maps import start_a_map_here
from rules.dungeon.site.edits import remove_site
from rules.events.public import AdventureBegun, AdventureEnded, CharacterChanged, Entered, LightOut, SuppliesCounted
from rules.game import Game
from rules.gm.copying import copy_prep
from rules.gm.places import place_in_hex
from rules.invent.inventions import Invention
from rules.play import roster
from rules.play.ending import clear_the_way
from rules.play.timekeeping import advance
from rules.reach.heading import head_for
from rules.state.adventure import Adventure
from rules.state.position import Position

_GUIDE, _GUIDES_INT = "Wren", 13  # Enough for a choice of two cards.


def begin(game: Game, caller: Caller, invented: Invention, *, seeded: bool) -> Game:
    """By day, at the town's gate, with a heading for the prize. A party with no characters gets a guide."""
    town, goal, *_ = invented.sites
    game = copy_prep(cleared(game), invented.prep).with_script(invented.script)
    game = advance(game, clock.until_dawn(game.party.clock)) if clock.is_night(game.party.clock) else game
    if not game.party.characters:
        game = roster.add(game, caller, _GUIDE, intelligence=_GUIDES_INT, guide=True)
    game = head_for(place_in_hex(game, town.name, announce=True), caller, goal.name)
    game = start_a_map_here(enter(game, town.name)).with_party(adventure=Adventure(invented.goal))
    begun = AdventureBegun(invented.pitch, invented.rumours[0].text, caller.member if seeded else None)
    return replace(
        game,
        told=(begun, *(e for e in game.told if isinstance(e, LightOut | SuppliesCounted | CharacterChanged | Entered))),
        noted=(),
    )


def cleared(game: Game) -> Game:
    """Of an earlier adventure. What the players drew for themselves stays."""
    game = clear_the_way(game).with_party(position=Position(), country=None, watches_since_rest=0, adventure=None)
    for site in (site for site in game.atlas.sites if site.by_gm):
        for held_map in game.atlas.maps_of(site.id):
            game = handouts.remove_map(game, held_map.name)
        game = remove_site(game, site.name)
    return replace(game, told=(), noted=()).without(
        "key/", "land/", "places/", "table/", "scope", "terrain", "extent", "past/0", "script"
    )


def end(game: Game, caller: Caller) -> Game:
    adventure = game.party.adventure
    if not (caller.refereed and adventure) or adventure.ended:
        raise Refusal(Why.NO_ADVENTURE)
    return game.with_party(adventure=replace(adventure, ended=True)).tell(AdventureEnded(caller.member))


def require_ended(game: Game, caller: Caller) -> None:
    """Only then may its secrets be shown, and only where all of them are the bot's own."""
    if not (caller.refereed and game.party.adventure and game.party.adventure.ended):
        raise Refusal(Why.NOT_ENDED)
