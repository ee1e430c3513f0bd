from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import read_terrain, write_terrain
from bot.formats.reading import Unreadable
from rules.basics import limits
from rules.basics.names import fold
from rules.state.hex_key import Terrain
from tests.formats import files
from tests.formats.strategies import names, seeded

FOUR = (Terrain("forêt", 2, 3), Terrain("sea", 0), Terrain("high hills", 1, 2), Terrain("road", 3, 2))
any_terrain = st.builds(
    lambda name, speed: Terrain(name, speed.numerator, speed.denominator),
    names.filter(lambda name: len(name) <= limits.TERRAIN_NAME),
    st.just(Fraction(0)) | st.fractions(Fraction(1, 100), limits.FASTEST_TERRAIN, max_denominator=100),
)


@seeded
@given(st.lists(any_terrain, min_size=1, max_size=5, unique_by=lambda terrain: fold(terrain.name)))
def test_any_terrain_reads_back_equal(terrains):
    assert read_terrain(write_terrain(terrains).encode()).value == tuple(terrains)


@pytest.mark.parametrize(
    "text",
    [
        files.TERRAIN,
        files.TERRAIN_CSV,
        "# Exported: Monday\nVersion,2\n" + files.TERRAIN_CSV.replace("high hills", '"high\nhills"'),
        files.TERRAIN_CSV.replace(",", "\t"),
        files.TERRAIN_CSV.partition("\n")[2].replace(",", ";").replace("0.5", "0,5"),
        "# Speeds\n- **forêt:** ⅔\n- sea - Impassable\n- high hills = half speed\n- road 1½",
        "My speeds\nforêt 0,66667\nsea 0\nhigh hills 0,5\nroad x1,5",
        (
            "| Speed | Notes | Terrain |\n|-|-|-|\n| 4/6 | 3 | forêt |\n"
            "| 0% | | sea |\n| .5 | | high hills |\n| 1 1/2 | | road |"
        ),
        files.xlsx({"a": files.sheet([["forêt", 2 / 3], ["sea", 0], ["high hills", 0.5], ["road", 1.5]])}),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_one_list_in_many_forms(text):
    assert read_terrain(text.encode() if isinstance(text, str) else text).value == FOUR


def test_rounding_is_reported():
    assert read_terrain(b"forest: 0.6667\nhills: 0.67").guesses == ('Rounded: "forest" to 2/3.',)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("forest: slow\nsea: 0", "Line 1.*share of full speed"),
        ("sea: 0\nforest", "Line 2.*share of full speed"),
        ("forest: 1/0", "share of full speed"),
        ("forest: -1", "share of full speed"),
        ("forest -1", "No terrain"),
        ("forest: 50", "1/100 to 4"),
        ("forest: 1/101", "1/100 to 4"),
        ("Forêt: 1\nforet: 2", "Line 2.*already has a speed"),
        ("x" * 31 + ": 1", "1 to 30"),
        ("forest,2-Mar\nsea,0", "Line 1.*date"),
        ("Terrain,Movement cost\nforest,2", "Row 1.*twice as long"),
        ("".join(f"mud {n}: 1\n" for n in range(101)), "more than 100"),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_refusals(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_terrain(text.encode())


@pytest.mark.parametrize("speed", ["5E-01", "5.00e-1", "5,0E-01", "5E+01%"])
@pytest.mark.parametrize("layout", ["hills: {}", "Terrain;Speed\nhills;{}"])
def test_a_speed_in_scientific_notation(layout, speed):
    assert write_terrain(read_terrain(layout.format(speed).encode()).value) == "hills: 1/2\n"


@pytest.mark.parametrize("last", ["Total,2.5", "**TOTAL:**,9", "Grand total,", "Summe,2.5", "Gesamt,250%"])
def test_a_total_is_no_terrain(last):
    reading = read_terrain(f"Terrain,Speed\nfen,0.5\nhills,1/2\nroad,1.5\n{last}".encode())
    assert [terrain.name for terrain in reading.value] == ["fen", "hills", "road"]
    assert reading.warnings[0].startswith("Skipped as totals")


def test_a_speed_that_happens_to_be_a_sum_is_kept():
    assert len(read_terrain(b"Terrain,Speed\nfen,0.5\nhills,0.5\nroad,1").value) == 3
