"""The words for every refusal: its cause, and the way forward."""

from rapidfuzz import fuzz, process

from bot.ui.denial import Denial, Denied
from bot.ui.text import bold, escaped, listed, shortened
from rules.basics.names import counting_order, fold
from rules.basics.refusal import Refusal, Subject, Why

RULES = {
    Why.NAME_EMPTY: "A name needs at least one visible character.",
    Why.NAME_TOO_LONG: "That name has {length} characters, and the limit is {limit}.",
    Why.NAME_NOT_ONE_LINE: "A name must be one line, with no control characters.",
    Why.NAME_TAKEN: "There is already a {what} called {name}. Choose another name.",
    Why.UNKNOWN: "There is no {what} called “{typed}”. {hint}",
    Why.AMBIGUOUS: "“{typed}” fits more than one {what}: {candidates}. Type more of the name.",
    Why.TOO_MANY: "That is too many {what}: the limit is {limit}.",
    Why.LIST_TOO_TANGLED: "That list can be read in too many ways. Give fewer names, or put each in double quotes.",
    Why.OUT_OF_RANGE: "{what} must be from {low} to {high}.",
    Why.BAD_DICE: "“{typed}” is not a roll that I know. Try `2d6+1`, `d20`, `d%`, `3d6x10`, `4d6kh3` or `d66`.",
    Why.DICE_TOO_LARGE: "“{typed}” is too large: a roll has at most {dice} dice of {sides} sides, and numbers up "
    "to a million.",
    Why.BAD_DURATION: "“{typed}” is not a length of time. Try `20m`, `1h30`, `2d`, `1 turn` or `-5m`.",
    Why.WORDS_AFTER_DICE: "Put only “{dice}” in `dice:`, and “{words}” in `reason:`.",
    Why.BAD_TIME: "“{typed}” is not a time. Try `day 12 14:00`, or `14:00` for today.",
    Why.BAD_HEX: "“{typed}” is not a hex. Give its column and row, like `0304`.",
    Why.NOTHING_TO_CHANGE: "That would change nothing. Give an option with a new value.",
    Why.OPTION_UNUSED: "`{option}` means nothing with `kind: {kind}`, so I changed nothing. Leave it out.",
    Why.GUIDE_WITH_PLAYER: "A guide is run by the GM, and has no player. Leave out `guide` or `player`.",
    Why.NOT_YOURS: "{name} is not yours to play, but {player}'s. {if_away}",
    Why.A_GUIDE: "{name} is a guide, whom only a GM runs. Ask yours, or choose another character.",
    Why.NOT_LEADING: "{player} is leading this watch. {if_away}",
    Why.LED_LAST: "{leader} led the last watch, so that button is theirs. To lead the next one "
    "yourself, use `/reach draw`.",
    Why.GM_SETS_THAT: "Only a GM decides {what}. Ask yours.",
    Why.NAME_A_CHARACTER: "Say which character, with the `{option}` option.",
    Why.NO_CHARACTERS: "This party has no characters yet. Add one with `/pc add`.",
    Why.WAITING_FOR_GM: "Something is waiting for the GM, and nobody can move the party until it is settled. "
    "`/party status` offers it again.",
    Why.NOTHING_WAITS: "Nothing is waiting for the GM.",
    Why.HAND_DEALT: "A hand is dealt, and {leader} must select from it first. `/reach draw` shows it again.",
    Why.WATCH_OPEN: "{leader} is leading a watch. It must be finished, or ended with `/reach end`, before "
    "travelling by map.",
    Why.NO_WATCH: "No watch is under way. `/reach draw` starts one.",
    Why.BETWEEN_WATCHES: "Scale and randomiser change only between watches. `/reach end` ends this one.",
    Why.ADVICE_COMES_FIRST: "Advice comes once, before a watch's first draw. Go on with `/reach draw`.",
    Why.NOT_IN_HAND: "That card is not in the hand. `/reach draw` shows the hand.",
    Why.CERTAINLY_LOST: "No card can fit in what is left of this watch, so drawing will get the party lost.",
    Why.GM_SWAPS_ORIENTEER: "{leader} is leading, and only a GM can change the orienteer during a watch. Leave "
    "`orienteer` out, or name yours once the watch is over.",
    Why.HAND_SIZE_FIXED: "This watch began with a hand of {size}, and keeps it, so I dealt nothing. Draw "
    "without `modifier`, or use `/reach end` and give it for the next watch.",
    Why.ODDS_OF_THIS_WATCH: "{leader} is leading a watch, and its hand size is fixed. Leave out `orienteer` and "
    "`with` for its odds, or ask again once it is over.",
    Why.MODIFIER_NOT_ALLOWED: "A character's own Int sets the hand size, so leave `modifier` out. "
    "`/pc edit` changes a character.",
    Why.OWN_ADVISER: "The orienteer cannot advise themselves. Leave them out of `with`.",
    Why.NO_LIGHT: "No light is burning. Light one with `/party light kind: torch`.",
    Why.NO_MAP: "The party has no map. Draw one with `/map draw`, or the GM can hand one over with `/gm map give`.",
    Why.MAP_OF_ELSEWHERE: "{map} shows another place. A GM can put the party there with `/gm place`.",
    Why.NOT_IN_A_SITE: "The party has not entered the site yet. A GM can put it there with `/gm place`.",
    Why.NO_WAY_IN: "The party is in the open, and {map} shows no way in. A GM can put the party there "
    "with `/gm place`.",
    Why.ON_ANOTHER_MAP: "{map} does not show {area}, but {other} does. Choose that one with the `map` option.",
    Why.ROUTE_ON_ANOTHER_MAP: "{map} shows no route from {area} to {goal}, but {other} does. Choose that one with "
    "the `map` option.",
    Why.OFF_THE_MAP: "No route: {map} does not show {area}, where the party was last known to be. Try another "
    "map, or ask the GM to place the party.",
    Why.NO_ROUTE: "{map} shows no route from {area} to {goal}. See it with `/map show`.",
    Why.ALREADY_THERE: "The party is already at {area}. Name the area to go to.",
    Why.NAME_THE_START: "I do not know where on this map you are. Name that area first, then where to go.",
    Why.NOT_ON_MAP: "{map} shows no “{typed}”. {hint} To go off the map, tell your GM, who moves the party with "
    "`/gm place`.",
    Why.NO_JOURNEY: "The party is not on a journey. `/map travel` starts one.",
    Why.MAP_NOT_TYPED: "The party is in a site that the GM has prepared, so maps of it grow as the party "
    "explores, and are not typed. `/map draw` starts one.",
    Why.MAP_ALREADY_DRAWN: "{map} is already started, and grows as the party explores. See it with `/map show`.",
    Why.AREA_IN_USE: "The party is in {area}, so it cannot be removed. Keep it, or move the party first.",
    Why.GM_OPENS_A_SITE: "The GM opens a site to exploring, with `/map explore`, or lets you with "
    "`/gm settings explore: players`.",
    Why.NOTHING_TO_EXPLORE: "The party is in the open. `/map travel` enters a site by a map, or a GM can put the "
    "party in one with `/gm place`.",
    Why.PLACE_THEM_FIRST: "There are several sites. Put the party in one with `/gm place`, then explore.",
    Why.NOT_EXPLORING: "The party is not exploring just now. `/party status` shows what it can do.",
    Why.NOT_WHERE_THEY_THINK: "The party is not where it believes it is. `/gm place` tells it.",
    Why.NOTHING_TO_FIND: "That link is found already, or gone, or the party has left the site.",
    Why.NOTHING_TO_NOTE: "Notes go on a map, and the party is in no site and has no hex.",
    Why.NO_NOTES: "There are no notes on {area} to rub out.",
    Why.NOTE_EMPTY: "A note needs at least one visible character.",
    Why.AREA_OR_HEX: "Say what the note is about, with either `area` or `hex`.",
    Why.NO_HEX: "The party is in no site, and has no hex yet. The GM gives it one with `/gm place hex:`.",
    Why.NOT_ON_A_GRID: "{hex} is not numbered by column and row, like `0304`. With lettered or negative "
    "hexes, use `/prep route`.",
    Why.FIRST_HEX_IS_TOLD: "The party has no hex yet, and must be told its first. Leave `announce` out.",
    Why.UNKNOWN_GOAL: "The party knows no place called “{typed}”. {hint} A hex such as `0304` will do too, "
    "or a direction such as `north-east`.",
    Why.HOW_FAR: "Say how many hexes to go before turning, as in `{direction} 3`.",
    Why.UNKNOWN_PLACE: "There is no place called “{typed}”. {hint} A hex such as `0304` will do too.",
    Why.NO_PATH: "The party knows no way to {goal} that is passable and within {limit} hexes. Choose another goal.",
    Why.NO_HEADING: "The party has no heading to drop.",
    Why.ALREADY_IN_HEX: "The party is already in {hex}. Name somewhere else.",
    Why.LAST_KNOWN_HEX: "A party that is lost plans from {hex}, where it last knew it was. Name somewhere "
    "else, or end a watch safely to find your bearings.",
    Why.NO_WAY_KNOWN: "Neither the party's maps nor its memory shows a way to {goal}. It can head `onward` instead.",
    Why.NAME_THE_PLACE: "The key has no name for anything in {hex}. Give one with `name`.",
    Why.HAS_A_HEX: "The party has a hex, so it follows its heading instead of a route. `/reach toward` sets one.",
    Why.NOTHING_REVEALED: "No place in {hex} was shared or revealed. A `(known)` one goes when you edit the key.",
    Why.PLACE_KNOWN: "The party already knows of {name}.",
    Why.PLACE_OR_HEX: "Give either a `hex`, or an `area` or `site`.",
    Why.NO_PART: "At this pace, only someone who can act for a character may do that. Add yours with `/pc add`.",
    Why.NOTHING_TO_TAKE_OVER: "Nothing is waiting for a player. `/party status` shows where things stand.",
    Why.TOO_SOON: "That prompt has not waited a day yet, and there is a GM who can answer it.",
    Why.NAME_THE_TABLE: "A table of the `other` kind needs a `name`.",
    Why.NO_PREP_THERE: "That party has no prep to copy.",
    Why.NOTHING_TO_COPY: "This party already has all of that prep, so nothing changed.",
    Why.SITE_NOT_HERE: "That map shows {site}, which this party does not have. `/prep copy` brings it.",
    Why.ALREADY_COPIED: "{name} already holds that copy, as {map}, so nothing changed.",
    Why.AT_A_LOCK: "The party stands at a lock, and that comes first. `/party status` shows what can be done.",
    Why.NO_ADVENTURE: "That belongs to an adventure that has moved on, so nothing changed.",
    Why.NOT_ENDED: "The truth is shown only at the end of an adventure, in a party that has never had a GM.",
    Why.ALREADY_ROLLED: "That has been rolled already, or the game has moved on.",
    Why.FAR_FROM_THE_SITE: "{map} shows a place in hex {hex}. Get there first, with **Head for**.",
    Why.NO_SITE: "There is no site yet. Make one with `/prep site`.",
    Why.NAME_A_SITE: "Say which site, with the `{option}` option: {candidates}.",
    Why.NAME_REPEATED: "Two rooms or areas are called {name}. Rename one, or give it another `(called)` name.",
    Why.SITE_IN_USE: "The party is in {site}. Move it out with `/gm place` first.",
    Why.SITE_HAS_MAPS: "The party holds maps of {site}: {candidates}. Take them with `/gm map remove` first.",
    Why.NO_SUCH_PREP: "There is no such {what}. `/prep show` lists what there is.",
    Why.NOT_KEYED: "The key has nothing in hex {hex}. To remove the whole key, leave `name` out.",
    Why.HANDOUT_OUTDATED: "The site or the holder of {map} has been removed since. Make it again with `/gm map give`.",
    Why.ALREADY_SHARED: "That has already been shared with the players.",
}

