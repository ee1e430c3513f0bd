"""Putting the party somewhere, and what its mappers draw when it knows where that is."""

from dataclasses import replace

from rules.game import Game
from rules.maps.plan import Plan
from rules.maps.position import Position, Spot
from rules.maps.sketch import Box, Line, Sketch, ends
from rules.names import fold


def come_to(game: Game, spot: Spot | None, *, walked: bool = False, drawn: Line | None = None) -> Game:
    """The party is at `spot` and knows it.

    `walked` is the truth: it came by a link. `drawn` is the line that it believes it came by, which its maps show.
    """
    if spot is None:
        return game.with_party(position=Position())
    before = game.party.position
    came_from = before.truly_in(spot.site)
    previous = came_from if walked else None
    if came_from is not None and fold(came_from) == fold(spot.area):
        previous = before.previous
    game = game.with_party(position=Position(known=spot, true=spot, previous=previous))

    plan = game.plan(spot.site)
    hidden = [link for link in plan.secret_links if drawn is None or ends(*link) != drawn.ends]
    if len(hidden) < len(plan.secret_links):
        game = game.with_plan(spot.site, Plan.of(plan.sketch, hidden, plan.notes))
    areas = (drawn.a, drawn.b) if drawn else (spot.area,)
    boxes = [box_as_known(game, spot.site, area) for area in areas]
    for sheet in game.atlas.maps_of(spot.site):
        if sheet.maker is not None and sheet.holder == sheet.maker:
            game = game.with_sketch(sheet.id, game.sketch(sheet.id).adding(boxes, [drawn] if drawn else []))
    return game


def believed_line(position: Position, spot: Spot, sketch: Sketch) -> Line | None:
    """The line of `sketch` by which the party, going by what it knows, has come to `spot`."""
    known = position.known_in(spot.site)
    return sketch.line(known, spot.area) if known and not position.unsure else None


def box_as_known(game: Game, site: int, area: str) -> Box:
    """As a held map shows it. Only an area that is on none is drawn from the truth."""
    for sheet in game.atlas.maps_of(site):
        if area in game.sketch(sheet.id):
            return Box(area, game.sketch(sheet.id).box(area).way_out)
    truth = game.plan(site).sketch
    return Box(area, area in truth and truth.box(area).way_out)


def stray_to(game: Game, spot: Spot | None) -> Game:
    """The party is at `spot`, and nothing that the players can see has changed."""
    return game.with_party(position=replace(game.party.position, true=spot, previous=None))
