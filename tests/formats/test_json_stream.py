import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.export.json_stream import Bounds, JsonStream, NotJson, TooDeep, TooMuch

ROOMY = Bounds(text=8000, list=100_000, values=10**7, characters=10**8)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(1 - 2**63, 2**63 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=100), inner),
    max_leaves=12,
)


def read(text, bounds=ROOMY):
    stream = JsonStream(io.StringIO(text), bounds.text)
    value = stream.value(bounds)
    stream.require_end()
    return value


@given(VALUES, st.sampled_from([None, 1]))
def test_a_document_of_any_length_reads_as_json_loads_has_it(value, indent):
    copies = min(20_000, 400_000 // len(json.dumps(value)))
    for document in (value, {"many": [value] * copies, "last": "🐉" * 8000}):
        assert read(json.dumps(document, indent=indent)) == document


@pytest.mark.parametrize("padding", [0, 99_996])
@pytest.mark.parametrize("broken", ["", "1,", "1 2", "{1:2}", '{"a" 2}', '{"a":}', '"open', "nul", "[1}", "1]]", "NaN"])
def test_what_is_not_json_is_refused(broken, padding):
    with pytest.raises(NotJson):
        read(f"[0,{' ' * padding}{broken}]")


@pytest.mark.parametrize(
    "text", ['{"a":1,"a":1}', '[{"b":{"a":1,"a":2}}]', f'{{"{"a" * 101}":1}}', "9" * 5000], ids=len
)
def test_a_repeated_name_or_an_outsize_name_or_number_is_refused(text):
    with pytest.raises(NotJson):
        read(text)


def test_numbers_keep_their_types():
    assert repr(read("[1, 1.0, 0.1, 1e2, true]")) == "[1, 1.0, 0.1, 100.0, True]"


@pytest.mark.parametrize("indent", [None, 30_000])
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
        JsonStream(source, ROOMY.text).value(ROOMY)
    assert source.tell() < 600_000
