"""Other tools' markup in a result."""

import json

import pytest

from bot.formats import read_table
from bot.formats.text.markup import without_markup as plain


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("`dice: 2d4` gnomes", "2d4 gnomes"),
        ("`dice-mod:1d4*10\\|noform` feet", "1d4*10 feet"),
        ("[[/r 2d4]]{2d4 hobgoblins} march", "2d4 hobgoblins march"),
        ("[[/roll 2d4 # how many]]{hobgoblins} march", "2d4 hobgoblins march"),
        ("[[2d4]]{rats}", "2d4 rats"),
        ("[[/save dex 15]]{Dodge} it", "Dodge it"),
        ("[[d6 Rumours|gossip]]", "gossip"),
    ],
)
def test_dice_and_words_are_kept(text, words):
    assert plain(text) == words


def test_a_foundry_result_that_is_only_a_document_keeps_its_row():
    results = [{"range": [1, 1], "name": "Mud"}, {"range": [2, 4], "documentUuid": "Item.abc"}]
    reading = read_table(json.dumps({"formula": "1d4", "results": results}).encode())
    assert [row.text for row in reading.value.rows] == ["Mud", "Foundry document Item.abc"]
    assert reading.warnings == ("The export has only a document's id, so type its name in: roll 2-4.",)
