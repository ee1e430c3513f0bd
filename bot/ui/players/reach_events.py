"""What happens on a reach, in words."""

from typing import assert_never

from bot.ui.players import country, terms
from bot.ui.text import commas, counted, listed, sentences, span
from rules.basics.cards import DECK, POOL
from rules.basics.characters import Members
from rules.events import public as e


def describe(event: e.ReachEvent, members: Members) -> str:
    match event:
        case e.Consulted():
            return _consulted(event, members)
        case e.WatchOpened(orienteer, modifier, size, randomiser, earlier, at_risk):
            most = len(DECK if randomiser == "cards" else POOL)
            draws = counted(min(size, most), *terms.piece(randomiser))
            if size >= most:  # Each one played leaves one fewer.
                draws = f"up to {draws}"
            return sentences(
                f"{terms.who(members, orienteer)} leads a watch at {modifier:+}: {draws} a reach.",
                f"It is watch {earlier + 1} without rest." if earlier else "",
                f"**At risk of exhaustion:** {listed(at_risk)}." if at_risk else "",
            )
        case e.OrienteerSwapped(orienteer):
            return f"The GM hands the watch to {terms.who(members, orienteer)}."
        case e.Dealt(orienteer, hand):
            return f"{terms.who(members, orienteer)} draws {terms.hand_names(hand)}."
        case e.ReachTravelled():
            return _travelled(event)
        case e.WatchEnded():
            return _watch_ended(event)
        case e.EncounterResolved("threat" | "discovery" as encounter):
            return f"The {encounter} is resolved."
        case e.EncounterResolved():
            return "That is resolved, and the party may go on."
        case _:
            assert_never(event)


def _consulted(event: e.Consulted, members: Members) -> str:
    if event.d20 is None:
        how = "as typed, not rolled"
    elif event.save.under:
        how = f"d20 = {event.d20}, needing {event.save.target} or under"
    else:
        how = f"d20 = {event.d20}, needing {event.save.target} or over"
    opening = f"{terms.who(members, event.orienteer)} consults {listed(event.advisers)}."
    if event.passed:
        return f"{opening} The Charisma save ({how}) **passes**, and the advice counts."
    return f"{opening} The Charisma save ({how}) **fails**, and the Int modifier is forfeit."


def _travelled(event: e.ReachTravelled) -> str:
    card = event.card
    name = f"Joker as {terms.card_name(card)}" if event.joker else terms.card_name(card)
    time = counted(card.value, terms.unit(event.scale)) if event.minutes is None else span(event.minutes)
    covered = commas(time, terms.distance(event.miles, event.hexes))
    if event.through:
        covered = f"{time} through {country.through(event.through)}"
    if event.areas:
        covered = f"{time} through {listed(event.areas, 12)}"
    if card.effect == "quiet":
        return f"**{name}**: {covered}, and all quiet."
    return f"**{name}**: {covered}, and **a {card.effect}**."


def _watch_ended(event: e.WatchEnded) -> str:
    opening = {
        "full": "The watch is over.",
        "early": f"The watch ends early, and the rest of it ({span(event.idle_minutes)}) passes.",
        "lost": "**The party is lost.** That reach made no progress, and the watch is over.",
        "placed": "The GM ends the watch.",
        "sheltered": "The watch ends here, with no time lost.",
    }[event.how]
    distance = terms.distance(event.miles, event.hexes)
    covered = f"Its earlier reaches covered {distance}." if event.how == "lost" else f"It covered {distance}."
    return sentences(
        opening,
        covered if distance else "",
        "The party is no longer lost." if event.found_the_way else "",
        f"Pressing on without rest risks exhaustion for {listed(event.at_risk)}." if event.at_risk else "",
    )
