"""Beginning to explore a site, and finding the way again once astray in it."""

from random import Random

from rules.basics.characters import Caller
from rules.basics.refusal import Refusal, Why
from rules.country.bearings import notice_being_lost
from rules.dungeon.explore.offers import exploring_prompt, first_way_out, maps_to_hand, way_in
from rules.dungeon.maps.own_maps import keep_mapping
from rules.dungeon.site.walking import look_about
from rules.dungeon.travel import entering
from rules.dungeon.travel.departure import likeliest_reader, require_free, set_out
from rules.events.public import ExploringOpened
from rules.game import Game
from rules.inside.arrival import come_to, lose_bearings, room_seen
from rules.inside.rooms import with_ways_numbered
from rules.play.ending import clear_the_way_to, end_early
from rules.state.position import Heading, Spot


def moves_the_party(game: Game, caller: Caller) -> bool:
    return caller.has_final_say or game.party.settings.explore == "players"


def explore(game: Game, caller: Caller) -> Game:
    """Open the site that the party is in, and look about. A proposal or a journey is left as it stands."""
    party = game.party
    if party.proposal:
        return game
    require_free(game, caller)
    if party.position.known is None:
        if spot := way_in(game):
            return go_in(game, spot) if moves_the_party(game, caller) else game
        if not caller.is_gm:
            raise Refusal(Why.NOTHING_TO_EXPLORE)
        return enter(game, _only_site(game))
    site = party.position.known.site
    if not game.progress(site).opened and not moves_the_party(game, caller):
        raise Refusal(Why.GM_OPENS_A_SITE)
    if party.position.unsure or party.journey:
        return game if game.progress(site).opened else _open(game, site).tell(ExploringOpened())
    return look_about(_open(game, site), 0)


def enter(game: Game, site_name: str) -> Game:
    """The GM puts the party at the site's first way out, or with none, in its first room."""
    site = game.atlas.find_site(site_name).id
    return keep_mapping(look_about(come_to(_open(clear_the_way_to(game, site), site), first_way_out(game, site)), 0))


def go_in(game: Game, spot: Spot) -> Game:
    """By the way that the party came out, or at the known place where it stands."""
    game = notice_being_lost(game)
    if game.party.country and game.party.lost:
        return game
    game = keep_mapping(entering.enter(_open(end_early(game, entering=True), spot.site), spot))
    truly = game.party.position.true
    return game.note(room_seen(game, truly)) if truly else game


def regain_bearings(game: Game, caller: Caller, rng: Random) -> Game:
    """Make for the cards' goal or else the last known area, by a map that shows it or from memory."""
    require_free(game, caller)
    known = game.party.position.known
    if known is None:
        raise Refusal(Why.NOT_IN_A_SITE)
    heading, graphs = game.party.position.heading or Heading(), maps_to_hand(game, known)
    routes = ((held_map, heading.goal) for held_map, graph in graphs if graph.route(known.area, heading.goal))
    held_map, goal = next(routes, (graphs[0][0], known.area))
    reader, to_way_out = likeliest_reader(game, caller, held_map), heading.to_way_out and goal == heading.goal
    return set_out(lose_bearings(game), caller, rng, held_map, reader, (goal,), to_way_out=to_way_out)


def _open(game: Game, site: int) -> Game:
    return game.with_progress(site, opened=True)


def _only_site(game: Game) -> str:
    position, sites = game.party.position, game.atlas.sites
    spot = position.true
    if spot:
        return game.atlas.site(spot.site).name
    if len(sites) != 1:
        raise Refusal(Why.PLACE_THEM_FIRST if sites else Why.NO_SITE)
    return sites[0].name


def with_new_ways_shown(before: Game, game: Game, site: int) -> Game:
    """After the GM has set some ways. The players hear of it only if what they are offered has changed."""
    party = game.party
    if not party.position.known_in(site) or not game.progress(site).opened or party.watch or party.journey:
        return game
    shown = with_ways_numbered(game, site)
    if exploring_prompt(shown) == exploring_prompt(before) or party.position.unsure:
        return game
    return shown if party.proposal or party.unresolved else look_about(shown, 0)
