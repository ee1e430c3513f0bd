"""Quotes are advised only where they would help."""

import pytest

from bot.formats import read_site
from bot.formats.reading import Unreadable


@pytest.mark.parametrize(("listed", "advised"), [("crpyt", False), ("hall crypt", False), ("well, dry", True)])
def test_an_unknown_room_of_an_area(listed, advised):
    with pytest.raises(Unreadable, match="there is no room") as refusal:
        read_site(f'hall - crypt - "well, dry"\nTop: (rooms) {listed}'.encode())
    assert ("quote" in str(refusal.value)) == advised


def test_a_name_with_a_comma_need_be_quoted_only_once():
    assert read_site(b"hall - well, dry\nwell, dry - crypt").warnings
    assert not read_site(b'hall - "well, dry"\nwell, dry - crypt').warnings
