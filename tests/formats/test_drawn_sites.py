"""Sites from Mermaid and Obsidian Canvas."""

import pytest

from bot.formats import read_site
from bot.formats.reading import Unreadable
from bot.formats.sites.site_text import parse, write
from tests.formats import files


def flowchart(body):
    return read_site(f"flowchart TD\n{body}".encode())


@pytest.mark.parametrize(
    "link",
    ["---", "-->", " ---> ", " <---> ", "==>", " === ", " o--o ", " --x ", " e1@--> ", " —> ", "\n--> "],
)
def test_every_solid_arrow_is_one_link(link):
    assert write(flowchart(f"A{link}B; B --> A;").value) == "A - B\n"


@pytest.mark.parametrize("link", ["-.->", " -.- ", " <-..-> ", " -. grate .-> ", " -->|Secret door| "])
def test_dotted_is_secret(link):
    assert flowchart(f"A{link}B").value.secret_links == (("A", "B"),)


@pytest.mark.parametrize(
    "body", ["A -->|Hidden!| B", "A -- (secret) --> B", "A -->|45m, secret| B", 'A --> b["B (secret door)"]']
)
def test_a_label_makes_a_link_secret(body):
    plan = flowchart(body).value
    assert plan.secret_links == (("A", "B"),)
    assert plan.sketch.line("A", "B").minutes == (45 if "45m" in body else None)


@pytest.mark.parametrize("link", ["-->|up-hill|", ' --> |"up-hill"| ', " -- up-hill --> ", "== up-hill ==>"])
def test_a_links_label_is_kept_as_a_note(link):
    assert flowchart(f"A{link}B").value.notes == (("A", "To B: up-hill"),)


@pytest.mark.parametrize(
    "shape",
    ["[%s]", "(%s)", "((%s))", "(((%s)))", "([%s])", "[[%s]]", "[(%s)]", "{%s}", "{{%s}}", ">%s]", "[/%s\\]"],
)
def test_every_shape_gives_its_label(shape):
    plain, quoted = shape % "Old well", shape % '"🕯 Crypt [2]; --> (wet)"'
    assert flowchart(f"a --> b{quoted}:::dark\na{plain}").value.sketch.names == (
        "Old well",
        "🕯 Crypt [2]; --> (wet)",
    )


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("A & B --> C --> D & E", "A\nB\nA - C - B\nC - D\nC - E"),
        ("вход --> 地下-1 %% remark\n%% A --> B", "вход - 地下-1"),
        ('A@{ shape: hex, label: "Hall" } -->|1h| B["`**Big** #quot;pit#quot;`"]', 'Hall - Big "pit" (1h)'),
        ('A["Hall<br/>3 rats"] ~~~ B', "Hall\nB\nHall: 3 rats"),
        ("classDef x fill:#f9f;\nA --> B\nclass A x\nstyle B color:red\nlinkStyle 0 stroke:red", "A - B"),
        ("subgraph L1 [Level 1]\ndirection LR\nA --> B\nend\nC --> L1", "A - B\nA - C"),
        ("A e1@--> B\ne1@{ animate: true }", "A - B"),
        ("a[Cave] --> b[cave] --> c[Cave 2]", "Cave - cave 3 - Cave 2"),
    ],
)
def test_flowcharts(body, text):
    assert flowchart(body).value == parse(text).value


def test_the_header_may_be_missing():
    assert write(read_site(b"a[Hall] --> b[Crypt]\nb -.-> c").value) == "Hall - Crypt ? c\n"


def test_a_long_label_is_shortened_and_kept_in_the_note():
    label = "A very long hall " * 5 + "indeed"
    reading = flowchart(f"A[{label}]")
    assert len(reading.value.first_room) <= 60
    assert reading.value.notes[0][1] == label
    assert "Shortened" in reading.guesses[0]


def test_each_diagram_in_a_document_is_a_choice():
    text = b"# Top\n```mermaid\ngraph TD;A-->B\n```\nWords.\n## Deep\n> ```mermaid\n> graph LR\n> C-->D\n> ```\n"
    assert read_site(text).choices == ("Top (line 3)", "Deep (line 8)")
    assert (write(read_site(text, 1).value), read_site(text, 1).chosen) == ("C - D\n", 1)
    for choice in (-1, 2):
        with pytest.raises(Unreadable, match="no such choice"):
            read_site(text, choice)


def test_a_broken_diagram_names_its_line_and_hides_no_other():
    text = b"graph TD\nA --> B\nB --> great hall\ngraph TD\nC --> D"
    with pytest.raises(Unreadable, match=r"Line 3.*great hall"):
        read_site(text, 0)
    assert read_site(text).chosen == 1
    assert "Line 3" in read_site(text).warnings[0]


def test_canvas():
    reading = read_site(files.CANVAS.encode())
    assert write(reading.value) == (
        "Entrance - Old well (10m) ? old well 2\n\nEntrance: A rusted grille.\nOld well: To old well 2: secret door\n"
    )
    assert ["Level 1" in warning for warning in reading.warnings] == [True, False]


def test_a_canvas_may_have_no_edges():
    reading = read_site(b'{"nodes": [{"id": "a", "type": "text", "text": "\\ud800\\u0000"}]}')
    assert reading.value.sketch.names == ("Unnamed",)
    assert "no links" in reading.warnings[0]
