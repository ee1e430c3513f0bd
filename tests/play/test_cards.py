"""The table's card and the GM's screen. Every test's `Person` also checks that no update loses a line of story."""

import io
import re
from itertools import pairwise

import pytest
from PIL import Image

from tests import cards
from tests.play.country import reach, set_off
from tests.play.test_exploring import enter
from tests.table import components, controls, text_of

CORRIDOR = "\n".join(
    f"{a} - {b} (way: north door / south door)\n{b}: (aloud) {'Dust lies thick here. ' * 12}"
    for a, b in pairwise(["!porch", *(f"room {number}" for number in range(1, 11))])
)


def channel(table):
    return [text_of(each) for each in table.channel.history(viewer=table.bob.actor)]


def live(table, person=None):
    """The messages that offer anything."""
    return [each for each in table.channel.history(viewer=(person or table.bob).actor) if controls(each)]


def picture(table):
    """Of the one card that is open: what it says that it shows, and its bytes."""
    (card,) = (each for each in live(table) if not each.flags.ephemeral)
    (item,) = (item for part in cards.walk(components(card)) for item in part.get("items", ()))
    (file,) = table.env.backend.messages[table.channel.id][card.id].attachments
    return item["description"], table.env.backend.cdn.get(file["url"])


def colour(said):
    return said.card.components[0]["accent_color"]


async def test_a_watch_of_quiet_reaches_is_one_message_with_the_whole_story_and_the_state_once(table):
    table.rng.stack("2♥ 8♠ 3♣ 8♦ 2♣ 7♠")
    said = await table.ann.taps(await table.ann("reach draw", modifier=1), "2♥", "Draw again", "3♣", "Draw again", "2♣")
    await table.ann.tap(said, "End watch")
    (text,) = channel(table)
    assert re.findall(r"\*\*(\d.)\*\*", text) == ["2♥", "3♣", "2♣"]
    assert len(re.findall(r"\d\d:\d\d", text)) == 1


async def test_a_walk_through_ten_rooms_is_at_most_three_messages(table):
    said = await enter(table, CORRIDOR, pictures=False)
    before = len(channel(table)) - 1
    await table.ann.taps(said, *["north door"] * 10)
    told = channel(table)[before:]
    assert 1 < len(told) <= 3
    assert re.findall(r"you enter \*\*room (\d+)", "".join(told)) == [str(number) for number in range(1, 11)]
    assert "".join(told).count("Dust lies") == 120
    assert len(live(table)) == 1


@pytest.mark.parametrize("why", ["talk", "ten minutes", "a command", "an encounter", "nothing", "a restart"])
async def test_when_a_new_card_starts(table, why):
    table.rng.stack(f"2{'♠' if why == 'an encounter' else '♥'} 3♥")
    said = await table.ann("reach draw")
    match why:
        case "talk":
            await table.bob.actor.send(table.channel, "Go on!")
        case "ten minutes":
            await table.env.advance_time(601)
        case "a restart":
            await table.restart()
    later = await (table.ann("reach draw") if why == "a command" else table.ann.tap(said, "Draw again"))
    assert (later.card.id == said.card.id) == (why in {"nothing", "a restart"})
    assert [each.id for each in live(table)] == [later.card.id]
    assert re.findall(r"\*\*(\d)[♥♠]\*\*", "".join(channel(table))) == ["2", "3"]


async def test_a_private_message_starts_no_new_card(table):
    await table.gm("party start")
    table.rng.stack("2♥ 3♥")
    said = await table.ann("reach draw")
    await table.gm("gm roll", dice="d6")
    assert (await table.ann.tap(said, "Draw again")).card.id == said.card.id


async def test_a_card_left_behind_by_a_restart_shows_the_present_and_is_closed(table):
    table.rng.stack("2♥ 3♥")
    old = await table.ann("reach draw")
    await table.restart()
    await table.ann("reach draw")
    assert len(live(table)) == 2
    assert "5 of 8 h" in (await table.ann.tap(old, "Draw again")).refusal
    assert len(live(table)) == 1
    assert "**2♥**" in channel(table)[0]


async def test_colour_and_words_both_tell_quiet_threat_discovery_and_lost(table):
    colours = set()
    for stack, words in {"2♥": "all quiet", "2♠": "a threat", "2♦": "a discovery", "5♥ 6♥": "is lost"}.items():
        ann = table.ann.at(table.guild.create_text_channel("each"))
        table.rng.stack(stack)
        for _ in stack.split():
            said = await ann("reach draw")
        assert words in said.public
        colours.add(colour(said))
    assert len(colours) == 4


async def test_suits_are_sent_as_text(table):
    table.rng.stack("2♠ 3♣")
    hand = await table.ann("reach draw", modifier=1)
    sent = repr(hand.card.components) + repr((await table.ann.tap(hand, "2♠")).card.components)
    assert len(re.findall(f"[♠♣]{cards.AS_TEXT}", sent)) == len(re.findall("[♠♣]", sent)) >= 5


