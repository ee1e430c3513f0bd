"""What the party can make out in a site: whether it has light, and where it is."""

from rules.basics.names import fold
from rules.country.land import known_places
from rules.events.public import BearingsFound
from rules.game import Game
from rules.inside.arrival import come_to, room_seen, tell_where
from rules.inside.heading import replan
from rules.inside.rooms import is_in_sight


def is_in_town(game: Game) -> bool:
    """At urban scale, or in the site of a safe place."""
    known = game.party.position.known
    if game.party.scale == "urban":
        return True
    if known is None:
        return False
    site = fold(game.atlas.site(known.site).name)
    return any(place.safe and fold(place.site) == site for place in known_places(game))


def is_dark(game: Game) -> bool:
    """Only for a party that has used a light."""
    party = game.party
    return bool(party.position.known and party.has_used_light and not party.lights and not is_in_town(game))


def find_bearings(game: Game, minutes: int = 0) -> Game:
    """It learns its room, but not how it came there. From a room with no other way, a secret one is plain to see."""
    position = game.party.position
    game = come_to(game.tell(BearingsFound(minutes)), position.true)
    if spot := game.party.position.true:
        links = tuple((spot.room, to) for to in game.plan(spot.site).graph.neighbours(spot.room))
        if not any(is_in_sight(game, spot.site, link) for link in links):
            game = game.with_progress(spot.site, found=(*game.progress(spot.site).found, *links))
        game = game.note(room_seen(game, spot))
    same_site = position.known and position.truly_in(position.known.site)
    return replan(tell_where(game), position.heading if same_site else None)
