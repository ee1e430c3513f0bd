"""When in doubt about a secret, every format keeps it."""

import json

import pytest

from bot.formats import read_site
from bot.formats.sites.text.reader import parse, write
from tests.formats.files import CASES

MARKED = [
    "Vault (secret)",
    "Vault [hidden]",
    "(Concealed) Vault",
    "Vault, secret",
    "Secret room",
    "3. Hidden old crypt",
    "Secret garden",
]
DRAWN_ONLY = ["Secret: vault", "Vault - hidden", "Vault<br>(secret)", "Vault #secret", "Hidden Valley", "SecretVault"]


def in_sight(reading):
    plan = reading.value
    return set(plan.in_plain_sight().distances(plan.first_room))


def flowchart(body):
    return read_site(f"graph TD\n{body}".encode())


def canvas(labels, edges):
    nodes = [{"id": key, "type": "text", "text": text} for key, text in labels.items()]
    arrows = [{"fromNode": a, "toNode": b, **more} for a, b, more in edges]
    return read_site(json.dumps({"nodes": nodes, "edges": arrows}).encode())


def test_a_plain_arrow_back_does_not_open_a_secret_door():
    reading = read_site((CASES / "secret-both-ways.mmd").read_bytes())
    assert reading.value.secret_links == (("Hall", "Vault"),)
    assert not reading.doubts


def test_an_arrow_out_of_a_secret_room_is_secret():
    reading = read_site((CASES / "secret-in-name.mmd").read_bytes())
    assert write(reading.value) == "!Gate - Hall ? Vault\n\nVault: Vault (secret)\n"
    assert 'Taken as secret, as is every link that the file gives it: "Vault".' in reading.guesses


@pytest.mark.parametrize("name", MARKED + DRAWN_ONLY)
def test_a_marked_room_in_a_drawing(name):
    edges = [("v", "g", {}), ("g", "h", {}), ("h", "v", {})]
    for reading in (
        flowchart(f'V["{name}"] --> Gate --> Hall --> V'),
        canvas({"v": name, "g": "Gate", "h": "Hall"}, edges),
    ):
        assert in_sight(reading) == {"Gate", "Hall"}
        assert len(reading.value.secret_links) == 2
        assert parse(write(reading.value)).value == reading.value


@pytest.mark.parametrize("name", MARKED)
@pytest.mark.parametrize("text", ["Gate - Hall - {} - Gate", "{} - Gate - Hall", "Gate - Hall\n{} - Hall"])
def test_a_marked_room_in_site_text(name, text):
    reading = parse(text.format(name))
    assert in_sight(reading) == {"Gate", "Hall"}
    assert any("Taken as secret" in guess for guess in reading.guesses)
    assert not parse(text.format(f'"{name}"')).value.secret_links


@pytest.mark.parametrize(
    "line",
    ["Secret: vault", "Vault (secret)", "Vault: (hidden)", "**Vault** *(secret)*: gold", "Low (secret): (rooms) Vault"],
)
def test_a_line_of_its_own_marks_a_room(line):
    reading = parse(f"Gate - Hall - Vault - Gate\n{line}")
    assert reading.value.graph.names == ("Gate", "Hall", "Vault")
    assert in_sight(reading) == {"Gate", "Hall"}


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Gate - Hall - Yard\nGate - Yard (secret)", [("Gate", "Yard")]),
        ("Gate - Yard (secret door)\nGate - Hall - Yard", [("Gate", "Yard")]),
        ("Gate - Crypt (secret) - Tomb", [("Crypt", "Gate")]),
        ("!Secret tunnel - Hall", []),
        ("Gate ? Secret room - Tomb", [("Gate", "Secret room")]),
        ("Gate - Hall\nHall: a secret door, long since bricked up", []),
    ],
)
def test_what_marks_no_room(text, secret):
    assert list(parse(text).value.secret_links) == secret


def test_a_mark_with_a_colon_in_a_chain():
    assert parse("Gate - Secret: vault - Hall - Gate").value == parse("Gate ? vault ? Hall - Gate").value


def test_a_secret_that_is_denied_is_none():
    assert not flowchart('A --> B["Hall (no secret doors)"] --> C').value.secret_links


def test_a_players_map_has_only_names():
    plan = parse("Hall - Secret room - [hidden] pit", secrets=False).value
    assert (plan.graph.names, plan.secret_links) == (("Hall", "Secret room", "[hidden] pit"), ())


@pytest.mark.parametrize(
    "body",
    [
        "V:::secret",
        "V[Vault]:::hiddenRoom",
        "class V,V secret_room;",
        "secret1[Pit] --> Gate\nclass V hidden",
        "linkStyle 1 stroke:red,stroke-dasharray: 5 5",
        "Hall e1@--> V\nclass e1 secret",
        "subgraph Secret level\nsubgraph Inner\nV --> Pit\nend\nend",
        "subgraph low\nV --> Pit\nend\nclass low secret",
    ],
)
def test_mermaids_own_ways_to_mark_a_secret(body):
    assert in_sight(flowchart(f"Gate --> Hall\nV --> Hall\n{body}")) == {"Gate", "Hall"}


def test_a_secret_group_keeps_its_inner_links_open():
    reading = flowchart('A --> B --> C\nsubgraph x["Low (secret)"]\nB; C\nend')
    assert reading.value == parse("!A ? B - C\nLow: (rooms) B, C\nLow: Low (secret)").value


@pytest.mark.parametrize("more", [{"label": "hidden door"}, {"styleAttributes": {"path": "dotted"}}])
def test_any_secret_arrow_on_a_canvas_counts(more):
    assert in_sight(canvas({"h": "Hall", "v": "Vault"}, [("v", "h", {}), ("h", "v", more)])) == {"Hall"}


@pytest.mark.parametrize(
    "label", ["illusory wall", "behind the tapestry", "secret_door", "Geheimtür", "puerta secreta", "потайная дверь"]
)
def test_an_arrow_that_tells_of_a_hidden_way(label):
    reading = flowchart(f"Gate --> Hall\nHall -->|{label}| Vault\nVault --> Hall")
    assert in_sight(reading) == {"Gate", "Hall"}
    assert reading.value.ways == ()


@pytest.mark.parametrize("text", ["Vault (geheim)", "Vault (GM only)", "Vault\nDusty. This room is hidden."])
def test_a_card_that_says_it_is_secret(text):
    assert in_sight(canvas({"a": "Gate", "b": text}, [("b", "a", {})])) == {"Gate"}


@pytest.mark.parametrize("name", ["Chamber of Secrets", "Geheimrat", "Cache"])
def test_a_name_that_is_only_like_a_word_for_secret(name):
    assert in_sight(flowchart(f"Gate --> A[{name}]")) == {"Gate", name}