async def test_the_map_of_a_site_is_right_after_each_step_an_undo_and_a_restart(table):
    said = await enter(table, "!porch - hall - shrine - crypt")
    seen = [picture(table)]
    for way in ("way 1", "way 2"):
        said = await table.ann.tap(said, way)
        seen.append(picture(table))
    assert [re.search(r"Last known area: (\w+)", alt)[1] for alt, _ in seen] == ["porch", "hall", "shrine"]
    assert len({png for _, png in seen}) == 3
    said = await table.gm("gm undo")
    assert picture(table) == seen[1]
    await table.restart()
    await table.ann.tap(said, "way 2")
    assert picture(table) == seen[2]
    assert {Image.open(io.BytesIO(png)).size for _, png in seen} == {(900, 600)}


async def test_the_map_of_the_country_follows_the_party_and_stays_through_a_draw(table):
    said = await set_off(table)
    before = picture(table)
    table.rng.stack("4♥ 2♠")
    hand = await table.ann.tap(said, "Draw")
    assert picture(table) == before
    await table.ann.tap(hand, "4♥")
    assert picture(table)[1] != before[1]
    await table.gm("gm undo")
    assert picture(table) == before


async def test_pictures_can_be_turned_off_and_the_words_stay_the_same(table):
    await enter(table)
    pictured = await table.ann("party status")
    await table.gm("gm settings", pictures=False)
    plain = await table.ann("party status")
    assert (len(pictured.card.files), plain.card.files, plain.public) == (1, [], pictured.public)
    assert (await table.ann("map show")).attachments


async def test_two_taps_at_once_leave_the_later_state_showing(table):
    said = await enter(table)
    (_, search), (_, door) = said.control("Search"), said.control("bronze")
    await table.together(table.ann.press(said.card, door), table.bob.press(said.card, search))
    showing = picture(table), cards.words(components(live(table)[0]), cards.STATE)
    status = await table.ann("party status")
    assert showing == (picture(table), cards.words(status.card.components, cards.STATE))


async def test_a_gm_runs_a_delve_from_one_screen(table):
    screen = await table.gm.tap(await enter(table, explore="gm", wander_chance=1, wander_minutes=30), "GM notes")
    said = await table.gm.taps(screen, "hall", "shrine")
    assert said.screen.id == screen.screen.id
    assert said.private.index("third saint") < said.private.index("**06:20**")
    table.rng.roll(6, 5)
    said = await table.gm.tap(said, "Search")
    assert said.screen.components[0]["components"][-1]["content"] == "-# Wandering: 5."

    mark = table.gm.mark()
    await table.ann.tap(await table.ann("party status"), "hall: iron door")
    *_, followed = table.gm.heard_since(mark)
    assert (followed.id, "Waiting for you" in followed.content) == (screen.screen.id, True)
    assert [each.id for each in live(table, table.gm) if each.flags.components_v2 and each.flags.ephemeral] == [
        screen.screen.id
    ]


async def test_a_screen_stops_following_whoever_is_no_longer_a_gm(table):
    said = await enter(table)
    screen = await table.gm.tap(said, "GM notes")
    await table.gm("gm seat", user=table.bob)
    await table.bob("gm seat", user=table.gm, remove=True)
    await table.ann.taps(said, "bronze", "north arch")
    assert "third saint" not in text_of(screen.screen.live)


async def test_notes_on_a_card_that_has_closed_are_a_tap_back(table):
    said = await table.ann.taps(await enter(table), "bronze", "north arch", "Back")
    now = await table.gm.tap(said, "GM notes")
    earlier = await table.gm.tap(now, "Earlier notes")
    assert ("third saint" in now.private, "third saint" in earlier.private) == (False, True)
    assert (await table.gm.tap(earlier, "Now")).private == now.private


async def test_someone_just_wanted_is_pinged_again_only_if_they_do_not_answer(table):
    asked = await table.ann.tap(await enter(table, explore="gm"), "bronze")
    assert asked.pinged == [table.gm.id]
    asked = await table.gm.tap(asked, "Allow")
    for answered, pings in ((True, 1), (False, 2)):
        asked = await table.ann.tap(asked, "Search")
        assert asked.pinged == []
        if answered:
            asked = await table.gm.tap(asked, "Not that way")
        await table.env.advance_time(70)
        assert "".join(channel(table)).count(f"<@{table.gm.id}>") == pings


