from collections import Counter
from dataclasses import replace

import pytest

from rules.basics.cards import DECK, JOKER, Suit
from rules.basics.refusal import Why
from rules.dungeon.site import placing
from rules.events.public import Consulted, ReachTravelled, WatchEnded, WatchOpened
from rules.events.secret import EncounterRolled
from rules.gm import prep, refereeing
from rules.play import roster
from rules.play.resting import rest
from rules.reach.reaches import draw, select
from rules.reach.watches import consult, end_watch
from rules.state.hex_key import KeyEntry
from rules.state.tables import Row, Table
from rules.state.watch import Deck, Pool
from tests.dice import Loaded, card
from tests.rules.games import ANN, BOB, GM, fresh, only, party, refused, rolling, save_table, stacked


def walked(names, game=None, **settings):
    """One-card hands, played in order."""
    game, rng = game or party(10, **settings), stacked(names)
    for _ in names.split():
        game = draw(fresh(game), ANN, rng, certain=True)
    return game


def test_the_deck():
    assert Counter(DECK) == Counter([JOKER, *(card(f"{value}{suit}") for value in range(2, 9) for suit in "♥♣♠♦")])


@pytest.mark.parametrize(("intelligence", "size"), [(3, 1), (10, 1), (13, 2), (18, 4)])
def test_the_hand_is_one_plus_the_modifier_and_never_empty(intelligence, size):
    assert len(draw(party(intelligence), ANN, stacked("Joker")).party.watch.hand) == size


@pytest.mark.parametrize(("name", "met"), [("3♥", []), ("3♣", []), ("3♠", ["threat"]), ("3♦", ["discovery"])])
def test_a_lone_card_is_played_at_once_for_its_hours_and_suit(name, met):
    game = walked(name)
    assert (game.party.clock, game.party.watch.miles) == (360 + 180, 9)
    assert [event.table for event in game.noted] == met


def test_the_joker_is_any_card_from_two_to_eight():
    game = draw(party(), ANN, stacked("Joker 4♥"))
    played = select(game, ANN, Loaded(), card("6♦"), joker=True)
    assert (played.party.watch.spent, played.party.watch.source.selected) == (6, (JOKER,))
    for wrong, joker in ((card("1♦"), True), (card("9♦"), True), (card("6♦"), False), (JOKER, False)):
        with refused(Why.NOT_IN_HAND):
            select(game, ANN, Loaded(), wrong, joker=joker)


def test_a_short_deck_takes_back_only_the_discards():
    deck = Deck.shuffled(Loaded()).deal(20, Loaded())
    kept = deck.hand[0]
    deck = deck.select(kept).deal(29, Loaded())
    assert Counter(deck.hand) == Counter(DECK) - Counter([kept])


def test_a_dealt_hand_cannot_be_escaped_by_a_player():
    game = fresh(draw(party(), ANN, Loaded()))
    assert draw(game, ANN, Loaded(9)) == draw(game, BOB, Loaded(9), modifier=5) == game
    for escape in (
        lambda: end_watch(game, ANN),
        lambda: rest(game, ANN, Loaded()),
        lambda: roster.remove(game, ANN, "Mira"),
    ):
        with refused(Why.HAND_DEALT):
            escape()
    with refused(Why.HAND_DEALT):
        consult(game, ANN, Loaded(), "Mira")


def test_only_a_gm_swaps_the_orienteer_and_the_hand_and_its_size_stay():
    game = draw(roster.add(party(), BOB, "Odo", intelligence=18), ANN, stacked("2♥ 3♥"))
    with refused(Why.GM_SWAPS_ORIENTEER):
        draw(game, BOB, Loaded(), "Odo")
    swapped = draw(game, GM, Loaded(), "Odo")
    assert swapped.party.watch.hand == game.party.watch.hand
    assert len(draw(select(swapped, BOB, Loaded(), card("2♥")), BOB, Loaded()).party.watch.hand) == 2


def test_ending_early_spends_the_watch_but_being_placed_does_not():
    game = walked("3♥")
    assert end_watch(game, ANN).party.clock == 360 + 480
    assert rest(game, ANN, Loaded(), 1).party.clock == 360 + 480 + 60
    with refused(Why.NOT_YOURS):
        rest(game, BOB, Loaded())
    placed = placing.place(game, None, None).party
    assert (placed.clock, placed.watch, placed.watches_since_rest) == (360 + 180, None, 0)


def test_over_eight_is_lost_with_its_hours_and_encounter_but_no_progress():
    game = walked("5♥ 6♠")
    assert (game.party.lost, game.party.watch, game.party.clock) == (True, None, 360 + 11 * 60)
    assert (only(game.told, ReachTravelled).miles, only(game.told, WatchEnded).miles) == (0, 15)
    assert only(game.noted, EncounterRolled).table == "threat"
    assert walked("2♥", game).party.lost
    assert not walked("8♥", game).party.lost
    assert not placing.place(game, None, None).party.lost


