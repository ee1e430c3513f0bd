"""Typing or uploading a site."""

import json
from dataclasses import asdict, dataclass, field, replace

from bot import formats
from bot.flows.moves import rule_on
from bot.formats.reading import Reading
from bot.formats.sites.amending import Amendments, opening_quotes, uses_its_own_names
from bot.formats.sites.room_key.remarks import KEY_FORMAT, SHEET_FORMAT
from bot.formats.sites.text import reader as site_text
from bot.formats.sites.text import ways_box
from bot.session.transaction import Transaction
from bot.ui import editing as words
from bot.ui.editing import Form, Preview, WayIn
from bot.ui.gm import site_preview
from bot.ui.gm import sites as site_words
from bot.ui.reply import Message, Reply
from bot.ui.text import lines
from rules.dungeon.explore import opening
from rules.dungeon.maps import handouts
from rules.dungeon.site import edits
from rules.game import Game
from rules.state.site_plan import SitePlan


@dataclass(frozen=True)
class SiteEditor:
    """What the GM has asked of a preview is part of the target, so a draft keeps it with the file."""

    name: str
    amendments: Amendments = field(default_factory=Amendments)

    @classmethod
    def from_json(cls, text: str) -> "SiteEditor":
        name, amendments = json.loads(text)
        return cls(name, Amendments(**amendments))

    @property
    def form(self) -> Form:
        if self.amendments == Amendments():
            return words.site_form(f"site:{self.name}", self.name)
        return words.site_form(f"amended:{json.dumps([self.name, asdict(self.amendments)])}", self.name)

    def replacing(self, tx: Transaction) -> "SiteEditor":
        """A key that is uploaded again keeps the ways that were typed for it, and its own names if they were in use."""
        site = tx.game.atlas.site_called(self.name)
        plan = tx.game.plan_as_written(site.id) if site else None
        if plan is None or not plan.numbered:
            return self
        return replace(self, amendments=Amendments(earlier=ways_box.one_by_one(plan), names=uses_its_own_names(plan)))

    def read(self, data: bytes, choice: int | None) -> Reading[SitePlan]:
        return formats.read_site(data, choice, self.amendments)

    def current(self, game: Game) -> str:
        site = game.atlas.site_called(self.name)
        return site_text.write(game.plan_as_written(site.id)) if site else ""

    def preview(self, value: SitePlan) -> Message:
        return site_preview.summary(self.name, value)

    def full_preview(self, base: Preview, reading: Reading[SitePlan]) -> site_preview.SitePreview:
        plan = reading.value
        return site_preview.SitePreview(
            base=base,
            name=self.name,
            plan=plan,
            remarks=reading.details.splitlines() or (*reading.guesses, *reading.warnings),
            warnings=len(reading.warnings),
            doubts=() if self.amendments.opened else reading.doubts,
            quotes=len(opening_quotes(plan)),
            grouped=formats.grouped(plan),
            undoable=[what for what, asked in asdict(self.amendments).items() if asked],
            has_names=reading.format in (KEY_FORMAT, SHEET_FORMAT),
        )

    def save(self, tx: Transaction, reading: Reading[SitePlan], way_in: WayIn) -> Reply:
        plan = reading.value
        if way_in == "group":
            plan = formats.grouped(plan) or plan
        game = edits.save_site(tx.game, self.name, plan, reading.renames)
        if way_in == "explore":
            game = opening.enter(game, self.name)
        elif way_in in {"enter", "map"}:
            game = handouts.start_in(game, tx.rng, self.name, site_words.FOUND_MAP if way_in == "map" else None)
        opened = game.progress(game.atlas.find_site(self.name).id).opened
        return saved(tx, game, self.name, site_words.NEW_WAYS if opened and not way_in else "")


def saved(tx: Transaction, game: Game, name: str, remark: str) -> Reply:
    site = game.atlas.find_site(name)
    note, *told = rule_on(tx, game, lines(site_words.mismatched(edits.mismatched_maps(game, site)), remark)).messages
    if not game.party.position.truly_in(site.id):
        note = replace(note, controls=words.ways_in(tx.board, name))
    return Reply((note, *told))
