"""The pieces of a Mermaid flowchart. Each pattern is matched at a known place, never searched for."""

import re

from bot.formats.text.markup import without_markup

_QUOTED = r'(?:"[^"]*+"|["“][^"“”]*+["”])'
_ID = r"(?:[^\s!-#%&(-/:->@\[-^`{-~–—]|[-./:](?![-.>=:])(?=\w)|(?<=\w)(?:[!#*+]|\.(?=[\s\[(])))++"
_REST = r'(?:"[^"\n]*+"|(?!%%)[^;\n])*+'
GAP = re.compile(r"(?:[\s;]++|%%\{[^%]*+(?:%(?!%)[^%]*+)*+%%)*+")
COMMENT = re.compile(r"%%.*+")
_KEYWORD_END = r"[ \t]++(?![-=&~<])"
CLASS = re.compile(r"class[ \t]++(?P<ids>[^\s,;&=~<-][^\s,;]*+(?:, ?[^\s,;]++)*+)[ \t]++(?P<name>[\w,-]++)")
STYLE = re.compile(
    rf"(?P<kind>classDef|class|style|linkStyle){_KEYWORD_END}(?P<names>[^\s,;]++(?: ?, ?[^\s,;]++)*+){_REST}"
)
LINK_STYLE = re.compile(r"(?P<kind>)(?P<names>\w++)@\{\s*+(?:animat|curve)[^{}]*+\}")
DIRECTION = re.compile(rf"direction{_KEYWORD_END}{_REST}")
_DASHES = re.compile(r"(?:dasharray|animate|animation)[ \t]*+:[ \t'\"]*+([\w. ]++)")
UNDRAWN = re.compile(rf"click{_KEYWORD_END}{_REST}|accDescr\s*+\{{[^{{}}]*+\}}|(?:accTitle|accDescr)[ \t]*+:.*+")
SUBGRAPH = re.compile(rf"subgraph\b({_REST})")
END = re.compile(r"end[ \t]*+(?=[;\n]|%%|\Z)")
_SHAPES = {
    "(((": ")))",
    "((": "))",
    "([": "])",
    "(-": "-)",
    "[[": "]]",
    "[(": ")]",
    "{{": "}}",
    "[": "]",
    "(": ")",
    "{": "}",
    ">": "]",
}
# Without quotes, a label runs over several lines only if it has no brackets, so an unclosed one is still an error.
_SHAPE = "|".join(
    rf"{re.escape(opening)}(?:[/\\ ]?{_QUOTED}[/\\ ]?|[^\n{re.escape(closing[-1] if '-' in closing else closing[0])}]"
    rf"{{0,2000}}{'' if '-' in closing else '+'}|[^\[\](){{}}|\"]{{0,2000}}+){re.escape(closing)}"
    for opening, closing in _SHAPES.items()
)
_STRING = rf"{_QUOTED}|'(?:[^'\n]|'')*+'"
NODE = re.compile(
    rf"\s*+(?P<id>{_ID})(?::::(?P<class1>{_ID}))?[ \t]*+(?P<shape>{_SHAPE})?(?:[ \t]*+:::(?P<class2>{_ID}))?"
    rf"(?:@\{{(?P<data>(?:(?<![\w'])(?:{_STRING})|[^{{}}]){{0,5000}}+)\}})?(?::::(?P<class3>{_ID}))?"
)
# The data is YAML: on one line its fields end at commas, and on several at the ends of lines.
_FIELD = re.compile(rf"""[\s,]*+["']?(\w++)["']?[ \t]*+:[ \t]*+({_STRING}|[|>][-+]?\n(?:(?![ \t]*+\w++:).*+\n?)*+|)""")
_PLAIN = re.compile(r"(?:[^,\n]|,(?![ \t]*+(?:[\"']?\w++[\"']?[ \t]*+:|\n|\Z)))*+")
_MOST_FIELDS = 12
AND = re.compile(r"[ \t]*+&")
LINK = re.compile(
    rf"\s*+(?:(?P<id>\w++)@)?[<ox]?(?:(?P<line>-{{2,}}+[>ox]|-{{3,}}+|={{2,}}+[>ox]|={{3,}}+|-?\.++-[>ox]?|~{{3,}}+"
    rf"|-?[–—][-–—]*+>?)(?:[ \t]*+\|(?P<piped>[ ]*+{_QUOTED}[ ]*+|[^|\n]*+)\|)?"
    rf"|(?P<opening>--|==|-\.)(?P<inline>[ ]*+{_QUOTED}[ ]*+|[^\n]{{1,300}}?)"
    r"(?P<closing>[-=]{2,9}+|-?\.{1,9}+-(?!-))[>ox]?)"
)
STOP = re.compile(r"[ \t]*+(?=[;\n]|%%|\Z)")


def listed(names: str) -> list[str]:
    return names.replace(" ", "").split(",", 1_000)


def is_dashed(style: str) -> bool | None:
    """None if the style does not say. Mermaid animates a line by dashing it."""
    values = _DASHES.findall(style)
    return any(not re.fullmatch(r"none|false|[0. px]*+", value.strip()) for value in values) if values else None


def node_label(node: re.Match[str]) -> str:
    """From a match of `NODE`. Blank where the node is only mentioned."""
    if label := _fields(node["data"] or "").get("label"):
        return _label(label)
    if shape := node["shape"]:
        depth = next(len(start) for start, end in _SHAPES.items() if shape.startswith(start) and shape.endswith(end))
        return _label(re.sub(r"^\|\w++:\w++\|", "", shape[depth:-depth].strip("/\\")))
    return ""


def node_classes(node: re.Match[str]) -> list[str]:
    return [name for name in node.group("class1", "class2", "class3") if name]


def _fields(data: str) -> dict[str, str]:
    fields, at = {}, 0
    for _ in range(_MOST_FIELDS):
        if not (field := _FIELD.match(data, at)):
            break
        value, at = field[2], field.end()
        if not value and (plain := _PLAIN.match(data, at)):
            value, at = plain[0], plain.end()
        elif value[0] == "'":
            value = value[1:-1].replace("''", "'")
        elif value[0] in "|>":
            value = value.partition("\n")[2]
        fields[field[1]] = value
    return fields


def subgraph_names(subgraph: re.Match[str]) -> tuple[str, str]:
    """Its id and its title, from a match of `SUBGRAPH`."""
    text = subgraph[1].strip()
    key, _, title = text.partition("[") if not re.fullmatch(_QUOTED, text) else (text, "", "")
    return key.strip(), _label(title.removesuffix("]") or key)


def stroke(link: re.Match[str]) -> str:
    """From a match of `LINK`."""
    return link["line"] or link["opening"] + link["closing"]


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
