"""`/help`."""

from bot.ui.players import beginnings
from bot.ui.reply import Message
from bot.ui.rulebook import CHAPTERS, MAP_ROLLS, ORIENTEERING, Rule
from bot.ui.text import lines, sentences

_START = f"""**Orienteer** runs exploration for this channel's party.
- **Travel by cards, with no set-up:** `/reach draw`. Add `modifier: 2` for a choice of three.
- **Play the sample, as its GM:** `/party start sample: True`, then `/map travel crypts exit` or `/map explore`.
- **Run your own game:** `/party start`, then `/help topic: gm`.
- **Bring your character:** `/pc add name: Mira int: 13`.
- **Catch up:** `/party status`, `/party log` and `/map show`.

Each rule, marked as the author's or ours, is under `/help topic:` {", ".join(CHAPTERS)}.
The procedures are {ORIENTEERING}, and {MAP_ROLLS}."""

_GM = """**Running a game.** Every `/gm` and `/prep` reply is for your eyes only.
- **A dungeon:** `/prep site`, then tap **Enter** and explore by taps. `/gm map give` hands over a map.
- **Let the players move:** `/gm settings explore: players`. `/gm note` remembers a room for the next visit.
- **A hex map:** `/prep key`, then `/gm place hex:`, and I track the party. `/gm reveal` tells it of a place.
- **Secret rolls:** **GM notes** on the card opens your private screen. `/gm status` and `/gm log` show the truth.
- **A live table:** `/gm settings pace: narrated` holds each stage until you announce or change it.
- **Play by post:** `/gm settings pace: encounters` stops only where you are needed. `/gm inbox` lists what waits.
- **Several parties:** `/prep copy` and `/gm map copy` bring prep and maps from another that you run.
- **Overruling:** `/gm undo`, `/gm place`, `/gm time` and `/gm map set`.
- **No set-up:** `/gm roll` and `/gm maproll`.
- **Co-GMs:** `/gm seat`. **Keeping or moving the game:** `/gm export` and `/gm import`."""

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
`/gm place hex:` starts the party on that map. With lettered hexes, list those ahead with `/prep route` instead."""

_PRIVACY = """**What I store:** this channel's game and its log, and the Discord id and display name of whoever plays. \
I cannot read your messages.
- `/party forget-me` removes you from every party. Your characters stay, with no player.
- `/gm delete` removes a whole party. If its channel is gone, use `/gm delete party:` from another.
- A server's parties are deleted 30 days after it removes me."""

_GUIDES = {"start": _START, "gm": _GM, "prep": _PREP, "privacy": _PRIVACY}
TOPICS = (*_GUIDES, *CHAPTERS)


def help_page(topic: str) -> Message:
    return Message(help_text(topic), beginnings.ALL if topic == "start" else (), advises=True)


def help_text(topic: str) -> str:
    if topic in _GUIDES:
        return _GUIDES[topic]
    chapter = CHAPTERS[topic]
    source = f"The author's rules are from {chapter.source}." if chapter.source else ""
    return lines(f"## {chapter.title}", source, *map(_rule, chapter.rules))


def _rule(rule: Rule) -> str:
    authors = f"*Author:* {rule.authors}" if rule.authors else ""
    return sentences(f"- **{rule.name}.**", authors, f"*Ours:* {rule.ours}" if rule.ours else "")
