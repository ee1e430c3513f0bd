"""What the bot needs in order to referee an invented region. A GM has the same facts in the rooms' notes."""

from dataclasses import dataclass

from rules.state.site_plan import Link


@dataclass(frozen=True)
class Deed:
    """Something to do in a room, once. Players read the label there, and the outcome only when they have done it."""

    site: str
    room: str
    label: str
    outcome: str
    needs: str = ""  # A thing that the party must carry, and gives up.
    gives: str = ""
    opens: str = ""  # The room beyond a secret link.
    tells_of: str = ""  # The hex of a place that goes on the map.
    sells: str = ""  # The site of a map.
    lie: bool = False  # That map is one.
    noisy: bool = False
    either: bool = False  # Of a room's deeds that are so marked, only one can be done.
    homeward: str = ""  # What is left of the errand, once this is done.
    settles: bool = False


@dataclass(frozen=True)
class Lock:
    site: str
    link: Link
    key: str


@dataclass(frozen=True)
class Script:
    seed: int = 0
    deeds: tuple[Deed, ...] = ()
    locks: tuple[Lock, ...] = ()
    truths: tuple[str, ...] = ()  # To be told at the end.


@dataclass(frozen=True)
class Adventure:
    """How far the party has got. It counts for nothing once the party has had a GM."""

    goal: str  # Empty when the errand is settled.
    carried: tuple[str, ...] = ()
    done: tuple[int, ...] = ()  # By their places in the script.
    ended: bool = False
