"""The country as it is, for the GM."""

from dataclasses import replace

from bot.pictures.country_scene import CountryScene
from bot.pictures.gm_scene import GmCountryScene
from bot.ui.gm.loose_ends import unknown_hex
from bot.ui.players.country import alt_text
from bot.ui.reply import Message, Picture
from bot.ui.text import bold, commas, escaped, lines, listed, quote
from rules.basics import hex_grid
from rules.country.land import speed_in, true_terrain
from rules.game import Game
from rules.showing.country import within
from rules.state.hex_key import KeyEntry, Terrain, terrain_in

_RADIUS = 3
_OPENING = 80  # More of an entry than the picture has room for.


def position(game: Game) -> str:
    country = game.party.country
    if country is None:
        return ""
    if game.party.lost:
        return f"Lost, and really in hex {bold(country.true_hex)}. They last knew {country.hex}."
    if country.true_hex != country.hex:
        return f"Really in hex {bold(country.true_hex)}. They believe they are in {country.hex}."
    return f"The party is in hex {bold(country.hex)}, as they believe."


def show_hex(game: Game, hex_name: str) -> Message:
    entries = [line for entry in game.keyed(hex_name) if not entry.terrain_only for line in _entry(entry)]
    terrain_name = true_terrain(game, hex_name)
    notes = [entry.text for entry in game.keyed(hex_name) if entry.terrain_only and entry.text != terrain_name]
    text = lines(
        f"**Hex {escaped(hex_name)}**: {escaped(terrain_name) or 'no terrain'}.",
        *map(quote, notes),
        *(entries or [unknown_hex(game, hex_name) or "The key has no place here."]),
        *(f"- {escaped(note)}" for note in game.gm_notes(None).on(hex_name)),
        position(game),
    )
    if hex_grid.cell_of(hex_name) is None:
        return Message(text)
    near = map(hex_grid.name_of, within(game, hex_name, _RADIUS))
    return Message(text, picture=_picture(game, f"Around {hex_name}", sorted(near), hex_name))


def whole(game: Game) -> Picture:
    """Of a small map."""
    return _picture(game, "The whole country", sorted({entry.hex for entry in game.key()}), None)


def _picture(game: Game, title: str, near: list[str], asked: str | None) -> Picture:
    terrain = tuple((name, true_terrain(game, name)) for name in near)
    entries = [entry for name in near for entry in game.keyed(name) if not entry.terrain_only]
    places = tuple(dict.fromkeys((entry.hex, entry.name) for entry in entries if entry.name))
    scene = CountryScene(title, game.party.settings.hex_layout, terrain, places)
    if country := game.party.country:
        scene = replace(scene, trail=country.trail, heading=country.path, here=country.hex, unsure=game.party.lost)
    drawn = GmCountryScene(
        scene,
        country.true_hex if country else None,
        asked=asked,
        impassable=tuple(name for name, kind in terrain if kind and not speed_in(game, kind)),
        unnamed=tuple((entry.hex, entry.prose[:_OPENING]) for entry in entries if not entry.name),
    )
    return Picture(drawn, alt_text(title, asked or near[len(near) // 2], terrain))


def revealed(entry: KeyEntry | None) -> str:
    if entry is None:
        return "It is only a name on their map, and stands for no entry of your key."
    return lines("They have its name only. It stands for this entry, which is no longer a discovery:", *_entry(entry))


def _entry(entry: KeyEntry) -> tuple[str, str]:
    marks = commas(
        "known" if entry.known else "",
        "found" if entry.found else "",
        "safe" if entry.safe else "",
        f"site: {escaped(entry.site)}" if entry.site else "",
    )
    return f"{bold(entry.name or 'A place')} ({marks or 'not yet found'}):", quote(entry.prose)


def terrain_text(terrains: tuple[Terrain, ...]) -> str:
    def speed(terrain: Terrain) -> str:
        if not terrain.numerator:
            return "impassable"
        return f"{round(100 * terrain.numerator / terrain.denominator)}% speed"

    return f"{listed((f'{each.name} ({speed(each)})' for each in terrains), 15)}."


def for_players(game: Game) -> str:
    """After a key is saved."""
    key = game.key()
    known = [place.name for place in game.places("keyed")]
    terrains = dict.fromkeys(filter(None, (terrain_in(entry.text) for entry in key if entry.terrain_only)))
    missing = dict.fromkeys(entry.site for entry in key if entry.site and not game.atlas.site_called(entry.site))
    who = "The players" if game.party.country else "Once they have a hex (`/gm place hex:`), the players"
    return lines(
        f"{who} know of {listed(known, 10)}." if known else "",
        f"They will see terrain as {listed(terrains, 12)}." if terrains else "",
        f"**Warning:** there is no site called {listed(missing, 6)} yet, so it cannot be entered." if missing else "",
    )
