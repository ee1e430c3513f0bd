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
    """From a way out, into the site's hex. Only a party with a hex is held to leaving that way."""
    position, country = game.party.position, game.party.country
    known = position.known
    if known is None or game.party.settings.scale != "overland":
        return game
    if country is None and hex_of_site(game, known.site) is None:
        return game
    rooms = game.plan(known.site).sketch
    if position.unsure or (known.room in rooms and not rooms.box(known.room).way_out):
        if country is None:
            return game
        raise Refusal(Why.STILL_INSIDE)
    return come_out(game, known.site, Position())


def come_out(game: Game, site: int, position: Position) -> Game:
    """Where the site is entered at a known place, even a party with no hex now has that one."""
    hex_name, country = hex_of_site(game, site), game.party.country
    game = game.with_party(position=position).tell(Placed(None))
    return know_hex(game, hex_name, found=False) if hex_name and not (country and country.hex == hex_name) else game


def notice_being_lost(game: Game) -> Game:
    """A party that was moved unawares finds out as soon as it goes anywhere."""
    country = game.party.country
    if country and country.true_hex != country.hex and not game.party.lost:
        return game.with_party(lost=True).tell(BearingsLost())
    return game