async def test_the_longest_names_and_25_ways_fit_on_the_card_and_the_screen(table):
    def name(kind, number=0):
        return f"{kind}{number:02}".ljust(60, "*")

    lines = [f'"{name("hub")}" - "{name("r", n)}" (way: "{name("w", n)[:40]}")' for n in range(25)]
    lines += [f'"{name("hub")}": (aloud) {"🐉_" * 450}', f'"{name("hub")}": {"🐉*" * 900}']
    for number in range(20):
        await table.ann("pc add", name=name("p", number), int=10)
    await table.gm("gm settings", wander_chance=0, explore="gm")
    preview = await table.gm("prep site", name=name("s"), file=("site.txt", "\n".join(lines).encode()))
    room = await table.gm.tap(preview, "Save and enter")
    await table.ann("party light", kind="torch")
    assert len(room.control("Unexplored")[1]["options"]) == 25
    asked = await table.ann.choose(await table.ann("party status"), "Unexplored", "w24")
    assert "you enter **r24" in (await table.gm.taps(asked, "GM notes", "Allow")).public


async def test_a_story_too_long_for_any_card_keeps_its_file_when_the_card_goes_on(table):
    names = [f"{number:02}" + "*" * 58 for number in range(60)]
    await table.gm("gm settings", wander_chance=0, pictures=False)
    await table.ann("pc add", name="Mira", int=18)
    site = "\n".join(f'"{a}" - "{b}"' for a, b in pairwise(names)).encode()
    await table.gm.tap(await table.gm("prep site", name="Long", file=("site.txt", site)), "Save")
    await table.gm("gm map give", name="Chart", to="Mira", maker="Mira")
    await table.gm.tap(await table.gm("map travel", route="59"), "Press on")
    files = [await file.read() for each in table.channel.history() for file in each.attachments]
    assert len(set(re.findall(r"You reach \*\*(\d+)", b"".join(files).decode() + "".join(channel(table))))) == 59


async def test_no_heading_mention_or_link_can_be_made_inside_a_card(table):
    await table.ann("pc add", name="Mira", int=16)
    await table.gm("gm settings", wander_chance=0)
    await table.gm.type(await table.gm("prep key"), '0101: (known) "# [x](http://a.b)"\n0404: (known) "-# <@1> @here".')
    said = await table.ann.choose(await table.gm("gm place", hex="0101"), "Head for", "@here")
    table.rng.stack("2♥ 3♥")
    said = await reach(table.ann, said, "2♥")
    assert "making for" in said.public
    assert not re.search(r"(?<!\\)(\[x\]\(|<@1>|@here)", "".join(channel(table)))


async def test_undoing_a_share_does_not_say_it_again(table):
    box = await table.gm.taps(await enter(table), "GM notes", "Read it out")
    assert "OOPS" in (await table.gm.type(box, "OOPS")).public
    assert "OOPS" not in (await table.gm("gm undo")).public


async def test_a_screen_has_the_true_room_after_a_secret_placing_and_a_gm_has_one_live_screen(table):
    screen = await table.gm.tap(await table.ann.tap(await enter(table), "bronze"), "GM notes")
    await table.gm("gm place", area="nest", announce=False)
    assert "They are in **nest**" in text_of(screen.screen.live)
    for _ in range(2):
        assert "They are in **hall**" not in (await table.gm("gm status")).private
    assert len([each for each in live(table, table.gm) if each.flags.components_v2 and each.flags.ephemeral]) == 1


async def test_a_gm_who_is_left_with_a_waiting_step_is_pinged(table):
    await table.ann.tap(await enter(table, explore="gm"), "bronze")
    assert (await table.gm("gm seat", user=table.bob)).pinged == []
    assert (await table.gm("gm seat", user=table.gm, remove=True)).pinged == [table.bob.id]


@pytest.mark.parametrize(("command", "pings"), [("party status", 1), ("gm status", 2)])
async def test_only_what_a_gm_does_in_public_stops_their_ping(table, command, pings):
    asked = await table.ann.tap(await enter(table, explore="gm"), "bronze")
    notes = await table.gm.tap(await table.ann.tap(await table.gm.tap(asked, "Allow"), "north arch"), "GM notes")
    assert "Read it out" not in notes.labels
    await table.gm(command)
    await table.env.advance_time(70)
    assert "".join(channel(table)).count(f"<@{table.gm.id}>") == pings


async def test_an_old_card_is_closed_by_an_answer_to_the_question_that_it_raised_in_private(table):
    table.rng.stack("7♥")
    said = await table.ann("reach draw")
    await table.env.advance_time(3600)
    ended = await table.ann.taps(said, "Draw again", "End watch")
    assert [each.id for each in live(table)] == [ended.card.id]


async def test_notes_are_not_taken_from_a_gm_who_is_reading_them(table):
    await table.gm.type(await table.gm("prep table", kind="threat"), "1-6 goblins")
    table.rng.stack("2♠ 8♠ 3♥ 8♦ 2♥ 7♦")
    said = await table.ann.tap(await table.ann("reach draw", modifier=1), "2♠")
    screen = await table.gm.tap(said, "GM notes")
    said = await table.ann.tap(said, "Draw again")
    assert "goblins" in text_of(screen.screen.live)
    said = await table.ann.tap(said, "3♥")
    earlier = await table.gm.taps(said, "GM notes", "Earlier notes")
    await table.ann.tap(said, "Draw again")
    assert "goblins" in text_of(earlier.screen.live)
