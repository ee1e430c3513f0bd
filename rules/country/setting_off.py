"""What happens as a reach across the country begins."""

from rules.country.bearings import know_hex
from rules.country.land import hex_of_site
from rules.events.public import BearingsLost, Placed
from rules.game import Game
from rules.maps.position import Position
from rules.refusal import Refusal, Why


def goes_overland(game: Game) -> bool:
    return game.party.country is not None and game.party.settings.scale == "overland"


def leave_the_site(game: Game) -> Game:
    """From a way out, into the site's hex."""
    position, country = game.party.position, game.party.country
    known = position.known
    if known is None or country is None or not goes_overland(game):
        return game
    rooms = game.plan(known.site).sketch
    if position.unsure or (known.room in rooms and not rooms.box(known.room).way_out):
        raise Refusal(Why.STILL_INSIDE)
    hex_name = hex_of_site(game, known.site)
    game = game.with_party(position=Position()).tell(Placed(None))
    return know_hex(game, hex_name, found=False) if hex_name and hex_name != country.hex else game


def notice_being_lost(game: Game) -> Game:
    """A party that was moved unawares finds out as soon as it goes anywhere."""
    country = game.party.country
    if country and country.true_hex != country.hex and not game.party.lost:
        return game.with_party(lost=True).tell(BearingsLost())
    return game
