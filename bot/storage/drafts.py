"""Text and files that someone has sent but not yet saved, so that their buttons outlive a restart."""

import hashlib
from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, insert, select

from bot.storage.schema import drafts

KEPT = 5


@dataclass(frozen=True)
class Draft:
    target: str
    body: bytes

    @property
    def token(self) -> str:
        return hashlib.sha256(self.target.encode() + b"\0" + self.body).hexdigest()[:12]


class Drafts:
    """One member's latest drafts in one party."""

    def __init__(self, connection: Connection, party: int, member: int) -> None:
        self._connection = connection
        self._owner = {"party_id": party, "member": member}
        self._own = (drafts.c.party_id == party) & (drafts.c.member == member)

    def keep(self, draft: Draft) -> None:
        self.discard(draft.token)
        position = (self._connection.scalar(select(func.max(drafts.c.position)).where(self._own)) or 0) + 1
        row = {**self._owner, **vars(draft), "token": draft.token, "position": position}
        self._connection.execute(insert(drafts), row)
        self._connection.execute(delete(drafts).where(self._own, drafts.c.position <= position - KEPT))

    def get(self, token: str) -> Draft | None:
        query = select(drafts.c.target, drafts.c.body).where(self._own, drafts.c.token == token)
        row = self._connection.execute(query).first()
        return Draft(*row) if row else None

    def discard(self, token: str) -> bool:
        return bool(self._connection.execute(delete(drafts).where(self._own, drafts.c.token == token)).rowcount)
