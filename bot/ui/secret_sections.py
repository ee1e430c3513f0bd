"""Foundry's secret sections. They are stored between marks, so that the GM reads them and no share box does."""

import re

_OPENS, _CLOSES = "[secret]", "[/secret]"
_MARK = re.compile(r"(\[/?secret\])", re.IGNORECASE)
_SECTION = re.compile(r"<(/?)section(\s[^<>]*+)?>", re.IGNORECASE)
_SECRET_CLASS = re.compile(r"""\sclass\s*+=\s*+(?:"[^"]*?|'[^']*?)?(?<![\w-])secret(?![\w-])""", re.IGNORECASE)


def marked(html: str) -> str:
    """The tags stay, with each mark on their inner side."""
    secret: list[bool] = []  # For each section that is open.

    def mark(tag: re.Match[str]) -> str:
        if tag[1]:
            return f"\n{_CLOSES}{tag[0]}" if secret and secret.pop() else tag[0]
        secret.append(bool(_SECRET_CLASS.search(tag[2] or "")))
        return f"{tag[0]}{_OPENS}\n" if secret[-1] else tag[0]

    return _SECTION.sub(mark, html)


def left_out(text: str) -> str:
    """Sections nest where one table rolls another, and one that was cut short runs to the end."""
    depth, kept = 0, []
    for piece in _MARK.split(text):
        if _MARK.fullmatch(piece):
            depth = depth + 1 if piece.lower() == _OPENS else max(depth - 1, 0)
        elif not depth:
            kept.append(piece.strip())
    return "\n".join(filter(None, kept))
