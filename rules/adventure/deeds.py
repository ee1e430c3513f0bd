"""What the party can do in a room of an adventure, and what it carries away."""

from dataclasses import replace
from random import Random

from rules.basics.characters import Caller
from rules.basics.refusal import Refusal, Why
from rules.country.bearings import replan
from rules.country.land import known_places
from rules.dungeon.explore.steps import grant
from rules.dungeon.maps import handouts
from rules.dungeon.travel.departure import require_free
from rules.events.public import Did, Interrupted
from rules.game import Game
from rules.gm.places import learn
from rules.play.encounters import roll_encounter, spend
from rules.state.adventure import Adventure, Deed
from rules.state.country import Goal
from rules.views import AdventureView


def adventure_view(game: Game) -> AdventureView | None:
    adventure = game.party.adventure
    if adventure is None:
        return None
    labels = tuple(deed.label for _, deed in _on_offer(game, adventure))
    return AdventureView(adventure.goal, adventure.carried, labels, adventure.ended)


def _on_offer(game: Game, adventure: Adventure) -> list[tuple[int, Deed]]:
    party, here = game.party, game.party.position.known
    if here is None or party.position.unsure or party.watch or party.journey or party.proposal:
        return []
    place = game.atlas.site(here.site).name, here.room
    deeds = [(number, deed) for number, deed in enumerate(game.script.deeds) if (deed.site, deed.room) == place]
    has_chosen = any(deed.either and number in adventure.done for number, deed in deeds)
    return [
        (number, deed)
        for number, deed in deeds
        if number not in adventure.done and deed.needs in ("", *adventure.carried) and not (deed.either and has_chosen)
        if not deed.opens or game.plan(here.site).is_secret(deed.room, deed.opens)
    ]


def do(game: Game, caller: Caller, rng: Random, choice: int) -> Game:
    """The deed at that place among those on offer. It takes a turn."""
    require_free(game, caller)
    adventure = game.party.adventure
    if not (caller.refereed and adventure) or choice not in range(len(offered := _on_offer(game, adventure))):
        raise Refusal(Why.NO_ADVENTURE)
    number, deed = offered[choice]
    carried = tuple(filter(None, (*(each for each in adventure.carried if each != deed.needs), deed.gives)))
    goal = "" if deed.settles else deed.homeward or adventure.goal
    game = game.with_party(adventure=Adventure(goal, carried, (*adventure.done, number), adventure.ended))
    game = game.tell(Did(deed.label, deed.outcome))
    if deed.homeward and (country := game.party.country):
        game = replan(
            game, replace(country, goals=tuple(Goal(at.hex, at.name) for at in known_places(game) if at.safe))
        )
    if deed.opens:
        game = grant(game, deed.room, deed.opens)
    for entry in game.keyed(deed.tells_of) if deed.tells_of else ():
        if entry.site and not entry.known:
            game = learn(game.with_found(entry), entry, entry.name)
    if deed.sells:
        game = _buy_a_map(game, deed, rng)
    if deed.settles:
        return game
    game = spend(game, game.party.settings.turn_minutes, rng)
    if deed.noisy and Interrupted() not in game.told:
        return roll_encounter(game, "wandering", rng).tell(Interrupted())
    return game


def _buy_a_map(game: Game, deed: Deed, rng: Random) -> Game:
    name, reader = handouts.free_name(game, "Bought map"), handouts.best_reader(game)
    bought = handouts.make_map(game, rng, name, reader, site_name=deed.sells)
    return handouts.hand_out(game, replace(bought, made=replace(bought.made, lie=deed.lie)))
