"""Generated sites with rooms, areas, locks and secrets, and a player who taps whatever is offered."""

from itertools import pairwise

from rules.basics.map_graph import Box, Line, MapGraph
from rules.dungeon.explore import opening, steps
from rules.dungeon.travel import journey
from rules.gm import refereeing
from rules.showing.party import party_view
from rules.state.position import Step
from rules.state.site_plan import Area, SitePlan, Way
from rules.views import Astray, InRoom, OnJourney, Outside, Proposing, Waiting
from tests.rules.games import GM, fresh


def any_site(rng, most=12):
    """Connected, though perhaps only by secret links. The first room is a way out."""
    rooms = [f"room {number}" for number in range(rng.randint(2, most))]
    cuts = sorted({0, len(rooms), *rng.sample(range(len(rooms)), len(rooms) // 3)})
    groups = [rooms[low:high] for low, high in pairwise(cuts)]
    inner = [(room, rng.choice(group[:index])) for group in groups for index, room in enumerate(group) if index]
    outer = [(rng.choice(group), rng.choice(rooms[:low])) for group, low in zip(groups, cuts, strict=False) if low]
    outer += [tuple(rng.sample(rooms, 2)) for _ in range(rng.randrange(4))]
    needed = set(map(frozenset, inner))
    return SitePlan.of(
        MapGraph.of(
            [Box(room, room == rooms[0] or rng.random() < 0.05) for room in rooms],
            [Line(*link, rng.choice([None, None, 5])) for link in inner + outer],
        ),
        [link for link in outer if frozenset(link) not in needed and rng.random() < 0.25],
        [(room, f"note on {room}") for room in rooms],
        areas=[Area(f"wing {n}", tuple(group)) for n, group in enumerate(groups) if len(group) > 1],
        called=[(room, room.replace("room", "hall")) for room in rooms if rng.random() < 0.3],
        aloud=[(room, "It is cold.") for room in rooms if rng.random() < 0.3],
        ways=[Way(*link, *rng.choices(["", "door", "arch"], k=2), rng.random() < 0.2) for link in inner + outer],
    )


def steps_offered(room):
    return [
        *(Step("way", way.number) for way in room.ways),
        *(Step("room", name=name) for name in room.rooms),
        *(Step("area", name=name) for name in room.areas),
        Step("search"),
        *([Step("back")] if room.can_go_back else []),
        *([Step("out")] if room.way_out else []),
    ]


def any_tap(game, caller, rng, *, refusals=0.3):
    """Returns the game and the step, if it was one. Nothing that is offered may be refused."""
    game, gm = fresh(game), GM if caller.party_has_gm else caller
    match prompt := party_view(game).prompt:
        case InRoom():
            step = rng.choice(steps_offered(prompt))
            return steps.take(game, caller, rng, step), step
        case Proposing() if rng.random() < refusals:
            return steps.refuse(game, gm, rng), None
        case Proposing():
            return steps.allow(game, gm, rng), game.party.proposal.step
        case Outside():
            return steps.take(game, caller, rng, Step("enter")), None
        case OnJourney():
            return journey.stop(game, gm) if rng.random() < 0.15 else journey.press_on(game, gm, rng), None
        case Astray():
            return opening.regain_bearings(game, caller, rng), None
        case Waiting():
            return refereeing.let_go(game, gm, rng), None
    raise AssertionError(f"no way forward from {prompt}")
