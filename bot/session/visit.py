"""One caller's visit to one party, inside a transaction. Every change to a game goes through `Visit.commit`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from sqlalchemy import Connection

from bot.storage import codec, members, parties
from bot.storage.drafts import Draft, Drafts
from bot.storage.journal import Entry, Journal, Told
from bot.storage.members import Member
from bot.storage.parties import PartyRow
from bot.storage.parts import StoredParts
from bot.ui.board import Board
from bot.ui.denial import Denial, Denied
from rules.characters import Caller
from rules.events.public import Move, PublicEvent, SeatChanged, TakenBack
from rules.events.secret import RulingEvent, SecretEvent, Undone
from rules.game import Game
from rules.view import party_view

_LIVE_STATE = "party"
_PRUNE_EVERY = 10


@dataclass(frozen=True)
class User:
    id: int
    name: str


@dataclass(frozen=True)
class Origin:
    """Who asked, where and when. `parent` is the channel of a thread."""

    interaction: int
    guild: int
    channel: int
    parent: int | None
    user: User
    manages_server: bool
    at: int


class Visit:
    def __init__(self, connection: Connection, row: PartyRow, origin: Origin, rng: Random) -> None:
        self.connection, self.origin, self.rng = connection, origin, rng
        self.turn_to(row)

    def turn_to(self, row: PartyRow) -> None:
        self.row = row
        self.members = members.load(self.connection, row.id)
        self.parts = StoredParts(self.connection, row.id)
        self.journal = Journal(self.connection, row.id)
        self.game = Game(codec.PARTY.load(row.state), self.parts)

    @property
    def caller(self) -> Caller:
        me = self.member(self.origin.user)
        has_gm = any(member.is_gm for member in self.members.values())
        return Caller(me.number, me.is_gm, has_gm, frozenset((*self.members, me.number)))

    @property
    def board(self) -> Board:
        return Board(party_view(self.game.party), self.members, self.row.nonce, self.row.prompt)

    @property
    def home(self) -> int | None:
        """The party's own channel, when the visit comes from one of its threads."""
        return None if self.row.channel_id == self.origin.channel else self.row.channel_id

    @property
    def drafts(self) -> Drafts:
        return Drafts(self.connection, self.row.id, self.caller.member)

    def member(self, user: User) -> Member:
        """Someone new is only stored once they change something."""
        known = next((member for member in self.members.values() if member.user_id == user.id), None)
        return known or Member(self.row.members_ever + 1, user.id, user.name)

    def enrol(self, user: User, *, is_gm: bool | None = None) -> Member:
        member = self.member(user)
        member = replace(member, name=user.name, is_gm=member.is_gm if is_gm is None else is_gm)
        if member.number not in self.members:
            self.row.members_ever = member.number
            members.add(self.connection, self.row.id, member)
        elif member != self.members[member.number]:
            members.change(self.connection, self.row.id, member)
        self.members[member.number] = member
        return member

    def keep_draft(self, draft: Draft) -> None:
        self.enrol(self.origin.user)
        self.drafts.keep(draft)

    def commit(self, game: Game) -> Entry | None:
        """Store what a rule returned: the new state, its journal entry, and what undo will need."""
        if not game.told and not game.noted:
            return None
        texts = {path: codec.for_part(path).dump(part) if part else None for path, part in game.changed.items()}
        texts[_LIVE_STATE] = codec.PARTY.dump(game.party)
        clock = self.game.party.clock
        replaced = self._swap(texts)
        self.game = Game(game.party, self.parts)
        entry = self._record(game.told, game.noted, clock, moves=_moves(game.told))
        if game.told or any(isinstance(event, RulingEvent) for event in game.noted):  # Not a mere roll.
            self.journal.keep_image(entry.number, replaced)
            # Once undo cannot reach back to an import, the party that it replaced is of no more use.
            if entry.number % _PRUNE_EVERY == 0 and self.journal.prune_images():
                parties.remove(self.connection, self.row.channel_id, "replaced")
        return entry

    def undo(self) -> tuple[Entry, Entry] | None:
        """Put back what the latest change replaced. Returns that change's entry and the undoing's."""
        image = self.journal.take_image()
        if image is None:
            return None
        undone, replaced = image
        self._swap(replaced)
        self.game = Game(codec.PARTY.load(self.row.state), self.parts)
        told = (TakenBack(undone.told.number),) if undone.told.events else ()
        moves = _moves(undone.told.events)
        return undone, self._record(told, (Undone(undone.number),), self.game.party.clock, moves=moves)

    def seat(self, user: User, *, seated: bool) -> Entry:
        if self.member(user).is_gm == seated:
            raise Denied(Denial.ALREADY_SEATED if seated else Denial.NOT_SEATED)
        self.row.had_gm = True
        changed = SeatChanged(self.enrol(user, is_gm=seated).number, seated)
        return self._record((changed,), (), self.game.party.clock, moves=False)

    def note(self, event: SecretEvent) -> Entry:
        """Journal something that no undo takes back."""
        return self._record((), (event,), self.game.party.clock, moves=False)

    def _swap(self, texts: Mapping[str, str | None]) -> dict[str, str | None]:
        parts = {path: text for path, text in texts.items() if path != _LIVE_STATE}
        replaced = {_LIVE_STATE: self.row.state, **{path: self.parts.text(path) for path in parts}}
        self.parts.write(parts)
        self.row.state = texts[_LIVE_STATE] or self.row.state
        return replaced

    def _record(
        self, told: tuple[PublicEvent, ...], noted: tuple[SecretEvent, ...], clock: int, *, moves: bool
    ) -> Entry:
        row, me = self.row, self.enrol(self.origin.user)
        row.entries += 1
        row.entries_told += bool(told)
        row.prompt += moves
        public = Told(row.entries_told if told else 0, me.number, me.is_gm, self.origin.at, clock, False, told)
        entry = Entry(row.entries, public, noted)
        self.journal.append(entry)
        return entry


def _moves(events: tuple[PublicEvent, ...]) -> bool:
    return any(isinstance(event, Move) for event in events)
