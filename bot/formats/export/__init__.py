"""A whole party as a file: versioned JSON, with no seats, no channel and no undo data. Both ways run in the worker."""

from bot.formats.export.layout import UNPACKED_BYTES
from bot.formats.export.packing import pack
from bot.formats.export.unpacking import unpack

__all__ = ["UNPACKED_BYTES", "pack", "unpack"]
