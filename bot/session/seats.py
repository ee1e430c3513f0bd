"""The GM's seat: what needs it, who may take it, and how it changes hands. Nothing else decides these."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto

from bot.session.transaction import Transaction
from bot.ui.denial import Denial, Denied
from bot.ui.players.adventure import ask_to_take_the_seat
from bot.ui.players.seats import seat_changed
from bot.ui.reply import Answer, Message
from rules.basics.characters import User
from rules.events.public import SeatChanged


class Access(Enum):
    ANYONE = auto()
    GM = auto()
    GM_OR_FIRST_COMER = auto()
    """A GM, or anyone where there has never been one, who then takes the seat."""
    GM_OR_MANAGER = auto()
    """As the last, or someone with Manage Server."""
    GM_IF_EVER_THERE_WAS_ONE = auto()
    """A GM, or anyone where there has never been one, who takes no seat."""
    GM_FROM_ELSEWHERE = auto()
    """A GM who names their party from another channel of its server. Nobody else learns whether there is one."""


_SEATING = {Access.GM_OR_FIRST_COMER, Access.GM_OR_MANAGER}


def allows(tx: Transaction, access: Access) -> bool:
    if access is Access.GM_FROM_ELSEWHERE:
        return tx.me.is_gm and tx.stored.guild == tx.origin.guild
    if access is Access.ANYONE or tx.me.is_gm or takes_seat(tx, access):
        return True
    if not tx.stored.had_gm:
        return access is Access.GM_IF_EVER_THERE_WAS_ONE
    return access is Access.GM_OR_MANAGER and tx.origin.manages_server


def require(tx: Transaction, access: Access) -> None:
    if allows(tx, access):
        return
    if access is Access.GM_FROM_ELSEWHERE:
        raise Denied(Denial.NOT_YOUR_PARTY)
    if access in _SEATING and tx.is_refereed:
        raise Answer(ask_to_take_the_seat(tx.board))
    if tx.caller.party_has_gm:
        raise Denied(Denial.NOT_A_GM, *(gm.name for gm in tx.board.gms))
    raise Denied(Denial.SEAT_EMPTY if tx.stored.had_gm else Denial.NEVER_HAD_A_GM)


def takes_seat(tx: Transaction, access: Access) -> bool:
    return access in _SEATING and not tx.stored.had_gm and not tx.is_refereed


def require_room_for_an_adventure(tx: Transaction) -> None:
    if tx.stored.had_gm:
        raise Denied(Denial.ADVENTURE_NEEDS_ROOM)


def start(tx: Transaction, *, with_options: bool, sure: bool) -> Message | None:
    """`/party start` takes a seat that was never filled. After that, only its options are left, and only to a GM."""
    if tx.is_refereed and not sure:
        raise Answer(ask_to_take_the_seat(tx.board))
    if not tx.stored.had_gm:
        return change(tx, tx.origin.user, seated=True)
    if not (tx.me.is_gm and with_options):
        raise Denied(Denial.ALREADY_STARTED)
    return None


def change(tx: Transaction, user: User, *, seated: bool) -> Message:
    """Announced in the party's own channel too, so that no seat changes hands quietly in a thread."""
    if tx.stored.member(user).is_gm == seated:
        raise Denied(Denial.ALREADY_SEATED if seated else Denial.NOT_SEATED)
    member = tx.stored.enrol(user, is_gm=seated)
    entry = tx.stored.record((SeatChanged(member.number, seated),))
    by = None if user.id == tx.origin.user.id else tx.origin.user.name
    return Message(seat_changed(tx.board, entry.told, by), public=True, also_in=tx.home)


@contextmanager
def kept(tx: Transaction) -> Iterator[None]:
    """While another party takes this one's place: the seats belong to the channel, not to the saved game."""
    gms = tx.board.gms
    yield
    for gm in tx.board.gms:
        tx.stored.enrol(gm.user, is_gm=False)
    for gm in gms:
        tx.stored.enrol(gm.user, is_gm=True)


def other_party(tx: Transaction, channel: int, parent: int | None) -> Transaction:
    """To read from, for one who is its GM too. To anyone else, it is as if there were no party there."""
    stored = tx.stored.other(channel, parent)
    other = replace(tx, stored=stored) if stored else None
    if other is None or not other.me.is_gm:
        raise Denied(Denial.NOT_YOUR_OTHER_PARTY)
    if other.stored.channel == tx.stored.channel:
        raise Denied(Denial.SAME_PARTY)
    return other


def own_parties(tx: Transaction, most: int) -> list[Transaction]:
    return [replace(tx, stored=stored) for stored in tx.stored.run_by_the_caller(most)]
