"""One thin cog for each command group. Names and options are promised: add, but never rename or remove."""

from bot.cogs.gm import GmCog
from bot.cogs.help import HelpCog
from bot.cogs.housekeeping import HousekeepingCog
from bot.cogs.maps import MapCog
from bot.cogs.party import PartyCog
from bot.cogs.pc import PcCog
from bot.cogs.prep import PrepCog
from bot.cogs.reach import ReachCog

COGS = (HelpCog, PartyCog, PcCog, ReachCog, MapCog, GmCog, PrepCog, HousekeepingCog)
