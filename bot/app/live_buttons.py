"""Which public messages still show live buttons, so that they can be disabled once the game moves on.

This is only tidiness, so it is kept in memory, for the most recent parties. A button that escapes it is still safe.
"""

from dataclasses import dataclass

from bot.app.courier import Sent
from bot.flows.buttons import answers_a_prompt
from bot.ui.reply import Control

_PARTIES = 500
_IN_A_PARTY = 8


@dataclass(frozen=True)
class Offer:
    sent: Sent
    nonce: str
    prompt: int
    controls: tuple[Control, ...]


class LiveButtons:
    def __init__(self) -> None:
        self._open: dict[int, list[Offer]] = {}

    def supersede(self, party: int, new: Offer) -> list[Offer]:
        """Record a message that has been sent, and return those that are now out of date.

        `party` is the party's own channel, which its threads share and an import does not change.
        """
        offers = self._open.pop(party, [])
        if any(answers_a_prompt(each.action) for each in new.controls):
            offers.append(new)
        latest = max(each.prompt for each in (*offers, new) if each.nonce == new.nonce)
        if current := [each for each in offers if (each.nonce, each.prompt) == (new.nonce, latest)]:
            self._open[party] = current[-_IN_A_PARTY:]
        if len(self._open) > _PARTIES:
            del self._open[next(iter(self._open))]
        return [each for each in offers if each not in current]
