"""What waits for a GM, and what has been met since their last move."""

from collections.abc import Sequence

from bot.ui.board import Board
from bot.ui.players.country import hex_named
from bot.ui.text import bold, escaped, lines, moment, shortened
from rules.events import public, secret
from rules.views import Proposing, Waiting

NO_PARTIES = "You run no party in this server. `/party start` makes you the GM of one."
_MOST_LINES = 6
_WAITS = {
    None: "a stage of a journey",
    "threat": "a threat",
    "discovery": "a discovery",
    "wandering": "a wandering monster",
    "lost": "the party has got lost",
    "arrival": "the party has arrived",
    "room": "a new room",
}


def news(board: Board, since: Sequence[secret.Entry]) -> str:
    """`since` runs from oldest to newest."""
    ends = (*(entry.told.clock for entry in since[1:]), board.view.clock)
    met = [
        f"- {moment(end).capitalize()}: {text}"
        for entry, end in zip(since, ends, strict=False)
        for event in (*entry.told.events, *entry.noted)
        if not entry.told.undone and (text := _met(event))
    ]
    if len(met) > _MOST_LINES:
        met[:-_MOST_LINES] = ["- `/gm log` has what came before these."]
    return lines("**Since your last move**" if met else "", *met)


def of_party(channel: int, board: Board, since: Sequence[secret.Entry]) -> str:
    text = lines(waits(board), news(board, since)) or "Nothing waits, and nothing new was met."
    return lines(f"<#{channel}>, {moment(board.view.clock)}", text)


def inbox(parties: Sequence[str], *, left_out: bool) -> str:
    more = "You run more parties than fit here. `/gm status` in a party's channel has its news."
    return "\n\n".join([*parties, more] if left_out else parties) or NO_PARTIES


def waits(board: Board) -> str:
    match board.view.prompt:
        case Waiting(why):
            return f"**Waiting for you:** {_WAITS[why]}."
        case Proposing(locked=True):
            return "**Waiting for you:** a lock."
        case Proposing():
            return "**Waiting for you:** a step to allow."
    return ""


def _met(event: public.PublicEvent | secret.SecretEvent) -> str:
    match event:
        case secret.EncounterRolled(held=False):
            kind = "wandering monster" if event.table == "wandering" else event.table
            return f"{kind}: {escaped(shortened(' '.join(event.text.split()), 80))}" if event.text else f"a {kind}"
        case secret.StageRolled(held=False) if event.cell.outcome != "arrive":
            return f"astray, in {escaped(event.really_in or 'the open')}"
        case public.WatchEnded("lost") | public.BearingsLost():
            return "lost"
        case public.InHex(hex_name, terrain, found=True):
            return f"found their bearings in {hex_named(hex_name, terrain)}"
        case public.BearingsFound():
            return "found their bearings"
        case public.GoalReached(hex_name, place, last=True):
            return f"arrived at {bold(place or hex_name)}"
        case public.Entered(room, first=True):
            return f"entered {bold(room)}"
    return ""
