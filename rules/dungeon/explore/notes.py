"""The players' notes on their map, and the GM's on what happened."""

from rules.basics import limits
from rules.basics.names import find, fold, one_line
from rules.basics.refusal import Refusal, Why, require_at_most
from rules.country.land import hex_named, known_places, place_name
from rules.dungeon.site.placing import choose_site, find_place
from rules.events.public import MapNoted
from rules.events.secret import NoteTaken
from rules.game import Game
from rules.inside.memory import graph_of
from rules.state.hex_key import parse_hex
from rules.state.position import MEMORY
from rules.state.site_plan import Texts

RUB_OUT = "-"


def write_on_the_map(game: Game, text: str, area_name: str | None) -> Game:
    known, text = game.party.position.known, _tidied(text, limits.MAP_NOTE_LENGTH)
    if known is None:
        return _write_on_a_hex(game, text, area_name)
    plan = game.plan(known.site)
    areas = {plan.public_name(room): plan.area_of(room) for room in game.progress(known.site).visited}
    areas |= {area: area for area in known_areas(game)}
    area = known.area if area_name is None else areas[find(area_name, areas, "area")]
    notes = _amended(game.progress(known.site).map_notes, area, text, limits.MAP_NOTES)
    return game.with_progress(known.site, map_notes=notes).tell(MapNoted(area, text))


def _write_on_a_hex(game: Game, text: str, typed: str | None) -> Game:
    """The one named, or that of a known place, or else where the party last knew that it was."""
    if game.party.country is None:
        raise Refusal(Why.NOTHING_TO_NOTE)
    places = {place.name: place.hex for place in known_places(game)}
    name = game.party.country.hex if typed is None else hex_named(typed, lambda: places)
    game = game.with_hex_notes(_amended(game.hex_notes, name, text, limits.MAP_NOTES))
    return game.tell(MapNoted(place_name(game, name) or f"hex {name}", text))


def known_areas(game: Game) -> list[str]:
    """Of the site that the party knows it is in: those on its maps, and those that it remembers. Else, its places."""
    known = game.party.position.known
    if known is None:
        return [place.name for place in known_places(game)] if game.party.country else []
    maps = [held_map.id for held_map in game.atlas.maps_of(known.site)] + [MEMORY]
    return list({fold(area): area for map_id in maps for area in graph_of(game, map_id).names}.values())


def record(game: Game, text: str, area_name: str | None, hex_name: str | None) -> Game:
    """On the hex, or else the room or area named, or else the room or hex that the party is really in."""
    spot, site = game.party.position.true, None
    if hex_name is not None and area_name is not None:
        raise Refusal(Why.AREA_OR_HEX)
    if hex_name is not None:
        place = parse_hex(hex_name)
    elif area_name is not None:
        site = choose_site(game, None).id
        place = find_place(game.plan(site), area_name)
    elif spot:
        site, place = spot.site, spot.room
    elif game.party.country:
        place = game.party.country.true_hex
    else:
        raise Refusal(Why.AREA_OR_HEX)
    text = _tidied(text, limits.GM_NOTE_LENGTH)
    notes = _amended(game.gm_notes(site).notes, place, text, limits.GM_NOTES)
    return game.with_gm_notes(site, notes).note(NoteTaken(place, text))


def _amended(notes: Texts, place: str, text: str, most: int) -> Texts:
    """With one more note, or for no `text`, with none on that place."""
    if text:
        require_at_most(len(notes) + 1, most, "notes")
        return (*notes, (place, text))
    others = tuple(note for note in notes if fold(note[0]) != fold(place))
    if others == notes:
        raise Refusal(Why.NO_NOTES, area=place)
    return others


def _tidied(text: str, most: int) -> str:
    require_at_most(len(text), most, "letters")
    if not fold(line := one_line(text)):
        raise Refusal(Why.NOTE_EMPTY)
    return "" if line == RUB_OUT else line
