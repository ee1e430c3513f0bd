"""A site that no GM has saved is whatever its players type, apart from what the GM and the dice have done to it."""

from rules import limits
from rules.game import Game
from rules.maps.atlas import Site
from rules.maps.plan import Plan
from rules.maps.site_edits import with_past_in_step
from rules.maps.sketch import Sketch
from rules.refusal import require_at_most


def all_maps(game: Game, site: int) -> Sketch:
    sketches = [game.sketch(sheet.id) for sheet in game.atlas.maps_of(site)]
    # Maps of one place mostly repeat each other, and a repeat is cheaper to drop here than to merge.
    boxes = {(box.name, box.way_out): box for each in sketches for box in each.boxes}
    lines = {(line.a, line.b, line.minutes): line for each in sketches for line in each.lines}
    return Sketch.of(boxes.values(), lines.values())


def follow_maps(game: Game, site: Site, before: Sketch) -> Game:
    """Change the site as its maps have changed from `before`. What was false or unmapped stays so."""
    after = all_maps(game, site.id)
    require_at_most(len(after.boxes), limits.AREAS, "areas")
    require_at_most(len(after.lines), limits.LINKS, "links")
    if site.by_gm:
        return game
    plan, position = game.plan(site.id), game.party.position
    truth = plan.sketch
    real = after.only(name for name in after.names if name in truth or name not in before)
    real = real.without_lines(line.ends for line in before.lines if not truth.line(line.a, line.b))

    # A refusal would give away where the party really is, so an area that is needed outlives its erasing.
    past = game.past(site.id)
    standing = [area for area in (position.truly_in(site.id), position.known_in(site.id)) if area]
    needed = truth.only(
        [*standing, *past.visited, *(area for link in plan.secret_links + past.walked for area in link)]
    )
    unmapped = truth.only(name for name in truth.names if name not in after and (name in needed or name not in before))
    links = [
        line
        for line in truth.lines
        if not after.line(line.a, line.b)
        and (line.a in unmapped or line.b in unmapped or not before.line(line.a, line.b))
    ]
    whole = real.adding(unmapped.boxes, links)
    if len(whole.boxes) > 2 * limits.AREAS or len(whole.lines) > 2 * limits.LINKS:
        whole = real.adding(truth.only(standing).boxes)
    if not whole.boxes:
        return game
    game = game.with_plan(site.id, Plan.of(whole, ((line.a, line.b) for line in links), plan.notes))
    return with_past_in_step(game, site.id)
