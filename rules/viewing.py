"""The players' views of a game. Each is built from public facts, never pruned from the whole."""

from fractions import Fraction

from rules.game import Game
from rules.maps.atlas import Map
from rules.maps.departure import choose_map, free_to_start_afresh
from rules.maps.stage import believed_route
from rules.party import Party
from rules.reach.odds import nothing_fits
from rules.view import InWatch, MapLabel, MapView, OnJourney, PartyView, Prompt, Waiting


def party_view(party: Party) -> PartyView:
    known = party.position.known
    return PartyView(
        clock=party.clock,
        system=party.settings.system,
        pace=party.settings.pace,
        characters=party.characters,
        lights=party.lights,
        watches_since_rest=party.watches_since_rest,
        at_risk=party.at_risk(),
        miles=party.miles,
        hexes=party.hexes,
        lost=party.lost,
        last_known=known.area if known else None,
        unsure=party.position.unsure,
        prompt=_prompt(party),
    )


def _prompt(party: Party) -> Prompt:
    if party.held or party.unresolved:
        return Waiting(party.unresolved)
    if watch := party.watch:
        character = party.character(watch.leader.character)
        return InWatch(
            party.who(watch.leader),
            character.player if character else watch.leader.guest,
            party.settings.randomiser,
            party.settings.scale,
            watch.spent,
            watch.hand,
            Fraction() if watch.hand else nothing_fits(watch.source, watch.hand_size, watch.room),
        )
    if party.journey and (reader := party.character(party.journey.reader)):
        return OnJourney(reader.name, reader.player, party.journey.goals[-1])
    return None


def map_labels(game: Game) -> tuple[MapLabel, ...]:
    return tuple(_label(game.party, sheet) for sheet in game.atlas.maps)


def map_to_show(game: Game, name: str | None) -> MapView:
    """The one named, else one just started here, else the one that the party would travel by."""
    new = next((sheet for sheet in game.atlas.maps if sheet.id == game.party.new_map), None)
    known = game.party.position.known
    if name is None and new and (known is None or known.site == new.site or free_to_start_afresh(game)):
        name = new.name
    return map_view(game, name)


def map_view(game: Game, name: str | None, reader: str | None = None) -> MapView:
    sheet, position, journey = choose_map(game, name, reader), game.party.position, game.party.journey
    route = believed_route(game, journey) if journey and journey.map == sheet.id else None
    here = position.known_in(sheet.site)
    return MapView(_label(game.party, sheet), game.sketch(sheet.id), here, bool(here) and position.unsure, route or ())


def _label(party: Party, sheet: Map) -> MapLabel:
    holder, maker = party.character(sheet.holder), party.character(sheet.maker)
    return MapLabel(sheet.name, holder.name if holder else None, maker.name if maker else None, sheet.damaged)
