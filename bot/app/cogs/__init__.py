"""One thin cog for each command group. Names and options are promised: add, but never rename or remove."""

from bot.app.cogs.gm import GmCog
from bot.app.cogs.help import HelpCog
from bot.app.cogs.maps import MapCog
from bot.app.cogs.party import PartyCog
from bot.app.cogs.pc import PcCog
from bot.app.cogs.prep import PrepCog
from bot.app.cogs.reach import ReachCog

COGS = (HelpCog, PartyCog, PcCog, ReachCog, MapCog, GmCog, PrepCog)
