"""The players' views of a game. Each is built from public facts, never pruned from the whole."""

from dataclasses import replace
from fractions import Fraction
from itertools import islice, pairwise, starmap

from rules.basics.names import fold
from rules.dungeon.explore.offers import exploring_prompt, maps_to_hand, nearest_way_out, way_in, way_view
from rules.dungeon.maps.own_maps import free_to_start_afresh
from rules.dungeon.travel.departure import choose_map
from rules.dungeon.travel.routes import believed_route
from rules.events.public import Arrived, PublicEvent, SetOut
from rules.game import Game
from rules.inside.bearings import is_dark
from rules.inside.memory import graph_of, memory
from rules.reach.odds import nothing_fits
from rules.showing.country import NEAR_RADIUS, country_map, country_view
from rules.state.atlas import Map
from rules.state.party import Party
from rules.state.position import MEMORY, Spot
from rules.views import (
    CountryMap,
    InWatch,
    MapLabel,
    MapView,
    OnJourney,
    PartyView,
    Prompt,
    Proposing,
    SiteHeading,
    Waiting,
)

_GOALS = 23


def party_view(game: Game) -> PartyView:
    party, known = game.party, game.party.position.known
    heading = party.position.heading
    prompt = _prompt(party) or exploring_prompt(game)
    return PartyView(
        clock=party.clock,
        system=party.settings.system,
        pace=party.settings.pace,
        characters=party.characters,
        lights=party.lights,
        supplies=party.supplies,
        watches_since_rest=party.watches_since_rest,
        at_risk=party.at_risk(),
        miles=party.miles,
        hexes=party.hexes,
        lost=party.lost,
        last_known=known.area if known else None,
        room=None if party.held or party.journey else _room(game),
        unsure=party.position.unsure,
        prompt=prompt,
        dark=is_dark(game),
        country=country_view(game, party.country) if party.country and known is None else None,
        can_enter=way_in(game) is not None,
        heading=SiteHeading(party.position.name_of_goal(heading.goal, to_way_out=heading.to_way_out), len(heading.path))
        if heading
        else None,
        goals=_goals(game, known) if known and not party.journey and not (party.watch and party.watch.hand) else (),
    )


def _room(game: Game) -> str | None:
    position = game.party.position
    if position.known is None or position.unsure or not game.progress(position.known.site).opened:
        return None
    return game.plan(position.known.site).public_name(position.known.room) or None


def _goals(game: Game, here: Spot) -> tuple[str, ...]:
    """A way out comes first, however far it is."""
    graphs = maps_to_hand(game, here)
    near = (area for _, graph in (graphs[0], graphs[-1]) for area in islice(graph.distances(here.area), _GOALS))
    way_out = nearest_way_out(graphs, here)
    areas = {fold(area): area for area in (*(way_out[1:] if way_out else ()), *near)}
    return tuple(area for area in areas.values() if not game.party.position.sure_of(area))[:_GOALS]


def _prompt(party: Party) -> Prompt:
    if party.held or party.unresolved:
        return Waiting(party.unresolved)
    if proposal := party.proposal:
        return Proposing(proposal.step.kind, proposal.label, bool(proposal.lock), proposal.step.way)
    if watch := party.watch:
        character = party.character(watch.leader.character)
        return InWatch(
            party.who(watch.leader),
            character.player if character else watch.leader.guest,
            party.settings.randomiser,
            party.scale,
            watch.spent,
            watch.hand,
            Fraction() if watch.hand else nothing_fits(watch.source, watch.hand_size, watch.room),
        )
    if party.journey:
        reader = party.character(party.journey.reader)
        goal = party.position.name_of_goal(party.journey.goals[-1], to_way_out=party.journey.to_way_out)
        return OnJourney(reader.name, reader.player, goal) if reader else OnJourney("", None, goal)
    return None


def map_labels(game: Game) -> tuple[MapLabel, ...]:
    return tuple(_label(game.party, held_map) for held_map in game.atlas.maps)


def map_to_show(game: Game, name: str | None) -> MapView:
    """The one named, else one just started here, else the one that the party would travel by, else its memory."""
    new = next((held_map for held_map in game.atlas.maps if held_map.id == game.party.new_map), None)
    known = game.party.position.known
    if name is None and new and (known is None or known.site == new.site or free_to_start_afresh(game)):
        return view_of(game, new)
    if name is None and known:
        return view_of(game, maps_to_hand(game, known)[0][0])
    return view_of(game, choose_map(game, name))


def map_in_play(game: Game) -> MapView | CountryMap | None:
    party = game.party
    if not party.settings.pictures:
        return None
    if party.position.known:
        return map_to_show(game, None)
    return country_map(game, party.country, NEAR_RADIUS) if party.country else None


def map_or_memory(game: Game, name: str) -> Map | None:
    """By the very name that a button or an event has for it."""
    if name:
        return game.atlas.map_called(name)
    return memory(game) if game.party.position.known else None


def journey_view(game: Game, told: tuple[PublicEvent, ...]) -> MapView | None:
    """The map with the route that a move set out on. For a later move of that journey, the one in use."""
    if set_out := next((event for event in told if isinstance(event, SetOut)), None):
        held_map = map_or_memory(game, set_out.map)
        return replace(view_of(game, held_map), route=set_out.route) if held_map else None
    last = next((held_map for held_map in game.atlas.maps if held_map.id == game.party.last_map), None)
    held_map = last or map_or_memory(game, "")
    if held_map is None:
        return None
    view = view_of(game, held_map)
    return replace(view, route=view.route or tuple(event.area for event in told if isinstance(event, Arrived)))


def areas_to_travel_to(game: Game, name: str | None, reader: str | None) -> list[str]:
    remembered = graph_of(game, MEMORY).names if game.party.position.known and name is None else ()
    mapped = graph_of(game, choose_map(game, name, reader).id).names if game.atlas.maps or not remembered else ()
    return list({fold(area): area for area in (*remembered, *mapped)}.values())


def view_of(game: Game, held_map: Map) -> MapView:
    position, journey, progress = game.party.position, game.party.journey, game.progress(held_map.site)
    route = believed_route(game, journey) if journey and journey.map == held_map.id else None
    here, graph = position.known_in(held_map.site), graph_of(game, held_map.id)
    if here and not journey and position.heading and position.heading.path:
        ahead = (here, *(area for area, _ in position.heading.path))
        route = ahead if all(starmap(graph.line, pairwise(ahead))) else None
    view = MapView(_label(game.party, held_map), graph, here, bool(here) and position.unsure, route or ())
    if not progress.visited:
        return replace(view, notes=progress.map_notes)
    plan = game.plan(held_map.site)
    stubs = ((plan.area_of(way.room), way_view(plan, way)) for way in progress.ways)
    return replace(
        view,
        room=plan.public_name(position.known.room) if here and position.known else None,
        stubs=tuple((graph.box(area).name, way) for area, way in stubs if area in graph),
        notes=progress.map_notes,
    )


def _label(party: Party, held_map: Map) -> MapLabel:
    holder, maker = party.character(held_map.holder), party.character(held_map.maker)
    return MapLabel(held_map.name, holder.name if holder else None, maker.name if maker else None, held_map.damaged)
