"""The next thing to try, on the way through the sample. It is chosen from public messages alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import discord

from bot.host.demo.stage import Control, Stage, controls, words
from bot.ui.players import country
from bot.ui.players.events import story
from rules.events.public import GoalReached, SampleLoaded

_TOWN = "Highford"
_RISK_WORTH_TAKING = 25  # Per cent.


@dataclass(frozen=True)
class Step:
    """For `person` to take: a command to type, or a control on a message, with the option to choose in a menu."""

    person: str
    advice: str
    command: str = ""
    message: str = ""
    control: str = ""
    option: str = ""


_START = Step("gm", "Start the sample campaign, as its GM.", "/party start sample: True")
_BARE = Step("player", "Each channel has its own party, and cards need no set-up.", "/reach draw")
_OWN_GAME = Step("gm", "Type a dungeon of your own, or attach a file of one.", "/prep site name: My dungeon")
_MAP = Step("player", "See the map. The GM's own, with its secrets, is under `/prep show site: Old Keep`.", "/map show")
_SEAT = Step("player", "Player is the GM here, and so sees secrets. To swap back:", "/gm seat user: @Referee")
_UNSEAT = Step("gm", "Player is a GM too, and so sees secrets. To end that:", "/gm seat user: @Player remove: True")
_ASTRAY = Step("player", "See where things stand.", "/party status")
HOME = Step(
    "player", f"You are home in **{_TOWN}**. See the way that you came, then try **#second-table**.", "/map show"
)


def next_step(stage: Stage, channel: str) -> Step:
    public = stage.channels[channel].history()
    told = "\n".join(map(words, public))
    if _is_gm("Player", told):
        return _UNSEAT if _is_gm("Referee", told) else _SEAT
    if story([SampleLoaded()], {}) not in told:
        return _OWN_GAME if public else _START if channel == "table" else _BARE
    if country.describe(GoalReached("", _TOWN, last=True)) in told:
        return HOME
    latest = next((each for each in reversed(public) if _live(each).keys() - {"GM notes"}), public[-1])
    live, tried = _live(latest), stage.tried[stage.channels[channel].id]
    for label, step in _candidates(live, tried, has_heading=f"Making for **{_TOWN}**" in told):
        if label in live:
            return step if step.command else replace(step, message=str(latest.id), control=live[label]["custom_id"])
    return _ASTRAY


def _is_gm(name: str, told: str) -> bool:
    return re.findall(rf"\*\*{name}\*\* is (now|no longer) a GM", told)[-1:] == ["now"]


def _live(message: discord.Message) -> dict[str, Control]:
    return {each.get("label") or each["placeholder"]: each for each in controls(message) if not each.get("disabled")}


def _candidates(live: dict[str, Control], tried: set[str], *, has_heading: bool) -> Iterator[tuple[str, Step]]:
    """Best first, each with the label that must be on offer."""

    def tap(person: str, label: str, why: str) -> tuple[str, Step]:
        return label, Step(person, f"Tap **{label}**. {why}")

    yield tap("gm", "Allow", "A locked door waits for the GM, whoever tries it.")
    if "GM notes" not in tried:
        yield tap("gm", "GM notes", "What it shows stays out of the player's view.")
    yield tap("player", "Explore", "From here on, nobody need type.")
    if "iron door" not in tried:
        yield tap("player", "iron door", "Each blue button is a way that nobody has taken.")
    if "/map show" not in tried:
        yield "Search", _MAP
    yield tap("player", "Way out: leave", "The open country is outside.")
    yield tap("player", "Way out", "Each stage of the way is a secret roll against the map.")
    yield tap("player", "Press on", "Only the GM knows where the party really is.")
    towns = [each["value"] for each in live.get("Head for", {}).get("options", ()) if _TOWN in each["label"]]
    if towns and not has_heading:
        yield "Head for", Step("player", f"Under **Head for**, choose **{_TOWN}**.", option=towns[0])
    cards = [label for label in live if re.search("[♥♣♠♦]|Joker", label)]
    for label in sorted(cards, key=lambda card: ("LOST" not in card, card != "Joker", card), reverse=True):
        yield tap("player", label, "A card's number is its hours, and past eight in a watch the party is lost.")
    for label in live:
        risk = re.match(r"Draw again \(\D*(\d+)%", label)
        if label in {"Draw", "Next watch"} or (risk and int(risk[1]) <= _RISK_WORTH_TAKING):
            yield tap("player", label, f"The cards carry the party towards {_TOWN}.")
    yield tap("player", "End watch", "Or push your luck, and draw again.")
