import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.pictures.fonts import font_for
from bot.pictures.lettering import OVERHANG, paragraph
from bot.pictures.shaping import drawable, shape


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("🔥 Forge ⚔️", "Forge"),
        ("Nursery 👨‍👩‍👧 🇬🇷", "Nursery"),
        ("1️⃣ Gate", "1 Gate"),
        ("🐉", "Dragon"),
        ('<b>&" © №3', '<b>&" © №3'),
    ],
)
def test_emoji_are_dropped_unless_they_are_the_whole_name(name, drawn):
    assert drawable(name) == drawn


@settings(max_examples=50)
@given(st.text(max_size=60))
def test_no_text_has_a_missing_glyph(text):
    assert all(glyph.number for glyph in shape(drawable(text)).glyphs)


@settings(max_examples=50)
@given(st.text("Wil -Жω龍。", max_size=60))
def test_wrapping_keeps_every_letter_and_to_the_width(text):
    wrapped = paragraph(text, (26, 20), 150, most_lines=3)
    assert wrapped.width <= 150 * OVERHANG
    assert wrapped.svg.count("<path") == len(text.replace(" ", ""))


@pytest.mark.skipif(not font_for("א"), reason="No Hebrew font: install fonts-dejavu-core.")
def test_hebrew_runs_from_the_right_but_its_numbers_do_not():
    drawn = [glyph.font.glyph_to_string(glyph.number) for glyph in shape("אב 12").glyphs]
    first_letter = shape("א").glyphs[0]
    assert drawn[:2] == ["one", "two"]
    assert drawn[-1] == first_letter.font.glyph_to_string(first_letter.number)