SUBJECTS: dict[Subject, str] = {
    "area": "area",
    "character": "character",
    "map": "map",
    "site": "site",
    "table": "table",
    "supply": "supply",
    "supplies": "supplies",
    "count": "A count",
    "weather": "weather table",
    "areas": "areas in a site",
    "characters": "characters in a party",
    "hexes": "hexes in a route",
    "letters": "characters in a note",
    "notes": "notes here",
    "place": "place",
    "entries": "entries in a key",
    "keyed_hexes": "hexes in a key",
    "goals": "goals",
    "places": "known places",
    "tables": "tables with a name, areas, terrain or time",
    "terrains": "kinds of terrain",
    "other": "table",
    "terrain": "list of terrain",
    "links": "links in a site",
    "maps": "maps in a party",
    "sites": "sites in a party",
    "stages": "stages in a journey",
    "words": "words in a list of names",
    "day": "The day",
    "light_minutes": "A light's minutes",
    "modifier": "A modifier",
    "rest_hours": "Hours of rest",
    "score": "An ability score",
    "total": "A 2d6 total",
    "player": "a character's player",
    "player_or_guide": "a character's player, or that it is a guide",
    "recovery": "when a character is no longer impaired",
    "save": "a save's result",
    "discovery": "discovery table",
    "key": "hex key",
    "route": "route",
    "threat": "threat table",
    "wandering": "wandering table",
}

