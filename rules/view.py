"""What the players may see of a game. A view is built from public facts, never pruned from the whole."""

from dataclasses import dataclass
from fractions import Fraction

from rules.characters import Character, Who
from rules.game import Game
from rules.maps.atlas import Map
from rules.maps.departure import choose_map
from rules.maps.sketch import Sketch
from rules.maps.stage import believed_route
from rules.party import Encounter, Light, Party
from rules.reach.cards import Card
from rules.reach.odds import nothing_fits
from rules.settings import Pace, Randomiser, Scale, System


@dataclass(frozen=True)
class InWatch:
    """The orienteer selects from `hand`, or with none dealt, draws or ends the watch."""

    orienteer: Who
    player: int | None
    randomiser: Randomiser
    scale: Scale
    spent: int
    hand: tuple[Card, ...]
    nothing_fits: Fraction


@dataclass(frozen=True)
class OnJourney:
    reader: str
    player: int | None
    goal: str


@dataclass(frozen=True)
class Waiting:
    encounter: Encounter | None  # None for a stage of a journey.


Prompt = InWatch | OnJourney | Waiting | None


@dataclass(frozen=True)
class PartyView:
    clock: int
    system: System
    pace: Pace
    characters: tuple[Character, ...]
    lights: tuple[Light, ...]
    watches_since_rest: int
    at_risk: tuple[str, ...]
    miles: float
    hexes: int
    lost: bool
    last_known: str | None
    unsure: bool
    prompt: Prompt


@dataclass(frozen=True)
class MapLabel:
    name: str
    holder: str | None
    maker: str | None
    damaged: bool


@dataclass(frozen=True)
class MapView:
    label: MapLabel
    sketch: Sketch
    last_known: str | None
    unsure: bool
    route: tuple[str, ...]


def party_view(party: Party) -> PartyView:
    known = party.position.known
    return PartyView(
        party.clock,
        party.settings.system,
        party.settings.pace,
        party.characters,
        party.lights,
        party.watches_since_rest,
        party.at_risk(),
        party.miles,
        party.hexes,
        party.lost,
        known.area if known else None,
        party.position.unsure,
        _prompt(party),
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


def map_view(game: Game, name: str | None, reader: str | None = None) -> MapView:
    sheet, position, journey = choose_map(game, name, reader), game.party.position, game.party.journey
    route = believed_route(game, journey) if journey and journey.map == sheet.id else None
    here = position.known_in(sheet.site)
    return MapView(_label(game.party, sheet), game.sketch(sheet.id), here, bool(here) and position.unsure, route or ())


def _label(party: Party, sheet: Map) -> MapLabel:
    holder, maker = party.character(sheet.holder), party.character(sheet.maker)
    return MapLabel(sheet.name, holder.name if holder else None, maker.name if maker else None, sheet.damaged)
