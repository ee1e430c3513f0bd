"""Maps that the GM makes, alters or takes away."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal, TypedDict, Unpack

from rules.basics import dice, limits
from rules.basics.map_graph import MapGraph
from rules.basics.name_lists import find_all
from rules.basics.names import fold, numbered_name, unused_name
from rules.basics.refusal import Refusal, Why, require_at_most, require_within
from rules.dungeon.maps.score import sells_a_lie
from rules.dungeon.site.placing import choose_site, place
from rules.events.public import MapChanged
from rules.events.secret import MapMade, MapRedrawn, SetInSecret
from rules.game import Game
from rules.inside.numbering import for_the_players, gm_names
from rules.play.ending import abandon_journey
from rules.state.atlas import Map
from rules.state.map_roll import Seller
from rules.state.site_plan import SitePlan, Texts


@dataclass(frozen=True)
class Handout:
    """A map that is made, with its dice rolled, but not yet handed over."""

    made: MapMade
    holder: int
    maker: int | None
    graph: MapGraph


class Order(TypedDict, total=False):
    site_name: str | None
    seller: Seller | None
    maker_name: str | None
    maker_int: int | None
    areas: str | None


def give_map(game: Game, rng: Random, name: str, to: str, **order: Unpack[Order]) -> Game:
    return hand_out(game, make_map(game, rng, name, to, **order))


def make_map(
    game: Game,
    rng: Random,
    name: str,
    to: str,
    *,
    site_name: str | None = None,
    seller: Seller | None = None,
    maker_name: str | None = None,
    maker_int: int | None = None,
    areas: str | None = None,
) -> Handout:
    name = _room_for(game, name)
    holder, site = game.party.find_character(to), choose_site(game, site_name)
    maker = None if maker_name is None else game.party.find_character(maker_name)
    graph = _copy(game.plan_in_gm_names(site.id), game.progress(site.id).numbers, areas)

    maker_from: Literal["character", "typed", "3d6"]
    if maker_int:
        intelligence, maker_from = maker_int, "typed"
    elif maker:
        intelligence, maker_from = maker.intelligence, "character"
    else:
        intelligence, maker_from = dice.roll("3d6", rng).total, "3d6"
    require_within(intelligence, limits.SCORES, "score")
    reaction = dice.roll("2d6", rng).total if seller else None
    lie = bool(seller and reaction and sells_a_lie(seller, reaction))
    made = MapMade(name, site.name, len(graph.boxes), intelligence, maker_from, seller, reaction, lie)
    return Handout(made, holder.id, maker.id if maker else None, graph)


def hand_out(game: Game, handout: Handout) -> Game:
    made = replace(handout.made, areas=len(handout.graph.boxes))
    name, site, holder = (
        _room_for(game, made.map),
        game.atlas.site_called(made.site),
        game.party.character(handout.holder),
    )
    if site is None or holder is None:
        raise Refusal(Why.HANDOUT_OUTDATED, map=name)
    held_map = Map(
        game.atlas.next_map_id, name, site.id, holder.id, handout.maker, made.maker_intelligence, lie=made.lie
    )
    game, graph = for_the_players(game, site.id, handout.graph)
    game = game.with_map(held_map).with_graph(held_map.id, graph)
    return game.note(made).tell(MapChanged("given", name, holder.name))


def _room_for(game: Game, name: str) -> str:
    require_at_most(len(game.atlas.maps) + 1, limits.MAPS, "maps")
    return unused_name(name, (held_map.name for held_map in game.atlas.maps), "map")


def free_name(game: Game, wanted: str) -> str:
    return numbered_name(wanted, (held_map.name for held_map in game.atlas.maps))


def best_reader(game: Game) -> str:
    """Of a map that another has made."""
    if not game.party.characters:
        raise Refusal(Why.NO_CHARACTERS)
    return max(game.party.characters, key=lambda each: max(each.intelligence, each.wisdom)).name


def start_in(game: Game, rng: Random, site: str, map_name: str | None) -> Game:
    """Put the party at the site's first area, perhaps with a map in the hands of its best reader."""
    game = place(game, None, site)
    return give_map(game, rng, free_name(game, map_name), best_reader(game), site_name=site) if map_name else game


def _copy(plan: SitePlan, numbers: Texts, areas: str | None) -> MapGraph:
    """A secret link is copied only where it is the one way to an area that the GM has listed."""
    chart = plan.by_area
    plain = chart.in_plain_sight()
    if areas is None:
        return plain.only(plain.distances(chart.first_room))
    meant = {area: area for area in plain.names} | {area.name: plan.public_name(area.name) for area in plan.areas}
    meant |= {room: plan.area_of(room) for room in plan.graph.names}
    meant = {name: meant[place] for place, name in numbers if place in meant} | meant
    graph = plain.only(meant[name] for name in find_all(areas, meant, "area"))
    for a, b in chart.secret_links:
        if a in graph and b in graph and fold(b) not in plain.in_reach(a) and fold(b) not in graph.in_reach(a):
            graph = graph.adding(lines=filter(None, [chart.graph.line(a, b)]))
    return graph


def set_map(
    game: Game,
    name: str,
    *,
    damaged: bool | None = None,
    incomplete: bool | None = None,
    lie: bool | None = None,
    maker_int: int | None = None,
) -> Game:
    old = game.atlas.find_map(name)
    new = replace(
        old,
        damaged=old.damaged if damaged is None else damaged,
        incomplete=old.incomplete if incomplete is None else incomplete,
        lie=old.lie if lie is None else lie,
        maker_intelligence=old.maker_intelligence if maker_int is None else maker_int,
    )
    require_within(new.maker_intelligence, limits.SCORES, "score")
    if all(option is None for option in (damaged, incomplete, lie, maker_int)):
        raise Refusal(Why.NOTHING_TO_CHANGE)
    if new.damaged != old.damaged:
        game = game.tell(MapChanged("damaged" if new.damaged else "mended", old.name, None))
    secrets = {"incomplete": incomplete, "lie": lie, "maker_int": maker_int}
    return game.with_map(new).note(
        *(SetInSecret(fact, str(value).lower(), old.name) for fact, value in secrets.items() if value is not None)
    )


def redraw_map(game: Game, name: str, graph: MapGraph) -> Game:
    """Unannounced, since word of an edit would warn the players of its false lines."""
    held_map = game.atlas.find_map(name)
    game, graph = for_the_players(game, held_map.site, graph.renamed(gm_names(game, held_map.site)))
    game = game.with_graph(held_map.id, graph)
    return game.note(MapRedrawn(held_map.name, false_lines(game, held_map)))


def false_lines(game: Game, held_map: Map) -> tuple[tuple[str, str], ...]:
    truth = game.plan(held_map.site).by_area.graph
    return tuple((line.a, line.b) for line in game.graph(held_map.id).lines if not truth.line(line.a, line.b))


def remove_map(game: Game, name: str) -> Game:
    held_map, party = game.atlas.find_map(name), game.party
    if party.journey and party.journey.map == held_map.id:
        game = abandon_journey(game)
    if party.last_map == held_map.id:
        game = game.with_party(last_map=None)
    if party.new_map == held_map.id:
        game = game.with_party(new_map=None)
    atlas = replace(game.atlas, maps=tuple(each for each in game.atlas.maps if each != held_map))
    return game.with_atlas(atlas).with_graph(held_map.id, None).tell(MapChanged("removed", held_map.name, None))