BOT = {
    Denial.NOT_A_GM: "That is for this party's GM only: {names}. A GM, or Manage Server, can seat you with `/gm seat`.",
    Denial.SEAT_EMPTY: "That is for a GM only, and this party's seat is empty. Someone with Manage Server can "
    "fill it with `/gm seat`.",
    Denial.NEVER_HAD_A_GM: "That is for a GM only, and this channel has none. `/party start` takes the seat.",
    Denial.ALREADY_STARTED: "This channel's party has already been started. `/party status` shows it; "
    "a GM, or someone with Manage Server, changes its GMs with `/gm seat`.",
    Denial.SAMPLE_NEEDS_ROOM: "This party already has a site. Load the sample in another channel or a thread.",
    Denial.ADVENTURE_NEEDS_ROOM: "An adventure is for a party that has never had a GM, and this one has. Start it in "
    "a thread or a channel that has no party yet, or have a GM `/gm delete` this one.",
    Denial.ALREADY_SEATED: "They are already a GM of this party.",
    Denial.NOT_SEATED: "They are not a GM of this party.",
    Denial.BOT_CANNOT_SIT: "A bot cannot be a GM. Choose a person.",
    Denial.NOTHING_TO_UNDO: "There is nothing left to undo.",
    Denial.NOTE_UNDONE: "That result was undone, so there is nothing to share.",
    Denial.SEARCH_UNDONE: "That search was undone, so there is nothing to find.",
    Denial.NOT_YOUR_PARTY: "That is for a party's GM only, and you run no such party in this server. Choose "
    "`party` from its list.",
    Denial.NOT_YOUR_OTHER_PARTY: "You run no party there. `from` must be one in this server whose GM you are.",
    Denial.SAME_PARTY: "That is this very party. `from` must be another one.",
    Denial.COPY_OVERTAKEN: "This party changed while I was copying, so nothing was saved. Tap the button again.",
    Denial.REMOVED: "That site or map has been removed since, so nothing changed.",
    Denial.DRAFT_GONE: "That draft is already saved or cancelled, or is someone else's, or is older than your "
    "last five. Send it again if you need it.",
    Denial.PREP_TOO_LARGE: "That would take this party's prep past 24 MB. Make room with `/prep remove`.",
    Denial.OVER_QUOTA: "That would take this server past the {names} that I store for it, so nothing was saved. Play "
    "goes on. To make room, `/gm export` a party that is finished and then `/gm delete` it, or ask my host for more.",
    Denial.EXPORT_TOO_LARGE: "Even without its log, this party is too large for a file on this server. Remove "
    "some prep and try again.",
    Denial.UPLOAD_LOST: "I could not fetch that file from Discord. Attach it again.",
    Denial.SERVERS_ONLY: "Orienteer works in a server's channels only.",
    Denial.TOO_FAST: "That is too many commands at once, so this one did nothing. Try again in a few seconds.",
    Denial.STOPPING: "I am restarting, so that did nothing. Try again in a moment.",
    Denial.CUT_SHORT: "I am restarting, so I had to stop that. Your game is as it was. Try again in a moment.",
    Denial.JOB_TOO_LARGE: "That needs more time or memory than one job may have, so I stopped it. Nothing changed.",
}

