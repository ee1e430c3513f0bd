import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.pictures import draw
from bot.pictures.facts import captions
from bot.pictures.scene import Scene
from bot.pictures.shaping import drawable, shape
from rules.basics.map_graph import Box, MapGraph


@pytest.mark.parametrize(
    "expected",
    [
        {"Forge 🔥": "Forge", "Well 💧": "Well"},
        {"Door": "Door", "Door 🔴": "Door (red circle)", "🔵 Door": "Door (blue circle)"},
        {"Inn 🇬🇷": "Inn (g r)", "Inn 🇫🇷": "Inn (f r)"},
        {"🐉": "Dragon (2)", "Dragon": "Dragon (1)"},
        {"Pit\ue000": "Pit (2)", "Pit\ue001": "Pit (3)", "Pit (1)": "Pit (1)"},
    ],
    ids=["unlike already", "emoji", "flags", "an emoji's name", "nameless"],
)
def test_only_lookalikes_gain_words(expected):
    assert captions(list(expected)) == expected


@settings(max_examples=200)
@given(
    st.lists(st.text("a1 ()🔥👍🏽⚔\ufe0f\u200b\u200d\ue000井戸。𒀀𒀁", min_size=1, max_size=4), unique=True, max_size=30)
)
def test_no_two_names_are_drawn_alike(names):
    assert len({shape(drawable(words)).svg for words in captions(names).values()}) == len(names)


def test_part_of_a_map_tells_which_lookalike_it_shows():
    doors = MapGraph.of([Box("Door 🔴"), Box("Door 🔵")])
    red, blue = (draw(Scene("Site", doors, shown=frozenset({name}))) for name in doors.names)
    assert red != blue
