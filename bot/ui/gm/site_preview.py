"""A site before it is saved: what needs the GM, and every word that players will be able to read.

The lines are plain text, since `orienteer check` prints them too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.ui.board import Board
from bot.ui.citing import about, about_texts, cited
from bot.ui.editing import Preview, WayIn
from bot.ui.gm import sites
from bot.ui.reply import Button, File, Message
from bot.ui.text import bold, counted, escaped, lines
from rules.showing.disclosure import Disclosure, disclosures
from rules.state.site_plan import SitePlan

_SCREEN = 1_900  # Characters.
_BUTTONS_IN_A_ROW, _ROWS = 5, 5

NO_LINKS = "No ways join the rooms yet. Tap Ways and type them from your map, or set each room's as you play."


def needs(plan: SitePlan, doubts: Sequence[tuple[str, str, str]], quotes: int) -> tuple[str, ...]:
    """Each may go on, after its first line, with all that it lists."""
    linked = bool(plan.graph.lines)
    doubted = [f"{a} to {b} ({cited(words)})" for a, b, words in doubts]
    return (
        *[NO_LINKS] * (not linked and len(plan.graph.boxes) > 1),
        *about("Kept secret, since not every word of the way is plain", doubted),
        *out_of_reach(plan),
        *[f"Opening quotes, in {counted(quotes, 'room')}, are yours alone until you ask for them."] * bool(quotes),
    )


def out_of_reach(plan: SitePlan) -> tuple[str, ...]:
    in_sight = plan.in_plain_sight().distances(plan.first_room)
    apart = [room for room in in_sight if plan.group_of(room) and not plan.joined_up.group_of(room)]
    return (
        *about_texts("Cannot be reached", plan.cut_off() if plan.graph.lines else ()),
        *about_texts("Played as in no area, since no open way inside the area leads there", apart),
    )


def in_plain_sight(plan: SitePlan) -> list[str]:
    """With nothing of the GM's in it."""
    return _listing(disclosures(plan)[0], by_room=False)


def for_players(plan: SitePlan) -> list[str]:
    seen, later = (_listing(each, by_room=True) for each in disclosures(plan))
    numbered = ", numbering each place as they find it" if any(map(plan.awaits_a_number, plan.places)) else ""
    return [f"Players can read{numbered}:", *seen, *["Past a secret way, or once linked:"] * bool(later), *later]


def _listing(words: Disclosure, *, by_room: bool) -> list[str]:
    return [
        *[f"- Names: {', '.join(words.names)}"] * bool(words.names),
        *[f"- Ways: {', '.join(words.ways)}"] * bool(words.ways),
        *(f"- Read aloud{f' in {room}' * by_room}: {' '.join(text.split())}" for room, text in words.aloud),
    ]


def _as_markdown(line: str) -> str:
    return f"- {escaped(line[2:])}" if line.startswith("- ") else bold(line)


def players_words(plan: SitePlan, room: int) -> Message:
    """In a file, if they take more than `room` characters."""
    listing = for_players(plan)
    text = lines(*map(_as_markdown, listing))
    if len(text) <= room:
        return Message(text)
    file = File("players.txt", "\n".join(listing).encode() + b"\n")
    return Message("**Every word that players can read** is in players.txt.", files=(file,))


def summary(name: str, plan: SitePlan) -> Message:
    """Of a site that was typed, and so saved with no preview."""
    overview, words = sites.overview(name, plan), players_words(plan, _SCREEN // 2)
    return Message(lines(overview.text, warnings(plan), words.text), files=words.files)


def warnings(plan: SitePlan) -> str:
    return lines(*(f"- **Warning:** {escaped(each.splitlines()[0])}" for each in out_of_reach(plan)))


@dataclass(frozen=True, kw_only=True)
class SitePreview:
    base: Preview
    name: str
    plan: SitePlan
    remarks: Sequence[str]
    warnings: int
    doubts: Sequence[tuple[str, str, str]]  # Those that are still secret.
    quotes: int  # Rooms that open with one which is not read aloud.
    grouped: SitePlan | None
    undoable: Sequence[str]  # The amendments that have been made.
    has_names: bool

    def message(self, board: Board, version: str, token: str) -> Message:
        overview, needed = sites.overview(self.name, self.plan), needs(self.plan, self.doubts, self.quotes)
        in_full = [*(need for need in needed if "\n" in need), *self.remarks]
        text = lines(
            overview.text,
            *(f"- {escaped(need.splitlines()[0])}" for need in needed),
            sites.grouping(self.plan, self.grouped) if self.grouped else "",
        )
        warned = f"**{counted(self.warnings, 'warning')}** of what was cut or skipped" if self.warnings else "More"
        closing = f"{warned}: see remarks.txt." if in_full else ""
        words = players_words(self.plan, _SCREEN - len(self.base.framed(lines(text, closing))))
        files = (*words.files, *[File("remarks.txt", "\n".join(in_full).encode() + b"\n")] * bool(in_full))
        menus = self.base.menus(board, version, token)
        buttons = self._buttons(board, version, token)[: _BUTTONS_IN_A_ROW * (_ROWS - len(menus))]
        text = self.base.framed(lines(text, words.text, closing))
        return replace(overview, text=text, controls=(*buttons, *menus), files=files)

    def _buttons(self, board: Board, version: str, token: str) -> list[Button]:
        """The most needed first, since many choices leave room for few."""
        chosen, linked = self.base.chosen, bool(self.plan.graph.lines)

        def save(label: str, way_in: WayIn) -> Button:
            return Button(label, board.action("save", version, token, chosen, way_in))

        def amend(what: str, label: str, undoing: str, *, offered: object) -> list[Button]:
            action = board.action("amend", version, token, chosen, what)
            return [Button(undoing, action)] if what in self.undoable else [Button(label, action)] * bool(offered)

        cancel = Button("Cancel", board.action("cancel", token))
        if self.base.overtaken:
            return [replace(save("Overwrite", ""), style="danger"), cancel]
        grouping = [
            save("Save with these areas", "group"),
            Button("Rename the areas", board.action("zones", version, token, chosen)),
        ]
        return [
            save("Save", ""),
            replace(save("Save and enter", "explore"), style="success" if linked else "secondary"),
            Button("Ways", board.action("ways", version, token, chosen, ""), "secondary" if linked else "primary"),
            cancel,
            *amend("opened", "Open these ways", "Keep those ways secret", offered=self.doubts),
            *amend("quotes", "Read the quotes aloud", "Keep the quotes to myself", offered=self.quotes),
            *amend("names", "Use my names", "Use numbers", offered=self.has_names),
            *(grouping if self.grouped else ()),
            save("Save and start the party there", "enter"),
            *[save("Save and start there with a map", "map")] * bool(board.view.characters),
        ]
