"""Every stated limit of the game."""

NAME_LENGTH = 60
CHARACTERS = 20
SITES = 50
MAPS = 50
AREAS = 200  # Rooms in a site, or boxes on a map.
LINKS = 600
TABLE_ROWS = 1_000
HEXES = 5_000
KEY_ENTRIES = 10_000
ROUTE_HEXES = 100
JOURNEY_STAGES = 400
TEXT_LENGTH = 4_000  # One note, table result or key entry.
WAY_LABEL = 40
MAP_NOTES = 100  # In a site.
MAP_NOTE_LENGTH = 200
GM_NOTES = 500  # In a site, or on the hexes.
GM_NOTE_LENGTH = 500
NOTES_RECALLED = 5  # The latest, on a visit.
DICE = 100
DIE_SIDES = 10_000
LINK_MINUTES = 7 * 24 * 60
CLOCK_DAYS = 1_000_000
SCORES = range(1, 31)
MODIFIERS = range(-5, 11)
