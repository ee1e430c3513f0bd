import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.json_stream import Bounds, JsonStream, NotJson, TooDeep, TooMuch

ROOMY = Bounds(text=8000, list=100_000, values=10**7, characters=10**8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


def read(text, bounds=ROOMY):
    stream = JsonStream(io.StringIO(text))
    value = stream.value(bounds)
    stream.require_end()
    return value


@given(VALUES, st.sampled_from([None, 1]))
def test_a_document_of_any_length_reads_as_json_loads_has_it(value, indent):
    copies = min(20_000, 400_000 // len(json.dumps(value)))
    for document in (value, {"many": [value] * copies, "last": "🐉" * 8000}):
        assert read(json.dumps(document, indent=indent)) == document


@pytest.mark.parametrize("padding", [0, 300_000])
@pytest.mark.parametrize("broken", ["", "1,", "1 2", "{1:2}", '{"a" 2}', '{"a":}', '"open', "nul", "[1}", "1]]"])
def test_what_is_not_json_is_refused(broken, padding):
    with pytest.raises(NotJson):
        read(f"[0,{' ' * padding}{broken}]")


@pytest.mark.parametrize("indent", [None, 50_000])
@pytest.mark.parametrize(("bound", "most"), [("text", 4), ("list", 3), ("values", 6), ("characters", 9)])
def test_each_bound_holds_exactly_whether_or_not_the_value_fits_the_buffer(bound, most, indent):
    text = json.dumps([["four", "two"], "ab", 1], indent=indent)
    assert read(text, replace(ROOMY, **{bound: most})) == json.loads(text)
    with pytest.raises(TooMuch) as caught:
        read(text, replace(ROOMY, **{bound: most - 1}))
    assert caught.value.of == bound


@pytest.mark.parametrize(("filler", "fault"), [("{},", TooMuch), ('"', TooMuch), ("[", TooDeep)])
def test_reading_stops_soon_after_the_first_fault(filler, fault):
    source = io.StringIO("[" + (filler * 5_000_000 if filler != '"' else '"' + "x" * 5_000_000))
    with pytest.raises(fault):
        JsonStream(source).value(ROOMY)
    assert source.tell() < 600_000