_LONGEST_FACT = 120  # A whole name, even of emoji.
_GM_CAN = "If they are away, a GM can act for them, and after a day `/party status` lets anyone take over."
_NO_GM_CAN = "If they are away, `/party status` lets you take over."

NOT_SAVED = "I cannot reach my database just now, so that did nothing. Try again shortly; if it lasts, tell my host."
NO_ROOM = "The disk where I work on files is full, so that did nothing. Your game is safe. Tell my host."
IN_DOUBT = "My database failed while saving, so I cannot tell whether that happened. `/party status` will show."
REPEATED = "That has already been done. `/party status` shows where things stand."
IMPORT_GONE = "That import was cancelled, or a newer one took its place. Use `/gm import` again."
BAD_OPTIONS = "I could not read that command's options. Reload Discord, and type it again."


def apology(reference: str) -> str:
    return f"Sorry, something went wrong on my side, and nothing was changed. Reference for my log: `{reference}`."


def explain(refusal: Refusal) -> str:
    facts = {
        name: _names(value) if isinstance(value, tuple) else _shown(value) for name, value in refusal.facts.items()
    }
    if refusal.what:
        facts["what"] = SUBJECTS[refusal.what]
    if facts.get("map") == "":
        facts["map"] = "Your memory"
    if facts.get("leader") == "":
        facts["leader"] = "Someone"
    if_away = _GM_CAN if refusal.facts.get("gm") else _NO_GM_CAN
    return RULES[refusal.why].format(hint=_hint(refusal), if_away=if_away, **facts).strip()


def explain_denial(denied: Denied) -> str:
    return BOT[denied.denial].format(names=listed(denied.names, 5))


def _names(names: tuple[str, ...]) -> str:
    return listed(sorted(names, key=counting_order), 12)


def _shown(fact: str | int) -> str:
    return f"{fact:,}" if isinstance(fact, int) else escaped(shortened(" ".join(fact.split()), _LONGEST_FACT))


def _hint(refusal: Refusal) -> str:
    candidates = refusal.facts.get("candidates")
    if (
        refusal.why not in {Why.UNKNOWN, Why.NOT_ON_MAP, Why.UNKNOWN_GOAL, Why.UNKNOWN_PLACE}
        or not candidates
        or not isinstance(candidates, tuple)
    ):
        return ""
    return suggestion(str(refusal.facts["typed"]), candidates)


def suggestion(typed: str, candidates: tuple[str, ...]) -> str:
    if not candidates:
        return ""
    close = process.extractOne(typed[:200], candidates, scorer=fuzz.WRatio, processor=fold, score_cutoff=65)
    return f"Did you mean {bold(close[0])}?" if close else f"Choose from {_names(candidates)}."
