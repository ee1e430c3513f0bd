"""Putting the party somewhere, and what its mappers draw when it knows where that is."""

from dataclasses import replace

from rules.game import Game
from rules.maps.plan import Plan
from rules.maps.position import Position, Spot
from rules.maps.sketch import Box, Line, ends
from rules.names import fold


def come_to(game: Game, spot: Spot | None, walked: Line | None = None) -> Game:
    """The party is at `spot` and knows it. `walked` is the link it came by, if any."""
    before = game.party.position
    if spot is None:
        return game.with_party(position=Position())
    came_from = before.truly_in(spot.site)
    previous = came_from if walked else None
    if came_from is not None and fold(came_from) == fold(spot.area):
        previous = before.previous
    game = game.with_party(position=Position(known=spot, true=spot, previous=previous))

    plan = game.plan(spot.site)
    lines = [walked] if walked and before.knows_the_truth else []
    hidden = [link for link in plan.secret_links if all(ends(*link) != line.ends for line in lines)]
    if len(hidden) < len(plan.secret_links):
        game = game.with_plan(spot.site, Plan.of(plan.sketch, hidden, plan.notes))
    areas = [spot.area, *(end for line in lines for end in (line.a, line.b))]
    boxes = [Box(area, plan.sketch.box(area).way_out) for area in areas]
    for sheet in game.atlas.maps_of(spot.site):
        if sheet.maker is not None and sheet.holder == sheet.maker:
            game = game.with_sketch(sheet.id, game.sketch(sheet.id).adding(boxes, lines))
    return game


def stray_to(game: Game, spot: Spot | None) -> Game:
    """The party is at `spot`, and nothing that the players can see has changed."""
    return game.with_party(position=replace(game.party.position, true=spot, previous=None))
