"""Values that are hard to write down."""

from hypothesis import settings
from hypothesis import strategies as st

from rules import limits
from rules.maps.plan import Plan
from rules.maps.sketch import Box, Line, Sketch
from rules.names import clean_name, fold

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
    sketch = Sketch.of(draw(st.lists(st.builds(Box, names, st.booleans()), min_size=1, max_size=8)))
    areas = st.sampled_from(sketch.names)
    minutes = st.none() | st.integers(1, limits.LINK_MINUTES)
    lines = draw(st.lists(st.builds(Line, areas, areas, minutes), max_size=14))
    secret = [(line.a, line.b) for line in lines if draw(st.booleans())]
    return Plan.of(sketch.adding(lines=lines), secret, draw(st.lists(st.tuples(areas, texts), max_size=3)))
