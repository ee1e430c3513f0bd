"""Autocomplete callbacks. Those for players draw only on the players' views."""

from collections.abc import Callable, Coroutine, Iterable
from typing import TYPE_CHECKING, Any, cast, get_args

from discord import Interaction
from discord.app_commands import Choice, Namespace

from bot.flows.suggestions import continuing, matching
from bot.session.service import Access
from bot.session.visit import Visit
from rules.maps.placing import choose_site
from rules.tables import TableKind
from rules.view import map_labels, map_view

if TYPE_CHECKING:
    from bot.app.client import Orienteer

_Names = Callable[[Visit, Namespace], Iterable[str]]
_Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _completer(access: Access, names: _Names, joiner: str = "") -> _Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        def offer(visit: Visit) -> list[str]:
            known = names(visit, interaction.namespace)
            return continuing(typed, known, joiner) if joiner else matching(typed, known)

        return await cast("Orienteer", interaction.client).desk.suggest(interaction, access, offer)

    return complete


def _characters(visit: Visit, _: Namespace) -> Iterable[str]:
    return (each.name for each in visit.board.view.characters)


def _playable(visit: Visit, _: Namespace) -> Iterable[str]:
    return (each.name for each in visit.board.view.characters if visit.caller.may_act_for(each))


def _maps(visit: Visit, _: Namespace) -> Iterable[str]:
    return (label.name for label in map_labels(visit.game))


def _mapped_areas(visit: Visit, given: Namespace) -> Iterable[str]:
    return map_view(visit.game, given.map or None, given.reader or None).sketch.names


def _sites(visit: Visit, _: Namespace) -> Iterable[str]:
    return (site.name for site in visit.game.atlas.sites)


def _areas(visit: Visit, given: Namespace) -> Iterable[str]:
    return visit.game.plan(choose_site(visit.game, given.site or None).id).sketch.names


character = _completer(Access.ANYONE, _characters)
characters = _completer(Access.ANYONE, _characters, ", ")
playable = _completer(Access.ANYONE, _playable)
held_map = _completer(Access.ANYONE, _maps)
route = _completer(Access.ANYONE, _mapped_areas, " > ")

gm_character = _completer(Access.GM, _characters)
gm_map = _completer(Access.GM, _maps)
gm_site = _completer(Access.GM, _sites)
gm_area = _completer(Access.GM, _areas)
gm_areas = _completer(Access.GM, _areas, ", ")
gm_table = _completer(Access.GM, lambda _visit, _given: get_args(TableKind))
