"""The people in a party."""

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from bot.storage.database import Database
from bot.storage.prepared import Prepared
from bot.storage.schema import members, parties
from rules.basics.characters import Member

_OF_PARTY = Prepared(
    select(members.c.number, members.c.user_id, members.c.name, members.c.is_gm).where(
        members.c.party_id == bindparam("party")
    )
)
_ADD = Prepared(insert(members))


def load(connection: Connection, party: int) -> dict[int, Member]:
    return {row[0]: Member(*row) for row in _OF_PARTY.run(connection, {"party": party})}


def add(connection: Connection, party: int, member: Member) -> None:
    _ADD.run(connection, {"party_id": party, **vars(member)})


def change(connection: Connection, party: int, member: Member) -> None:
    which = (members.c.party_id == party, members.c.number == member.number)
    connection.execute(update(members).where(*which).values(name=member.name, is_gm=member.is_gm))


async def sole_seats(database: Database, user_id: int) -> list[int]:
    other = members.alias()
    another_gm = exists().where(other.c.party_id == members.c.party_id, other.c.is_gm, other.c.user_id != user_id)
    query = (
        select(parties.c.channel_id)
        .join(members)
        .where(members.c.user_id == user_id, members.c.is_gm, parties.c.standing == "live", ~another_gm)
        .order_by(parties.c.id)
    )
    return await database.read(lambda connection: list(connection.scalars(query)))


async def forget(database: Database, user_id: int) -> None:
    """From every party, with the user's drafts. Nothing else names a user, so nothing else changes."""

    def transaction(connection: Connection) -> None:
        connection.execute(delete(members).where(members.c.user_id == user_id))

    await database.write(transaction)
    await database.scrub()
