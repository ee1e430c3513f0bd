import re
from pathlib import Path

import pytest

from bot.ui import help as guides
from bot.ui import refusals
from docs.generate import PAGES, commands_page

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_generated_pages_are_current(path):
    assert path.read_text(encoding="utf-8") == PAGES[path](), "run: make docs"


def test_every_command_and_option_that_is_mentioned_exists():
    usages = dict(re.findall(r"\*\*`(/[a-z -]+?)((?: \[\w+\]| \w+:)*)`", commands_page()))
    texts = [page.read_text(encoding="utf-8") for page in MANUAL]
    texts += [*refusals.RULES.values(), *refusals.BOT.values(), *map(guides.help_text, guides.TOPICS)]
    mentions = re.findall(r"`(/(?:help|roll|party|pc|reach|map|gm|prep) [^`]+)`", "\n".join(texts))
    assert len(mentions) > 100
    for mention in mentions:
        command = max((name for name in usages if f"{mention} ".startswith(f"{name} ")), key=len, default=None)
        assert command, mention
        assert set(re.findall(r"\b([a-z_]+):", mention)) <= set(re.findall(r"\w+", usages[command])), mention


@pytest.mark.parametrize("page", MANUAL, ids=lambda path: path.name)
def test_links_within_the_project_lead_somewhere(page):
    for name, anchor in re.findall(r'(?:\]\(|src=")(?!<?https?:)([^)#"]*)#?([^)"]*)', page.read_text(encoding="utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], name
