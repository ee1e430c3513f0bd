"""One caller's visit to one party: what a flow has to work with inside a transaction."""

from dataclasses import dataclass
from functools import partial
from random import Random

from bot.storage import codec
from bot.storage.drafts import Draft
from bot.storage.stored_party import Origin, StoredParty
from bot.ui.board import Board
from bot.ui.denial import Denial, Denied
from bot.ui.players.beginnings import NO_PARTY
from bot.ui.reply import Answer, Reply, Stamp
from rules.adventure.deeds import adventure_view
from rules.basics.characters import Caller, Member
from rules.dungeon.maps.handouts import Handout
from rules.events.secret import Entry
from rules.game import Game
from rules.showing.party import map_in_play, party_view
from rules.state.tables import Scope

_LATEST = 50


@dataclass(frozen=True)
class Transaction:
    stored: StoredParty
    origin: Origin
    rng: Random
    quota: int = 0  # In megabytes, for the whole server. 0 is none.

    @property
    def game(self) -> Game:
        return self.stored.game

    @property
    def me(self) -> Member:
        return self.stored.member(self.origin.user)

    @property
    def caller(self) -> Caller:
        me, members = self.me, self.stored.members
        has_gm = any(member.is_gm for member in members.values())
        names = {number: member.name for number, member in members.items()}
        return Caller(me.number, me.is_gm, has_gm, frozenset((*members, me.number)), names, self.is_refereed)

    @property
    def board(self) -> Board:
        game, stored = self.game, self.stored
        adventure = adventure_view(game) if self.is_refereed else None
        return Board(party_view(game), stored.members, Stamp(*stored.stamp), partial(map_in_play, game), adventure)

    @property
    def is_refereed(self) -> bool:
        """Only a GM can store prep, so in a party that has never had one, every secret is the bot's own.

        That is no part of the game, so no undo or import can bring it back.
        """
        return self.game.party.adventure is not None and not self.stored.had_gm

    @property
    def home(self) -> int | None:
        """The party's own channel, when the interaction comes from one of its threads."""
        return None if self.stored.channel == self.origin.channel else self.stored.channel

    def require_party(self) -> None:
        if not self.stored.exists:
            raise Answer(Reply((NO_PARTY,)))

    def require_room(self, more: int = 0) -> None:
        """For prep and imports, after the change or before `more` is added. Nothing else is refused for its size."""
        if self.quota and self.stored.size_of_server() + more > self.quota * 1024 * 1024:
            raise Denied(Denial.OVER_QUOTA, f"{self.quota:,} MB")

    def keep_draft(self, target: str, body: bytes) -> str:
        """Returns the draft's token."""
        draft = Draft(target, body)
        self.stored.enrol(self.origin.user)
        self.stored.drafts.keep(draft)
        return draft.token

    def draft(self, token: str) -> Draft:
        draft = self.stored.drafts.get(token)
        if draft is None:
            raise Denied(Denial.DRAFT_GONE)
        return draft

    def take_draft(self, token: str) -> bytes:
        body = self.draft(token).body
        self.stored.drafts.discard(token)
        return body

    def keep_handout(self, handout: Handout) -> str:
        return self.keep_draft("handout", codec.HANDOUT.dump(handout).encode())

    def handout(self, token: str) -> Handout:
        return codec.HANDOUT.load(self.draft(token).body.decode())

    def keep_scope(self, scope: Scope) -> str:
        return self.keep_draft("scope", codec.SCOPE.dump(scope).encode())

    def scope(self, token: str) -> Scope:
        return codec.SCOPE.load(self.draft(token).body.decode())

    def latest_entries(self, *, public: bool) -> list[Entry]:
        """Newest first."""
        return self.stored.event_log.page(self.stored.log_length(public=public), _LATEST, public=public, older=True)

    def discard_draft(self, target: str, body: bytes) -> bool:
        """Says whether there was one."""
        return self.stored.drafts.discard(Draft(target, body).token)
