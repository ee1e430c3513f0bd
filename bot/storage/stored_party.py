"""One party inside a transaction. Every change to a game goes through `StoredParty.commit`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from sqlalchemy import Connection

from bot.storage import codec, members, parties, shelves
from bot.storage.database import Database
from bot.storage.drafts import Drafts
from bot.storage.event_log import EventLog
from bot.storage.exports import Exports
from bot.storage.imports import Imports
from bot.storage.parties import PartyRow
from bot.storage.parts import StoredParts
from bot.storage.shelves import Shelved
from bot.storage.spool import PartRow
from rules.basics.characters import Member, User
from rules.events.public import Move, PublicEvent, TakenBack, Told
from rules.events.secret import Entry, RulingEvent, SecretEvent, Undone
from rules.game import Game

T = TypeVar("T")

_LIVE_STATE = "party"
_ON_A_SHELF = "shelved"  # In an undo image, the paths of the parts whose texts are on its shelf.
_PRUNE_EVERY = 10


class Repeated(Exception):
    """Discord delivered an interaction that has already changed the party."""


class SilentChange(Exception):
    """A rule changed the game without an event, so the log and undo would have missed it."""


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
    has_bot: bool = False  # A server can install the commands alone, without the bot as a member.
    may_be_post: bool = False  # Nobody can play in a forum itself, so a new party must not be put there.

    @property
    def new_party_channel(self) -> int:
        return self.channel if self.parent is None or self.may_be_post else self.parent


async def read_party(database: Database, origin: Origin, work: Callable[["StoredParty"], T]) -> T:
    """Where there is no party, `work` sees a blank one."""

    def transaction(connection: Connection) -> T:
        row = parties.find(connection, origin.channel, origin.parent, lock=False)
        row = row or PartyRow(0, origin.guild, origin.channel, "live", nonce="")
        return work(StoredParty(connection, row, origin))

    return await database.read(transaction)


async def write_party(database: Database, origin: Origin, work: Callable[["StoredParty"], T], *, first: bool) -> T:
    """Where there is no party, one is made. If `work` raises, nothing is stored, not even that."""

    def transaction(connection: Connection) -> T:
        row = parties.find(connection, origin.channel, origin.parent, lock=True)
        row = row or parties.create(connection, origin.guild, origin.new_party_channel)
        if first and row.has_seen(origin.interaction):
            raise Repeated
        stored, before = StoredParty(connection, row, origin), replace(row)
        result = work(stored)
        stored.save_if_unlike(before)
        return result

    return await database.write(transaction)


class StoredParty:
    def __init__(self, connection: Connection, row: PartyRow, origin: Origin) -> None:
        self._connection = connection
        self._origin = origin
        self.imports = Imports(connection, row.guild_id, row.channel_id)
        self.left_a_shelf = False  # Which is now of no use, and waits to be cleared away.
        self._load(row)

    def _load(self, row: PartyRow) -> None:
        self._row = row
        self._parts = StoredParts(self._connection, row.id)
        self.members = members.load(self._connection, row.id)
        self.event_log = EventLog(self._connection, row)
        self.game = Game(codec.PARTY.load(row.state), self._parts)

    def save_if_unlike(self, before: PartyRow) -> None:
        if self._row != before:
            self._row.remember(self._origin.interaction)
            self._row.had_bot = self._origin.has_bot
            parties.save(self._connection, self._row)

    @property
    def exists(self) -> bool:
        return bool(self._row.id)

    @property
    def channel(self) -> int:
        return self._row.channel_id

    @property
    def guild(self) -> int:
        return self._row.guild_id

    @property
    def had_gm(self) -> bool:
        return self._row.had_gm

    @property
    def stamp(self) -> tuple[str, int, int]:
        """The nonce, the prompt number and the length of the players' log."""
        return self._row.nonce, self._row.prompt, self._row.entries_told

    def log_length(self, *, public: bool = False) -> int:
        return self._row.entries_told if public else self._row.entries

    def prep_bytes(self) -> int:
        return self._parts.size()

    def size_of_server(self) -> int:
        return parties.size_of_server(self._connection, self._row)

    def has_party_in(self, channel: int) -> bool:
        return parties.find(self._connection, channel, lock=False) is not None

    def other(self, channel: int, parent: int | None) -> "StoredParty | None":
        """Another party of the same server, to be read and never changed."""
        row = parties.find(self._connection, channel, parent, lock=False)
        return StoredParty(self._connection, row, self._origin) if row and row.guild_id == self._origin.guild else None

    def run_by_the_caller(self, most: int) -> list["StoredParty"]:
        """In the same server, and as for `other`."""
        rows = parties.run_by(self._connection, self._origin.guild, self._origin.user.id, most)
        return [StoredParty(self._connection, row, self._origin) for row in rows]

    def member(self, user: User) -> Member:
        """Someone new is only stored once they change something."""
        known = next((member for member in self.members.values() if member.user_id == user.id), None)
        return known or Member(self._row.members_ever + 1, user.id, user.name)

    def enrol(self, user: User, *, is_gm: bool | None = None) -> Member:
        member = replace(self.member(user), name=user.name)
        if is_gm is not None:
            member = replace(member, is_gm=is_gm)
        if member.number not in self.members:
            self._row.members_ever = member.number
            members.add(self._connection, self._row.id, member)
        elif member != self.members[member.number]:
            members.change(self._connection, self._row.id, member)
        self.members[member.number] = member
        self._row.had_gm |= member.is_gm
        return member

    @property
    def drafts(self) -> Drafts:
        """The caller's own."""
        return Drafts(self._connection, self._row.id, self.member(self._origin.user).number)

    def shelve(self, change: Shelved, rows: list[PartRow]) -> None:
        shelves.put(self._connection, self._row.id, change.shelf, rows)
        self._row.size += sum(len(text) for _, text in rows)

    def holds(self, change: Shelved) -> bool:
        return shelves.is_whole(self._connection, self._row.id, change)

    def commit(self, game: Game, shelved: Shelved | None = None) -> Entry | None:
        """Store what a rule returned: the new state, its log entry, and what undo will need.

        `shelved` stands for `game.changed`, where that is too large to be written at once.
        """
        if not game.told and not game.noted:
            if game.party != self.game.party or any(part != self.game.part(at) for at, part in game.changed.items()):
                raise SilentChange
            return None
        texts = {path: codec.for_part(path).dump(part) if part else None for path, part in game.changed.items()}
        texts[_LIVE_STATE] = codec.PARTY.dump(game.party)
        entry = self.record(game.told, game.noted)
        self._pass_prompt(game.told)
        replaced = self._swap(texts)
        if shelved:
            self._exchange(shelved.paths, taking=shelved.shelf, leaving=shelves.shelf_for_undo(entry.number))
            replaced[_ON_A_SHELF] = " ".join(shelved.paths)
        self.game = Game(game.party, self._parts)
        if game.told or any(isinstance(event, RulingEvent) for event in game.noted):  # Not a mere roll.
            self.event_log.keep_image(entry.number, replaced)
            # Once undo cannot reach back to an import, the party that it replaced is of no more use.
            if entry.number % _PRUNE_EVERY == 0 and self.event_log.prune_images():
                parties.remove(self._connection, self.channel, "replaced")
        return entry

    def undo(self) -> tuple[Entry, Entry] | None:
        """Put back what the latest change replaced. Returns that change's entry and the undoing's."""
        image = self.event_log.take_image()
        if image is None:
            return None
        undone, replaced = image
        if paths := replaced.pop(_ON_A_SHELF, None):
            self._exchange(paths.split(), taking=shelves.shelf_for_undo(undone.number), leaving=shelves.new_shelf())
            self.left_a_shelf = True
        self._swap(replaced)
        self.game = Game(codec.PARTY.load(self._row.state), self._parts)
        self._pass_prompt(undone.told.events)
        told = (TakenBack(undone.told.number),) if undone.told.events else ()
        return undone, self.record(told, (Undone(undone.number),))

    def record(self, told: tuple[PublicEvent, ...], noted: tuple[SecretEvent, ...] = ()) -> Entry:
        """Add to the log. By itself, this is for what no undo takes back."""
        row, me = self._row, self.enrol(self._origin.user)
        row.entries += 1
        if told:
            row.entries_told += 1
        number = row.entries_told if told else 0
        public = Told(number, me.number, me.is_gm, self._origin.at, self.game.party.clock, False, told)
        entry = Entry(row.entries, public, noted)
        self.event_log.append(entry)
        return entry

    @property
    def exports(self) -> Exports:
        return Exports(self._connection, self._row)

    def take_up_import(self, token: str) -> None:
        """The staged import becomes the channel's party."""
        self._load(self.imports.take_up(token, self._row))

    def undo_import(self) -> bool:
        """Go back to the party that the last import replaced, if it is still kept."""
        earlier = self.imports.take_back(self._row)
        if earlier:
            self._load(earlier)
        return earlier is not None

    def delete(self) -> None:
        parties.remove(self._connection, self.channel)

    def _pass_prompt(self, events: tuple[PublicEvent, ...]) -> None:
        if any(isinstance(event, Move) for event in events):
            self._row.prompt += 1

    def _exchange(self, paths: Collection[str], *, taking: str, leaving: str) -> None:
        shelves.exchange(self._connection, self._row.id, paths, taking=taking, leaving=leaving)
        self._parts = StoredParts(self._connection, self._row.id)

    def _swap(self, texts: Mapping[str, str | None]) -> dict[str, str | None]:
        """None removes a part. One that stays as it was is neither written nor kept for undo."""
        parts = {path: text for path, text in texts.items() if path != _LIVE_STATE and text != self._parts.text(path)}
        replaced = {_LIVE_STATE: self._row.state, **{path: self._parts.text(path) for path in parts}}
        self._parts.write(parts)
        self._row.size += sum(len(text or "") - len(replaced[path] or "") for path, text in parts.items())
        self._row.state = texts[_LIVE_STATE] or self._row.state
        return replaced
