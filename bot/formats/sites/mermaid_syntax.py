"""The pieces of a Mermaid flowchart. Each pattern is matched at a known place, never searched for."""

import re

from bot.formats.text.markup import without_markup

_QUOTED = r'["“][^"”]*+["”]'
_ID = r"(?:[^\s!-#%&(-/:->@\[-^`{-~–—]|[-./:](?![-.>=:])(?=\w))++"
GAP = re.compile(r"(?:[\s;]++|%%\{[^%]*+%%|%%.*+)*+")
IGNORED = re.compile(
    r"(?:classDef|class|style|linkStyle|click|direction)[ \t]++(?![-=&~<])(?:\"[^\"\n]*+\"|[^;\n])*+"
    r"|\w++@\{\s*+(?:animat|curve)[^{}]*+\}"  # The style of a link that has an id.
    r"|accDescr\s*+\{[^{}]*+\}|(?:accTitle|accDescr)[ \t]*+:.*+"
)
SUBGRAPH = re.compile(r'subgraph\b((?:"[^"\n]*+"|[^;\n])*+)')
END = re.compile(r"end[ \t]*+(?=[;\n]|%%|\Z)")
_SHAPES = {
    "(((": ")))",
    "((": "))",
    "([": "])",
    "[[": "]]",
    "[(": ")]",
    "{{": "}}",
    "[": "]",
    "(": ")",
    "{": "}",
    ">": "]",
}
_SHAPE = "|".join(
    rf"{re.escape(opening)}(?:[/\\ ]?{_QUOTED}[/\\ ]?"
    rf"|[^\n{re.escape(closing[0])}]{{0,2000}}+){re.escape(closing)}"
    for opening, closing in _SHAPES.items()
)
NODE = re.compile(
    rf"\s*+(?P<id>{_ID})(?::::{_ID})?[ \t]*+(?P<shape>{_SHAPE})?(?::::{_ID})?"
    rf"(?:@\{{(?P<data>(?:{_QUOTED}|[^{{}}])*+)\}})?(?::::{_ID})?"
)
AND = re.compile(r"[ \t]*+&")
_HEAD = r"(?:>|[ox](?=[\s|]))"
LINK = re.compile(
    rf"\s*+(?:\w++@)?[<ox]?(?:(?P<line>-{{2,}}+[>ox]|-{{3,}}+|={{2,}}+[>ox]|={{3,}}+|-?\.++-{_HEAD}?|~{{3,}}+"
    rf"|-?[–—][-–—]*+>?)(?:[ \t]*+\|(?P<piped>{_QUOTED}|[^|\n]*+)\|)?"
    rf"|(?P<opening>--|==|-\.)(?P<inline>[ ]*+{_QUOTED}[ ]*+|[^\n]{{1,300}}?)"
    rf"(?:[-=]{{2,9}}+|\.{{1,9}}+-){_HEAD}?)"
)
STOP = re.compile(r"[ \t]*+(?=[;\n]|%%|\Z)")


def node_label(node: re.Match[str]) -> str:
    """From a match of `NODE`. Blank where the node is only mentioned."""
    if shape := node["shape"]:
        depth = next(len(start) for start, end in _SHAPES.items() if shape.startswith(start) and shape.endswith(end))
        return _label(shape[depth:-depth].strip("/\\"))
    label = re.search(rf"\blabel:\s*+({_QUOTED}|[^,\n]*+)", node["data"] or "")
    return _label(label[1]) if label else ""


def subgraph_names(subgraph: re.Match[str]) -> tuple[str, str]:
    """Its id and its title, from a match of `SUBGRAPH`."""
    text = subgraph[1].partition("%%")[0].strip()
    key, _, title = text.partition("[") if not re.fullmatch(_QUOTED, text) else (text, "", "")
    return key.strip(), _label(title.removesuffix("]") or key)


def link_label(link: re.Match[str]) -> str:
    """From a match of `LINK`."""
    return " ".join(_label(link["piped"] or link["inline"] or "").split())


def _label(text: str) -> str:
    text = text.strip()
    if re.fullmatch(_QUOTED, text):
        text = text[1:-1].strip("`")
    text = re.sub(r"\bfa[bklrs]?:fa-[\w-]++", "", text.replace("\\n", "\n"))
    return without_markup(re.sub(r"(?<!&)#(\d++|[a-z]++);", _html_entity, text))


def _html_entity(code: re.Match[str]) -> str:
    """Mermaid writes `#35;` and `#quot;` for HTML's `&#35;` and `&quot;`."""
    return f"&#{code[1]};" if code[1].isdigit() else f"&{code[1]};"
