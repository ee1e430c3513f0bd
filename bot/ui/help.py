"""`/help`."""

from bot.ui.players import beginnings
from bot.ui.reply import Action, Menu, Message
from bot.ui.rulebook import CHAPTERS, MAP_ROLLS, ORIENTEERING, Rule
from bot.ui.text import lines, sentences

_START = f"""**Orienteer** runs exploration for this channel's party. Most of play is taps, so five commands will do:
- `/party adventure`: play now, with no GM and no prep.
- `/party start`: be the GM.
- `/reach draw`: just travel by cards, beside any game.
- `/pc add name: Mira int: 13`: bring your character.
- `/party status`: see where things stand, and get the buttons back.

The procedures are {ORIENTEERING}, and {MAP_ROLLS}."""

_TRAVEL = """**Travelling.**
- **Choose where to:** `/reach toward`. With no heading, the cards only spend the hours.
- **Draw:** `/reach draw`, and `/reach end` to stop early. With no character, `modifier: 2` gives a choice of three.
- **Better your chances:** `/reach odds` has them exactly, and `/reach consult` takes advice.
- **Stop for the night:** `/party camp` or `/party rest`."""

_EXPLORE = """**In a dungeon or a town.**
- **Room by room:** `/map explore`, and then tap.
- **Far, by a map:** `/map travel crypts exit`, with a secret roll for each line.
- **Keep a map:** `/map draw`, `/map show`, `/map note` and `/map give`.
- **Light:** `/party light kind: torch`.
- **Fights and saves:** `/roll`."""

_CAMPAIGN = """**From one evening to the next.**
- **What happened:** `/party recap` for last time, and `/party log` for all of it.
- **Food and torches:** `/party supplies`.
- **Places to remember:** `/map note`, in a site or in the open.
- **Characters:** `/pc add`, `/pc edit` and `/pc remove`."""

_GM = """**Running a game.** Every `/gm` and `/prep` reply is for your eyes only.
- **With no prep:** `/prep invent kind: region`, then **Save and enter**. Or `/party start sample: True`.
- **A dungeon:** `/prep site`, then tap **Enter**. `/gm note` remembers a room for the next visit.
- **A hex map:** `/prep key`, then `/gm place hex:`, and I track the party. `/gm reveal` tells it of a place.
- **Secrets:** **GM notes** on the card opens your private screen. `/gm status` and `/gm log` show the truth, and \
`/gm roll` and `/gm maproll` roll in private.
- **Pace:** `/gm settings` has `explore: players`, `pace: narrated` for a live table, and `pace: encounters` for play \
by post. `/gm inbox` lists what waits.
- **Maps to hand out:** `/gm map give`, `/gm map edit`, `/gm map set` and `/gm map remove`.
- **Overruling:** `/gm undo`, `/gm place` and `/gm time`.
- **Several parties:** `/prep copy` and `/gm map copy`. **Co-GMs:** `/gm seat`.
- **Keeping or moving the game:** `/gm export` and `/gm import`."""

_PREP = """**Prep.** Attach a room key to `/prep site`, tap **Ways**, and type its links: `!1-2-3, 2?4 (stairs)`. \
Sheets, Mermaid, Canvas, Watabou and donjon files work too, or type it all:
```
exit - outer gates - crypts
crypts - library (45m)    # a link's own time
crypts ? ossuary          # a secret link
crypts - !river mouth     # a way out
ossuary: skulls in rows   # a GM note
library = old archive     # a rename
crypts - tomb (way: iron door, locked)
Deep: (rooms) crypts, tomb
tomb: (called) dusty room
tomb: (aloud) Cold air meets you.
```
`/prep table` takes lines such as `1-2 2d4 goblins`, Markdown, CSV, xlsx or a Foundry table. Narrow it with `site`, \
`areas`, `terrain` or `when`. `{beasts}` in a result rolls `/prep table kind: other name: beasts`.
`/prep key` takes CSV, xlsx, Text Mapper or lines such as these:
```
0304 Ruined tower
0305: (terrain) forest
0701: (known) (safe) Highford. A walled town.
0303: Doors in a cliff. (site: Old Keep)
```
`/prep terrain` takes speeds, such as `forest: 2/3` and `sea: impassable`.
`/gm place hex:` starts the party on that map. With lettered hexes, list those ahead with `/prep route` instead.
`/prep show` lists it all, and `/prep remove` takes a piece away."""

_PRIVACY = """**What I store:** this channel's game and its log, and the Discord id and display name of whoever plays. \
I cannot read your messages.
- `/party forget-me` removes you from every party. Your characters stay, with no player.
- `/gm delete` removes a whole party. If its channel is gone, use `/gm delete party:` from another.
- A server's parties are deleted 30 days after it removes me."""

_GUIDES = {
    "start": ("Begin", _START),
    "travel": ("Travel by cards", _TRAVEL),
    "explore": ("Explore a dungeon or a town", _EXPLORE),
    "campaign": ("Keep track of a campaign", _CAMPAIGN),
    "gm": ("Run a game", _GM),
    "prep": ("Bring my own prep", _PREP),
    "privacy": ("Know what is stored, or remove it", _PRIVACY),
}
TOPICS = (*_GUIDES, *CHAPTERS)
_WISHES = Menu(
    "I want to…",
    Action("", 0, "help", ()),
    (
        *((wish, topic) for topic, (wish, _) in _GUIDES.items()),
        *((f"Read the rules: {chapter.title}", topic) for topic, chapter in CHAPTERS.items()),
    ),
)


def help_page(topic: str) -> Message:
    return Message(help_text(topic), (*beginnings.ALL * (topic == "start"), _WISHES), advises=True)


def help_text(topic: str) -> str:
    if topic in _GUIDES:
        return _GUIDES[topic][1]
    chapter = CHAPTERS[topic]
    source = f"The author's rules are from {chapter.source}." if chapter.source else ""
    return lines(f"## {chapter.title}", source, *map(_rule, chapter.rules))


def _rule(rule: Rule) -> str:
    authors = f"*Author:* {rule.authors}" if rule.authors else ""
    return sentences(f"- **{rule.name}.**", authors, f"*Ours:* {rule.ours}" if rule.ours else "")
