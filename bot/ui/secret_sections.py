"""Foundry's secret sections. They are stored between marks, so that the GM reads them and no share box does."""

import re

from rules.state.tables import SECRET_CLOSES, SECRET_OPENS

_SECTION = re.compile(r"<(/?)section(\s[^<>]*+)?>", re.IGNORECASE)
_SECRET_CLASS = re.compile(r"""\sclass\s*+=\s*+(?:"[^"]*?|'[^']*?)?(?<![\w-])secret(?![\w-])""", re.IGNORECASE)


def marked(html: str) -> str:
    """The tags stay, with each mark on their inner side."""
    secret: list[bool] = []  # For each section that is open.

    def mark(tag: re.Match[str]) -> str:
        if tag[1]:
            return f"\n{SECRET_CLOSES}{tag[0]}" if secret and secret.pop() else tag[0]
        secret.append(bool(_SECRET_CLASS.search(tag[2] or "")))
        return f"{tag[0]}{SECRET_OPENS}\n" if secret[-1] else tag[0]

    return _SECTION.sub(mark, html)
