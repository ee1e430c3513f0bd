"""The GM's seat: what needs it, who may take it, and how it changes hands. Nothing else decides these."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto

from bot.session.visit import Visit
from bot.ui.denial import Denial, Denied
from bot.ui.players.seats import seat_changed
from bot.ui.reply import Message
from rules.events.public import SeatChanged
from rules.members import User


class Access(Enum):
    ANYONE = auto()
    GM = auto()
    GM_OR_FIRST_COMER = auto()
    """A GM, or anyone where there has never been one, who then takes the seat."""
    GM_OR_MANAGER = auto()
    """As the last, or someone with Manage Server."""


def allows(visit: Visit, access: Access) -> bool:
    if access is Access.ANYONE or visit.me.is_gm or takes_seat(visit, access):
        return True
    return access is Access.GM_OR_MANAGER and visit.origin.manages_server


def require(visit: Visit, access: Access) -> None:
    if allows(visit, access):
        return
    if visit.caller.party_has_gm:
        raise Denied(Denial.NOT_A_GM, *(gm.name for gm in visit.board.gms))
    raise Denied(Denial.SEAT_EMPTY if visit.stored.had_gm else Denial.NEVER_HAD_A_GM)


def takes_seat(visit: Visit, access: Access) -> bool:
    return access in {Access.GM_OR_FIRST_COMER, Access.GM_OR_MANAGER} and not visit.stored.had_gm


def start(visit: Visit, *, with_options: bool) -> Message | None:
    """`/party start` takes a seat that was never filled. After that, only its options are left, and only to a GM."""
    if not visit.stored.had_gm:
        return change(visit, visit.origin.user, seated=True)
    if not (visit.me.is_gm and with_options):
        raise Denied(Denial.ALREADY_STARTED)
    return None


def change(visit: Visit, user: User, *, seated: bool) -> Message:
    """Announced in the party's own channel too, so that no seat changes hands quietly in a thread."""
    if visit.stored.member(user).is_gm == seated:
        raise Denied(Denial.ALREADY_SEATED if seated else Denial.NOT_SEATED)
    member = visit.stored.enrol(user, is_gm=seated)
    entry = visit.stored.record((SeatChanged(member.number, seated),))
    by = None if user.id == visit.origin.user.id else visit.origin.user.name
    return replace(seat_changed(visit.board, entry.told, by), also_in=visit.home)


@contextmanager
def kept(visit: Visit) -> Iterator[None]:
    """While another party takes this one's place: the seats belong to the channel, not to the saved game."""
    gms = visit.board.gms
    yield
    for gm in visit.board.gms:
        visit.stored.enrol(gm.user, is_gm=False)
    for gm in gms:
        visit.stored.enrol(gm.user, is_gm=True)


def other_party(visit: Visit, channel: int, parent: int | None) -> Visit:
    """To read from, for one who is its GM too. To anyone else, it is as if there were no party there."""
    stored = visit.stored.other(channel, parent)
    other = replace(visit, stored=stored) if stored else None
    if other is None or not other.me.is_gm:
        raise Denied(Denial.NOT_YOUR_OTHER_PARTY)
    if other.stored.channel == visit.stored.channel:
        raise Denied(Denial.SAME_PARTY)
    return other


def own_parties(visit: Visit, most: int) -> list[Visit]:
    return [replace(visit, stored=stored) for stored in visit.stored.run_by_the_caller(most)]
