"""Values that are hard to write down."""

from hypothesis import assume, settings
from hypothesis import strategies as st

from rules.basics import limits
from rules.basics.map_graph import Box, Line, MapGraph
from rules.basics.names import clean_name, fold
from rules.basics.refusal import Refusal
from rules.state.site_plan import Area, SitePlan, Way

seeded = settings(max_examples=100)

_PIECES = [
    *"\"“”'\\#:=?!-–<>()*`|,;&[]{} ab1é龍\ufeff",
    " - ",
    " # ",
    "(45m)",
    "(secret)",
    "hidden",
    "1. a",
    "\\n",
    "exit",
    "```",
    "d6",
    "2-3",
    "/",
    "locked",
    "45m",
    "(way: x)",
    "(way ",
    "(rooms)",
    "(called) ",
    "(aloud)",
    "(room)",
]
_letters = st.characters(exclude_categories=("Cc", "Cs", "Cn", "Zl", "Zp"))
_pieces = st.sampled_from(_PIECES)
names = (
    (st.lists(_pieces, min_size=1, max_size=6).map("".join) | st.text(_letters, min_size=1, max_size=12))
    .filter(fold)
    .filter(lambda name: name.strip("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069") == name)
    .map(clean_name)
)
texts = st.lists(_pieces | st.just("\n") | _letters, min_size=1, max_size=8).map("".join)


@st.composite
def plans(draw):
    graph = MapGraph.of(draw(st.lists(st.builds(Box, names, st.booleans()), min_size=1, max_size=8)))
    areas = st.sampled_from(graph.names)
    minutes = st.none() | st.integers(1, limits.LINK_MINUTES)
    lines = draw(st.lists(st.builds(Line, areas, areas, minutes), max_size=14))
    secret = [(line.a, line.b) for line in lines if draw(st.booleans())]
    return SitePlan.of(graph.adding(lines=lines), secret, draw(st.lists(st.tuples(areas, texts), max_size=3)))


@st.composite
def marked_plans(draw):
    """Sound ones, with areas, public names, text to read aloud and ways."""
    plan = draw(plans())
    rooms, in_sight = st.sampled_from(plan.graph.names), plan.in_plain_sight()
    areas = []
    for room in draw(st.lists(rooms, max_size=3)):
        if room in in_sight:
            near = list(in_sight.distances(room))[: draw(st.integers(1, 4))]
            areas.append(Area(draw(names), tuple(near)))
            in_sight = in_sight.only(set(in_sight.names) - set(near))
    assume(len({fold(area.name) for area in areas}) == len(areas))
    places = st.sampled_from([*plan.graph.names, *(area.name for area in areas)])
    labels = st.just("") | names.filter(lambda name: len(name) <= limits.WAY_LABEL)
    ways = [Way(line.a, line.b, draw(labels), draw(labels), draw(st.booleans())) for line in plan.graph.lines[:4]]
    marked = SitePlan.of(
        plan.graph,
        plan.secret_links,
        [*plan.notes, *draw(st.lists(st.tuples(places, texts), max_size=2))],
        areas=areas,
        called=draw(st.lists(st.tuples(places, names), max_size=2)),
        aloud=draw(st.lists(st.tuples(rooms, texts), max_size=2)),
        ways=ways,
    )
    try:
        marked.require_sound()
    except Refusal:
        assume(False)
    return marked
