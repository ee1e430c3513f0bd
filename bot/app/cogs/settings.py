"""The options of `/gm settings`, made from the settings' own declarations."""

import inspect
from collections.abc import Callable
from typing import Any, cast, get_type_hints

from discord import app_commands

from bot.ui.gm.settings import option_description
from rules.basics.settings import DECLARED, Settings

Command = Callable[..., Any]


def with_every_setting(command: Command) -> Command:
    """Replace the command's `**options` with one optional parameter for each setting."""
    *parameters, _ = inspect.signature(command).parameters.values()
    for name, kind in get_type_hints(Settings).items():
        within = DECLARED[name].within
        option = cast(Any, app_commands.Range)[kind, *within] if within else kind
        parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option))
    cast(Any, command).__signature__ = inspect.Signature(parameters)
    return app_commands.describe(**{name: option_description(name) for name in DECLARED})(command)
