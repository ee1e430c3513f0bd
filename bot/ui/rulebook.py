"""The rules in our own words, for `/help` and the manual. What the authors wrote stays apart from our rulings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    name: str
    authors: str = ""
    ours: str = ""


@dataclass(frozen=True)
class Chapter:
    title: str
    source: str
    rules: tuple[Rule, ...]


ORIENTEERING = "[Abstract Orienteering](<https://archaism.wordpress.com/tag/playing-cards/>), from the blog archaism"
MAP_ROLLS = (
    "[No Mapping, Just Map Rolls](<https://9and30kingdoms.blogspot.com/2025/09/no-mapping-just-map-rolls.html>), "
    "by Talysman (CC BY-NC-SA 4.0)"
)

_CHARACTERS = (
    Rule(
        "Characters",
        ours="A character has Int, Wis, Con and Cha from 1 to 30; all but Int default to 10. Anyone may act for one "
        "with no player. Edits are announced. Where there is a GM, only a GM runs a guide, sets the player or clears "
        "*impaired*.",
    ),
    Rule(
        "Modifiers",
        ours="In `bx`, 3 gives -3, 4-5 gives -2, 6-8 gives -1, 9-12 nothing, 13-15 +1, 16-17 +2 and 18 +3. In `5e` it "
        "is half of (score - 10), rounded down. A typed Int or Con modifier, -5 to +10, overrides either.",
    ),
    Rule(
        "The clock",
        "Three eight-hour watches make a day.",
        "Both procedures share one clock, in whole minutes rounded up. It starts on day 1 at 06:00, with the morning "
        "watch; the evening one begins at 14:00, and the night one at 22:00.",
    ),
    Rule(
        "Lights",
        ours="A torch burns for 60 minutes and a lantern for 240, unless you type a time. A new one replaces the "
        "last of its kind. The reply that passes a light's end says so. "
        "One that is put out keeps the time that it had left, and setting the clock back gives a light its time back.",
    ),
)

_REACHES = (
    Rule("The deck", "29 cards: 2 to 8 of every suit, plus a joker."),
    Rule(
        "A reach",
        "The orienteer takes a hand of 1 + Int modifier cards and keeps one. Its number is the hours travelled. A "
        "spade brings a threat, a diamond a discovery (above all the hex's keyed place), other suits nothing.",
        "A hand has at least one card, and a lone card that is not the joker is played at once. Cards are public; "
        "a GM keeps what is met secret.",
    ),
    Rule("The joker", "It stands for whatever number and suit she likes.", "The number is from 2 to 8."),
    Rule(
        "Shuffling",
        "Played cards are set aside from the discards. The deck is made whole when the watch ends.",
        "If the deck runs short, only the discards are shuffled into it, and she draws what there is.",
    ),
    Rule(
        "Ending a watch",
        "She can call a halt after any reach.",
        "Not with a hand dealt: drawing again shows the same hand. Hand size is fixed for the watch, and only a GM "
        "swaps the orienteer. Ending early or resting is her choice, and uses up the watch's time, except at a "
        "shelter in the country. Being placed by the GM does not.",
    ),
    Rule(
        "Getting lost",
        "Going past eight hours leaves the party lost when that reach ends, and the watch is over.",
        "That reach's hours and encounter happen, but it makes no progress. Exactly eight ends the watch safely. "
        "When no card can fit, I ask before dealing. Lost lasts until a watch ends without it, or the GM places the "
        "party.",
    ),
)

_WATCHES = (
    Rule(
        "Exhaustion",
        "A party can take another watch straight away. Each PC has as many in a row as their Con modifier before "
        "exhaustion threatens.",
        "One is always safe. I name who is at risk, and the GM rules on the effect. Eight hours' rest resets it.",
    ),
    Rule(
        "Advice",
        "Taking advice calls for a Charisma save, a step harder per adviser. On a pass, their Int modifiers join hers "
        "all watch; on a failure, she loses her own.",
        "It comes once, before the first draw. `bx`: d20 at or under Cha, less 2 per adviser. `5e`: d20 + Cha modifier "
        "against 10, plus 2 per adviser. A GM may type the result. Advisers' penalties are left out.",
    ),
    Rule(
        "Distance",
        "Overland travel is 3 miles an hour, and a hex is 6 miles.",
        "`speed` changes the miles. With `progress` set to `hexes`, every reach crosses one hex.",
    ),
    Rule(
        "Town and underground",
        "There a watch is eight turns of 15 minutes.",
        "A card's number counts turns, and there are no miles. That holds in any site, and elsewhere by `scale`. "
        "Scale and randomiser change only between watches.",
    ),
    Rule(
        "Dice for cards",
        "Eight or more d8 in three colours can replace the deck.",
        "Two threat dice, two discovery dice and four quiet ones, drawn blind and then rolled. The one played stays "
        "out for the watch.",
    ),
    Rule(
        "Keyed hexes",
        ours="For a party with no hex, the GM may list the hexes ahead. A discovery is the first entry not yet found "
        "in the hexes of that reach, else a roll on the discovery table. Getting lost suspends the route.",
    ),
    Rule("Odds", ours="They are exact, and use only the cards that everyone has seen."),
)

_COUNTRY = (
    Rule(
        "Having a hex",
        ours="This chapter applies at overland scale, once the GM has placed the party in a hex, or it has left a "
        "site at a known place. It sees the terrain of each hex that it knowingly enters, and of the six around.",
    ),
    Rule(
        "Heading",
        ours="I plan the quickest path by what the party has seen, taking the rest as full speed. In a watch the "
        "orienteer sets it, but not with a hand dealt. With none, a reach stays in its hex. Paths and "
        "the lost keep to the GM's map, unless the goal is off it.",
    ),
    Rule(
        "Terrain",
        ours="A hex is entered after 6 miles at its own terrain's speed, and spare miles carry over. Impassable "
        "ground is gone round once it is seen; with no way round, the reach stops, and the clock.",
    ),
    Rule(
        "Arriving",
        ours="The last goal stops the reach, and the clock. The card still counts in full towards eight hours, and "
        "its encounter happens.",
    ),
    Rule(
        "Discoveries",
        ours="I take the first unfound entry of the hex where the reach ends, then of the hexes that it entered, "
        "latest first, and then roll on the table. A place known from the start is never one.",
    ),
    Rule(
        "Drifting",
        ours="Getting lost moves the party in secret to a passable hex beside it, never a goal. From there it walks "
        "the directions that it had planned, told only hours and terrain. One that the GM moved unawares learns on "
        "its next reach that it is lost.",
    ),
    Rule(
        "Bearings",
        ours="They come back with a keyed discovery on a later reach, on walking into a goal, or when a watch that "
        "has played a card ends safely.",
    ),
    Rule(
        "Shelter",
        ours="Once a card has been played, ending the watch at a safe place or by entering a site takes no time.",
    ),
)

_CAMP = (
    Rule(
        "Camp",
        ours="It lasts until the next 06:00. A camp or a rest first ends an open watch, and only eight unbroken "
        "hours clear the risk of exhaustion.",
    ),
    Rule(
        "Disturbed rest",
        ours="For each eight hours or part of them, a secret d6 at or under `wander_chance` (1) brings a wandering "
        "monster, and ends the rest at a random minute of those hours. Every camp rolls; a plain rest does in or "
        "beside a site, or with a hex.",
    ),
    Rule(
        "Safe places", ours="Nothing is rolled at a known place marked safe, while the party believes that it is there."
    ),
)

_TABLES = (
    Rule(
        "Which table",
        ours="Of those that fit where the party really is, I prefer one for its area, then for its site, then for "
        "the terrain, then for the time of day. Day is from 06:00 until 18:00. With none, **Roll it** rolls mine.",
    ),
    Rule(
        "Terrain tables",
        ours="A terrain's name is matched whole, so `Cliffs/Hills` is neither `cliffs` nor `hills`. Inside a site, "
        "such a table counts only if it is that site's.",
    ),
    Rule(
        "Tables in tables",
        ours="`{name}` in a result is replaced by a roll on the table of that name, up to 3 deep and 20 rolls in "
        "all. Beyond that, or with no such table, it stays as written.",
    ),
    Rule("Sharing", ours="Weather apart, a GM's result is secret until shared, once, in the GM's own words."),
)

_POST = (
    Rule(
        "What waits",
        ours="With `pace: encounters`, the game stops for the GM at a threat, a discovery, a wandering monster, "
        "reaching the last goal of a heading, and a room that a player's move enters for the "
        "first time. A move stops once, however many of these it meets. With no GM, nothing stops.",
    ),
    Rule(
        "Onlookers",
        ours="At that pace, only someone who may act for one of the party's characters can begin a watch, set a "
        "heading, rest, camp, or tend its lights or supplies.",
    ),
    Rule(
        "Taking over",
        ours="When a watch or a journey has waited 24 hours for its player, `/party status` lets anyone make that "
        "one choice, with the same character and hand. With no GM there is no delay. What waits for a GM cannot be "
        "taken over.",
    ),
    Rule(
        "Several parties",
        ours="Each has its own clock, finds and copy of the prep. A map copied from another party keeps its flaws, "
        "and is read as another's map.",
    ),
)

_SITES = (
    Rule(
        "Where",
        "The cards serve for towns, and for abstract movement underground.",
        "In a site they cross its areas, with no map or wandering rolls. A watch that begins at a way out leaves for "
        "the open, unless the party has a heading inside or `scale` is not overland.",
    ),
    Rule(
        "Heading",
        ours="It is a known area, `exit` or `onward`, and moving by other means drops it. I plan the quickest path by "
        "all of the party's maps and its memory. With none, it goes onward, by open links, to the nearest area that it "
        "has not been in.",
    ),
    Rule(
        "Crossing",
        ours="A line takes its own time or `stage_minutes`, and spare turns carry over. The goal, a lock or a false "
        "line stops the reach, and the clock. Arriving at a way out ends the watch with no time lost.",
    ),
    Rule(
        "Encounters",
        "A spade is a threat, and a diamond a discovery.",
        "A threat is rolled where the reach ends. A diamond takes an unexplored way of that area into a new room, but "
        "not one longer than the card, nor away from a goal just reached. "
        "With none, I roll on the table, and the GM may grant a secret way instead.",
    ),
    Rule(
        "Straying",
        "Past eight turns, the party is lost.",
        "It strays in secret to a neighbouring area: never the goal, nor by a lock or a secret link. From there it "
        "follows its maps unawares, if it has a goal. "
        "Its bearings come back with a later diamond, at its goal, or when a watch that has "
        "played a card ends safely.",
    ),
    Rule("Who draws", ours="With `explore: gm`, a player's draw in a site waits to be allowed, like any other step."),
)

_MAPS = (
    Rule(
        "Maps and sites",
        "A map is a box for each area, with a line wherever two connect. Players can make their own.",
        "The site is the GM's truth; a map is a copy that a character holds. Where no GM has saved the site, players "
        "type their map, and go on doing so if a GM later saves over it. On a GM's own site a player's map starts "
        "blank and grows. From the open, a player enters a GM's site by a way out that the map shows.",
    ),
    Rule(
        "Mapping",
        ours="With no map, a party explores or the GM places it. Each area that the party knowingly comes to, and "
        "the link that it believes it walked, goes on every map held by its own maker. A secret link so walked is "
        "secret no more.",
    ),
    Rule(
        "The score",
        "Your own map is read with Int. Another's is read with the better of Int and Wis, but never above its maker's "
        "Int, which the GM picks or rolls.",
        "A random maker's Int is 3d6, rolled once in secret.",
    ),
    Rule(
        "Halving",
        "Damage, gaps in the map, an impaired reader or a lie halves the score.",
        "It is halved once however many apply, rounding down. The GM says when a map is incomplete. "
        "A party that has used a light and has none is impaired, except at urban scale or in a safe place's site.",
    ),
    Rule(
        "Lies",
        "A purchased map lies when a reaction roll comes up odd and below a threshold.",
        "It is rolled once, in secret. Following the author's post “Liars” (2014), an upstanding seller lies on 3, a "
        "lawful one on 3 or 5, a neutral one on 3, 5 or 7, and a chaotic one on any odd roll.",
    ),
    Rule(
        "False lines",
        ours="On a roll that would arrive along a line that the site lacks, the party finds no such way, stays, and "
        "strikes the line out. A goal that the map then has no route to is left out.",
    ),
)

_JOURNEYS = (
    Rule(
        "Stages",
        "Every line crossed takes one roll.",
        "The route has the fewest stages, ties going alphabetically. A journey stops at its goal, an encounter, or a "
        "stage that does not arrive.",
    ),
    Rule(
        "The roll",
        "2d6 succeeds if it does not beat the score. Success arrives: in x3 time on 2, x1.5 on 3-5, x1 on 6-8, x0.5 on "
        "9-11, and x0.5 with no wandering rolls on 12. Failure is lost in a new area on 2, a random one on 3-5 or the "
        "previous one on 6-8, stuck on 9-11, and arrives in x5 time on 12.",
        "One roll picks both row and column, as in the author's “Skill Reactions” posts (2015), so nobody gets lost "
        "with a score of 8 or more. With `map_check` set to `d20`, a separate d20 picks the column.",
    ),
    Rule(
        "Time",
        ours="A stage takes `stage_minutes` (30), or its line's own time if the party knows where it is. Out of a "
        "numbered room in no area it takes a turn. One that does not arrive takes normal time.",
    ),
    Rule(
        "Where the lost go",
        ours="*Previous*: the area they last walked from, if any. *Random*: a mapped area that they could really "
        "walk to, but not the next or a goal. *New*: the nearest real area off this map; I add one if need be. Never "
        "a way out or an area that they are making for. With nowhere to stray to, they are stuck.",
    ),
    Rule(
        "Being unsure",
        ours="Lost and stuck read alike. Pressing on rolls from where they really are, and an arrival tells them the "
        "place. If the map has no route from there, it counts as incomplete, and an arrival brings them back to the "
        "last known area. No roll arrives while they are really in another site.",
    ),
    Rule(
        "Wandering monsters",
        "The table assumes that the GM rolls for them.",
        "1 in 6 for every 20 minutes of map travel or exploring, by default. A hit stops the journey after that stage.",
    ),
    Rule(
        "One at a time",
        ours="There is no map travel during a watch, and a draw abandons a journey. I ask first if the party is unsure "
        "where it is.",
    ),
)

_EXPLORING = (
    Rule(
        "Rooms and areas",
        "An area is one box on the map, however many rooms it has.",
        "A party explores by room, and maps and travels by area. A room in no area is an area of its own.",
    ),
    Rule(
        "Ways",
        ours="A way is unexplored until it is knowingly walked, in either direction. The party may take any from a "
        "visited room of its area. A room's read-aloud text is posted the first time that the party knows it is there.",
    ),
    Rule(
        "Time",
        ours="A link takes its own time, else `turn_minutes` (10), or `stage_minutes` in a site of named rooms "
        "with no areas. There is no map roll for an unexplored way, for going straight back, or within an area. "
        "Any other line between areas is a stage, which ends in the room where it enters the area. "
        "A journey to a way out walks on to it.",
    ),
    Rule(
        "Searching",
        ours="It takes a turn, and finds each secret link of the room on `search_chance` (2) in 6, rolled in secret.",
    ),
    Rule(
        "Who moves the party",
        ours="With `explore: gm`, a GM opens a site, and a player's tap waits to be allowed. With `explore: players`, "
        "or no GM, any player's tap moves the party.",
    ),
    Rule(
        "Locks",
        ours="A locked way waits for the GM until it is first allowed, and a refusal costs a turn. A stage stops "
        "before it, after the time that it takes to walk there, and keeps its roll. The lost never stray past one. "
        "With no GM it opens, except in an adventure: there it takes its key, or a turn and 2 in 6 to force.",
    ),
    Rule(
        "Astray",
        ours="A party that is unsure where it is cannot explore, but can always press on or look about. "
        "That takes a stage's time and wandering rolls, ends any journey, and tells it its room but not how it came "
        "there. One that was moved "
        "unawares finds out when it takes a way.",
    ),
    Rule(
        "From memory",
        "Players may choose not to make a map.",
        "The lines that the party has walked serve as an incomplete map of the reader's own, at half Int, where no "
        "held map shows the route. With no character to lead, Int is 10. A typed map's lines count as walked.",
    ),
)

_SECRETS = (
    Rule(
        "What is secret",
        ours="Map dice, scores and odds; a maker's Int; lies and incompleteness; the true area and hex; whatever no "
        "held map shows and the party has not seen; true names; searches' dice; notes and tables; the hex key, but "
        "for terrain in sight and the names of known places; wandering rolls; the deck's order; "
        "`/gm roll`; and an adventure's seed.",
    ),
    Rule(
        "No tells",
        ours="What players receive depends only on what they know. A lying map reads like an honest one.",
    ),
    Rule(
        "On the record",
        ours="Every secret is stored, and `/gm log` marks whatever a GM set by hand or undid.",
    ),
)

CHAPTERS = {
    "characters": Chapter("Characters and time", ORIENTEERING, _CHARACTERS),
    "reaches": Chapter("Reaches", ORIENTEERING, _REACHES),
    "watches": Chapter("Watches, advice and distance", ORIENTEERING, _WATCHES),
    "country": Chapter("The country", "", _COUNTRY),
    "camp": Chapter("Camp and rest", "", _CAMP),
    "sites": Chapter("Cards in a site", ORIENTEERING, _SITES),
    "maps": Chapter("Maps", MAP_ROLLS, _MAPS),
    "journeys": Chapter("Journeys", MAP_ROLLS, _JOURNEYS),
    "exploring": Chapter("Exploring", MAP_ROLLS, _EXPLORING),
    "tables": Chapter("Tables", "", _TABLES),
    "play-by-post": Chapter("Play by post", "", _POST),
    "secrets": Chapter("Secrets", "", _SECRETS),
}
