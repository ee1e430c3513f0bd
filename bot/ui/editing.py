"""Text boxes, and the previews of what was typed or uploaded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.ui.board import Board
from bot.ui.reply import Action, Button, Control, File, Menu, Message, Reply, TextBox, private
from bot.ui.text import bold, escaped, lines, listed, shortened, units
from rules.basics.map_graph import MapGraph

WayIn = Literal["", "enter", "map", "explore", "group", "all", "terrains"]

PAGE_LENGTH = 4000
MOST_PAGES = 5
TITLE_LENGTH = 45
_MENU_OPTIONS = 25


@dataclass(frozen=True)
class Form:
    """How a thing is edited. `target` names that thing in ids and drafts."""

    target: str
    title: str
    example: str
    takes_files: bool = True


SUPPLIES = Form("supplies:", "Supplies (a lone - for none)", "rations: 12, 3 a day\ntorches: 6", takes_files=False)


def site_form(target: str, name: str) -> Form:
    example = "exit - gates - crypts - library (45m)\ncrypts ? ossuary\nossuary: a note for the GM"
    return Form(target, f"Site: {name}", example)


def table_form(target: str, kind: str, detail: str) -> Form:
    title = "Table" if kind == "other" else f"{kind.capitalize()} table"
    return Form(target, f"{title}: {detail}" if detail else title, "1-2 2d4 goblins\n3-5 a rockfall\n6 an ogre, asleep")


def terrain_form(target: str) -> Form:
    return Form(target, "Terrain", "forest: 2/3\nhills: 1/2\nsea: impassable")


def key_form(target: str) -> Form:
    return Form(target, "Hex key", "0304 Ruined tower\n0305 A ford, and a ferryman's hut")


def map_form(target: str, name: str) -> Form:
    example = "exit - outer gates - crypts\ncrypts - library (45m)\ncaves - !river mouth"
    return Form(target, name, example, takes_files=False)


def pages(text: str, spare: int = 0) -> tuple[str, ...]:
    """Whole lines, in as few fields of a text box as will hold them with so much to `spare` in each."""
    filled = [""]
    for line in text.rstrip("\n").split("\n"):
        if filled[-1] and units(filled[-1]) + units(line) > PAGE_LENGTH - spare:
            filled.append("")
        filled[-1] += line + "\n"
    return tuple(page.removesuffix("\n") for page in filled)


def fit(filled: Sequence[str]) -> bool:
    return len(filled) <= MOST_PAGES and max(map(units, filled)) <= PAGE_LENGTH


def text_box(board: Board, form: Form, filled: tuple[str, ...], version: str) -> TextBox:
    opener = Button("Open the text box", board.action("edit", form.target), "primary")
    submit = board.action("box", version, form.target)
    return TextBox(shortened(form.title, TITLE_LENGTH), submit, filled, form.example, opener)


def too_long(board: Board, form: Form, text: str) -> Message:
    advice = "Edit this file, and upload it with the same command's `file` option." if form.takes_files else ""
    afresh = Button("Type it afresh", board.action("blank", form.target))
    file = File(f"{form.target.partition(':')[0]}.txt", text.encode())
    return Message(f"{bold(form.title)} is too long for a text box. {advice}", (afresh,), files=(file,))


def refused(cause: str, again: Action) -> Reply:
    return private(f"{cause}\nNothing was saved, and your text is kept.", Button("Fix the text", again, "primary"))


def remarks(guesses: Sequence[str], warnings: Sequence[str], details: str) -> Message:
    text = lines(
        *(f"- Guessed: {escaped(guess)}" for guess in guesses),
        *(f"- Warning: {escaped(warning)}" for warning in warnings),
        details and "- The attached file lists them all.",
    )
    return Message(text, files=(File("remarks.txt", details.encode()),) if details else ())


def ways_in(board: Board, site: str) -> tuple[Button, ...]:
    buttons = [Button("Start the party there", board.action("enter", "enter", site))]
    if board.view.characters:
        buttons.append(Button("Start there with a map", board.action("enter", "map", site)))
    return *buttons, Button("Enter", board.action("explore", site), "primary")


def group_the_rooms(board: Board, site: str) -> Button:
    return Button("Group the rooms into areas", board.action("group", site))


def map_preview(graph: MapGraph) -> Message:
    return Message(f"Areas: {listed(graph.names, 10)}.")


def map_drawn(told: Message) -> Message:
    return replace(told, text=f"{told.text} See it with `/map show`, and follow it with `/map travel`.")


@dataclass(frozen=True, kw_only=True)
class Preview:
    form: Form
    format: str
    choices: tuple[str, ...]
    chosen: int
    replaces: bool
    overtaken: bool  # Someone else has changed the same thing meanwhile.
    table_kind: str | None
    is_nameless: bool  # Tables that have only their headings to be called by.

    def message(self, board: Board, version: str, token: str, content: str, remarks: Message) -> Message:
        cancel = Button("Cancel", board.action("cancel", token))
        controls: tuple[Control, ...] = (
            *self._saving(board, version, token),
            cancel,
            *self.menus(board, version, token),
        )
        return Message(self.framed(lines(content, remarks.text)), controls, files=remarks.files)

    def framed(self, content: str) -> str:
        read_as = escaped(self.format)
        if len(self.choices) > 1:
            read_as += f", {bold(self.choices[self.chosen])} of {len(self.choices)} choices"
        text = [f"{bold(self.form.title)}, read as {read_as}. Nothing is saved yet.", content]
        if self.overtaken:
            text.insert(0, "**Someone changed this while you were working on it.** Saving will overwrite their edit.")
        elif self.is_nameless:
            text.append("Every table in the file is saved under its heading, replacing any table of that name.")
        elif self.replaces:
            text.append("Saving replaces the present one.")
        return lines(*text)

    def _saving(self, board: Board, version: str, token: str) -> list[Button]:
        def save(way_in: WayIn) -> Action:
            return board.action("save", version, token, self.chosen, way_in)

        if self.overtaken:
            return [Button("Overwrite", save(""), "danger")]
        if self.is_nameless:
            return [Button("Save all under their headings", save("all"), "primary")]
        buttons = [Button("Save", save(""), "primary")]
        if self.table_kind and len(self.choices) > 1:
            buttons.append(Button("Save all under their headings", save("all")))
        if self.table_kind not in {None, "other"} and len(self.choices) > 1:
            buttons.append(Button("Save each as its terrain's", save("terrains")))
        return buttons

    def menus(self, board: Board, version: str, token: str) -> list[Menu]:
        if len(self.choices) < 2:
            return []
        options = [(label, str(number)) for number, label in enumerate(self.choices)]
        menus = []
        for start in range(0, len(options), _MENU_OPTIONS):
            shown = tuple(options[start : start + _MENU_OPTIONS])
            label = f"Read another part of the file ({start + 1}-{start + len(shown)})"
            menus.append(Menu(label, board.action("choose", version, token, start), shown))
        return menus
