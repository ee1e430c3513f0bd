"""Small files of every format, and a way to make workbooks."""

import io
import json
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

CASES = Path(__file__).parent / "cases"
"""Small stand-ins for kinds of file that GMs write."""

SITE = "exit - café - crypt (45m)\ncrypt ? ossuary\nossuary: the abbot’s bones\n"
MERMAID = 'flowchart LR\n  a["Café"] --> b(Crypt)\n  b -. 20m .-> c{{Ossuary}}\n'
TABLE = "1-2 café rats\n3: 2d4 goblins\n4–6) the abbot’s ghost\n"
TABLE_CSV = "d6,Result\n1-2,café rats\n3,2d4 goblins\n4–6,the abbot’s ghost\n"
TABLE_MARKDOWN = (
    "| d6 | Result |\n|---|---|\n| **1-2** | café rats |\n| 3 | 2d4 goblins |\n| 4–6 | the abbot’s ghost |\n"
)
KEY = "0304 Ruined café\n0101: The abbot’s well\n03.04 - Wolves\n"
KEY_CSV = "Hex,Description\n0304,Ruined café\n101,The abbot’s well\n03.04,Wolves\n"
MARKED_KEY = (
    "0701: (known) (safe) Café town. Its reeve is a traitor.\n"
    "0701: (terrain) fields\n"
    "0303: (name: Old tombs) Three doors in a cliff. (site: Barrow Halls)\n"
)
MARKED_SHEET = (
    "Hex,Terrain,Name,Known,Safe,Site,Description\n"
    "0701,Fields,Café town,yes,yes,,Its reeve is a traitor\n"
    "0303,Hills,Old tombs,no,no,Barrow Halls,Three doors\n"
    "0601,Forest,,,,,\n"
)
TERRAIN = "forêt: 2/3\nsea: impassable\nhigh hills 0.5\nroad: 150%\n"
TERRAIN_CSV = "Terrain,Speed\nforêt,2/3\nsea,impassable\nhigh hills,0.5\nroad,150%\n"
TEXT_MAPPER = '0101 forest village "Café" 20\n0102 hill\n0101-0102 road\ninclude default.txt\n'
FOUNDRY = json.dumps(
    {
        "name": "Marsh",
        "formula": "1d5",
        "results": [
            {"range": [1, 3], "text": "<p>[[/r 2d4]] <b>toads</b> &amp; @UUID[Actor.x]{a hag}</p>"},
            {"range": [4, 4], "name": "Mist", "description": "<p>Cold.</p><p>Wet.</p>"},
        ],
    }
)
CANVAS = json.dumps(
    {
        "nodes": [
            {"id": "g", "type": "group", "label": "Level 1"},
            {"id": "a", "type": "file", "file": "Places/Old well.md"},
            {"id": "b", "type": "text", "text": "## [[Gate|Entrance]]\nA rusted grille."},
            {"id": "c", "type": "text", "text": "old well"},
        ],
        "edges": [
            {"fromNode": "a", "toNode": "b", "label": "10 min"},
            {"fromNode": "a", "toNode": "c", "label": "secret door"},
            {"fromNode": "a", "toNode": "g"},
        ],
    }
)

# Entrance, a hall, a corridor that bends east to a second room, and a secret door to a third.
_DOORS = [(0, 0, 0, -1, 3), (0, -4, 0, -1, 1), (1, -5, 1, 0, 0), (-2, -2, -1, 0, 6), (5, -5, 1, 0, 8)]
_RECTS = [
    (-1, -3, 3, 3),
    (0, -5, 1, 1),
    (2, -6, 3, 3),
    (-5, -3, 3, 3),
    *((x, y, 1, 1) for x, y, *_ in _DOORS),
]
DUNGEON = json.dumps(
    {
        "title": "Toad Hall",
        "story": "Long flooded.",
        "rects": [dict(zip("xywh", rect, strict=True)) for rect in _RECTS],
        "doors": [{"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind} for x, y, dx, dy, kind in _DOORS],
        "notes": [{"text": "A jade toad.", "ref": "1", "pos": {"x": -3.5, "y": -1.5}}],
    }
)

BY_KIND = {
    "site": [SITE, MERMAID, CANVAS, DUNGEON],
    "table": [TABLE, TABLE_CSV, TABLE_MARKDOWN, FOUNDRY],
    "key": [KEY, KEY_CSV, TEXT_MAPPER],
}

_SPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
DATE, MONTH, TWO_PLACES = 1, 2, 3


def sheet(rows):
    """A cell is text, a number, or a number and its style."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        number, style = value if isinstance(value, tuple) else (value, 0)
        return f'<c s="{style}"><v>{number}</v></c>'

    return "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def xlsx(sheets, strings="", merged=()):
    """`sheets` takes each name to the XML of its rows. `merged` is ranges such as `B2:B4`, in each of them."""
    tabs = "".join(f'<sheet name="{name}" sheetId="1" r:id="{name}"/>' for name in sheets)
    links = "".join(f'<Relationship Id="{name}" Type="{_LINKS}/worksheet" Target="{name}.xml"/>' for name in sheets)
    styles = "".join(f'<xf numFmtId="{code}"/>' for code in (0, 16, 17, 164))
    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    return zipped(
        {
            "[Content_Types].xml": "<Types>"
            f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
            f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/></Types>',
            "xl/workbook.xml": f'<workbook {_SPACE} xmlns:r="{_LINKS}"><workbookPr/><sheets>{tabs}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/sharedStrings.xml": f"<sst {_SPACE}>{strings}</sst>",
            "xl/styles.xml": f'<styleSheet {_SPACE}><numFmts><numFmt numFmtId="164" formatCode="00.00"/>'
            f"</numFmts><cellXfs>{styles}</cellXfs></styleSheet>",
        }
        | {
            f"xl/{name}.xml": f"<worksheet {_SPACE}><sheetData>{rows}</sheetData>"
            f"<mergeCells>{merges}</mergeCells></worksheet>"
            for name, rows in sheets.items()
        }
    )


def zipped(parts):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # Undated, so test ids are stable.
    return packed.getvalue()
