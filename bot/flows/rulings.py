"""The GM's own moves: the truth, secret rolls, settings, and setting things by hand."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from bot.flows.buttons import Lifetime, button
from bot.flows.moves import pending, rule_on
from bot.session.seats import Access, own_parties
from bot.session.session import reads, writes
from bot.session.visit import Visit
from bot.ui.gm import inbox as inbox_words
from bot.ui.gm import status as words
from bot.ui.gm.loose_ends import unknown_hex
from bot.ui.gm.settings import changes_text, settings_text
from bot.ui.gm.sites import ways_on
from bot.ui.players.report import present
from bot.ui.reply import Reply, private
from bot.ui.text import lines
from rules import refereeing, timekeeping
from rules.country.places import place_in_hex
from rules.events.secret import Entry
from rules.exploring.truth import true_room
from rules.hexes import parse_hex
from rules.maps import placing
from rules.maps.score import Score
from rules.refusal import Refusal, Why
from rules.view import Pace, Waiting

_PARTIES_IN_AN_INBOX = 25


@reads
def status(visit: Visit) -> Reply:
    board = visit.board
    text = words.beside_the_truth(board, visit.game, inbox_words.news(board, _since_my_last_move(visit)))
    return Reply((pending(visit, text) if isinstance(board.view.prompt, Waiting) else present(board, text),))


@reads
def inbox(visit: Visit) -> Reply:
    parties = own_parties(visit, _PARTIES_IN_AN_INBOX + 1)
    texts = [inbox_words.of_party(each.stored.channel, each.board, _since_my_last_move(each)) for each in parties]
    return private(inbox_words.inbox(texts[:_PARTIES_IN_AN_INBOX], left_out=len(texts) > _PARTIES_IN_AN_INBOX))


def _since_my_last_move(visit: Visit) -> list[Entry]:
    """Oldest first. A secret roll or a piece of prep is no move."""
    mine = visit.me.number
    since = takewhile(
        lambda entry: entry.told.member != mine or not entry.told.events, visit.latest_entries(public=False)
    )
    return [entry for entry in since if entry.told.member != mine][::-1]


@writes
def roll(visit: Visit, dice: str, reason: str) -> Reply:
    return rule_on(visit, refereeing.roll(visit.game, visit.rng, dice, " ".join(reason.split())))


@writes
def roll_map(visit: Visit, score: Score, total: int | None) -> Reply:
    wis_unused = score.maker_intelligence is None and score.wisdom != score.intelligence
    game = refereeing.roll_map_alone(visit.game, visit.rng, score, total)
    return rule_on(visit, game, words.WIS_UNUSED if wis_unused else "")


@writes
def place(visit: Visit, area: str | None, site: str | None, hex_name: str | None, *, announce: bool) -> Reply:
    if hex_name is not None:
        if area is not None or site is not None:
            raise Refusal(Why.PLACE_OR_HEX)
        game = place_in_hex(visit.game, hex_name, announce=announce)
        return rule_on(
            visit,
            game,
            lines(unknown_hex(game, parse_hex(hex_name)), "" if announce or game.party.lost else words.NOT_TOLD),
        )
    game = placing.place(visit.game, area, site, announce=announce)
    return rule_on(
        visit,
        game,
        lines(
            "" if announce and (room := true_room(game)) and room.ways else ways_on(game), words.out_of_their_site(game)
        ),
    )


@reads
def show_time(visit: Visit) -> Reply:
    return private(words.the_time(visit.game.party.clock))


@writes
def set_time(visit: Visit, add: str | None, to: str | None) -> Reply:
    return rule_on(visit, timekeeping.set_time(visit.game, to=to, add=add))


@writes
def configure(visit: Visit, changes: dict[str, Any]) -> Reply:
    return _configure(visit, changes) if changes else private(settings_text(visit.game.party.settings))


@button("pace", who=Access.GM, lasts=Lifetime.MESSAGE)
@writes
def choose_pace(visit: Visit, pace: Pace) -> Reply:
    return replace(_configure(visit, {"pace": pace}), source="spent")


def _configure(visit: Visit, changes: dict[str, Any]) -> Reply:
    old = visit.game.party.settings
    new = replace(old, **changes)
    return rule_on(
        visit, refereeing.configure(visit.game, visit.caller, visit.rng, new), changes_text(old, new, changes)
    )