def test_exactly_eight_ends_the_watch_and_seven_asks_first():
    assert only(walked("5♥ 3♥").told, WatchEnded).how == "full"
    with refused(Why.CERTAINLY_LOST):
        draw(walked("7♥"), ANN, Loaded())


def test_exhaustion_follows_con_with_one_safe_watch_and_resets_after_eight_hours():
    game = roster.add(party(10), BOB, "Odo", constitution=16)
    risks = []
    for _ in range(3):
        game = walked("8♥", game)
        risks.append(only(game.told, WatchOpened).at_risk)
    assert risks == [(), ("Mira",), ("Mira", "Odo")]
    assert rest(game, ANN, Loaded(), 7).party.at_risk() == ("Mira", "Odo")
    assert rest(game, ANN, Loaded(), 8).party.at_risk() == ()


@pytest.mark.parametrize(("system", "d20", "size"), [("bx", 6, 4), ("bx", 7, 1), ("5e", 14, 5), ("5e", 13, 1)])
def test_advice_adds_positive_modifiers_or_forfeits_her_own(system, d20, size):
    game = roster.add(roster.add(party(system=system), BOB, "Odo", intelligence=16), BOB, "Ug", intelligence=3)
    game = consult(game, ANN, rolling(d20), "odo and ug")
    assert game.party.watch.hand_size == size
    with refused(Why.ADVICE_COMES_FIRST):
        consult(game, ANN, Loaded(), "Odo")


def test_a_typed_save_is_the_gms_and_is_shown_as_typed():
    game = roster.add(party(), BOB, "Odo", intelligence=16)
    with refused(Why.GM_SETS_THAT):
        consult(game, ANN, Loaded(), "Odo", typed_save="pass")
    with refused(Why.OWN_ADVISER):
        consult(game, ANN, Loaded(), "Mira", "Mira")
    for caller in (GM, replace(ANN, party_has_gm=False)):
        event = only(consult(game, caller, Loaded(), "Odo", typed_save="pass").told, Consulted)
        assert (event.d20, event.passed) == (None, True)


@pytest.mark.parametrize(
    ("settings", "minutes", "miles", "hexes"),
    [
        ({"speed": 2.5}, 180, 7.5, 0),
        ({"progress": "hexes"}, 180, 0, 1),
        ({"scale": "urban"}, 45, 0, 0),
        ({"scale": "underground", "progress": "hexes"}, 45, 0, 0),
    ],
)
def test_progress_and_scale(settings, minutes, miles, hexes):
    game = walked("3♥", **settings)
    reach = only(game.told, ReachTravelled)
    assert (game.party.clock - 360, reach.miles, reach.hexes) == (minutes, miles, hexes)


@pytest.mark.parametrize("change", [{"scale": "urban"}, {"randomiser": "d8"}])
def test_scale_and_randomiser_wait_for_the_end_of_the_watch(change):
    game = walked("3♥")
    with refused(Why.BETWEEN_WATCHES):
        refereeing.configure(game, GM, Loaded(), replace(game.party.settings, **change))


def test_the_dice_pool_keeps_out_only_the_selected_die():
    pool = Pool().deal(11, Loaded())
    assert Counter(die.effect for die in pool.hand) == {"threat": 2, "discovery": 2, "quiet": 4}
    assert all(1 <= die.value <= 8 for die in pool.hand)
    pool = pool.select(next(die for die in pool.hand if die.suit == Suit.SPADES)).deal(11, Loaded())
    assert Counter(die.effect for die in pool.hand) == {"threat": 1, "discovery": 2, "quiet": 4}


@pytest.fixture
def keyed():
    key = [KeyEntry("0101", "well"), KeyEntry("0102", "tower"), KeyEntry("0102", "cellar"), KeyEntry("0104", "ford")]
    key.append(KeyEntry("0103", "jungle", terrain_only=True))
    game = save_table(prep.save_key(party(10), key), "discovery", None, Table("d1", (Row(1, 1, "a cairn"),)))
    return prep.set_hex_route(game, "0101 0102 0103 0104 0105 0106")


@pytest.mark.parametrize(
    ("cards", "found"),
    [("2♦", "well"), ("2♥ 3♦", "tower"), ("3♦ 2♦", "tower"), ("4♥ 2♦", "a cairn"), ("4♥ 4♦", "ford")],
)
def test_a_discovery_is_the_first_unfound_entry_in_the_reachs_hexes(keyed, cards, found):
    assert only(walked(cards, keyed).noted, EncounterRolled).text == found


def test_an_entry_is_found_once_even_if_the_key_is_saved_again(keyed):
    game = placing.place(walked("2♦", keyed), None, None)
    game = prep.set_hex_route(prep.save_key(game, keyed.key()), "0101")
    assert only(walked("2♦", game).noted, EncounterRolled).text == "a cairn"


def test_getting_lost_suspends_the_route(keyed):
    game = walked("2♥ 8♦", keyed)
    assert game.party.hex_route.suspended
    assert only(walked("3♦", game).noted, EncounterRolled).text == "a cairn"
