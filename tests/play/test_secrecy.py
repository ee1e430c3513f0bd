"""Two parties that differ only in secrets, with dice that give the same public outcomes, look the same."""

import re
from dataclasses import replace
from random import Random

import pytest

from rules.showing import party as view
from tests import cards
from tests.dice import Loaded
from tests.table import Person, open_table

PUBLIC_LINES = ["exit - gates - crypts - vaults", "gates - prison - caves - crypts"]
MAPPED = ["exit", "gates", "crypts", "vaults", "prison", "caves"]
HIDDEN = ["ossuary", "lair", "chapel"]


class Twin(Loaded):
    """Shuffles as its twin does, but for the bottom of the deck, which is never dealt."""

    secrets = None

    def shuffle(self, pile):
        super().shuffle(pile)
        pile[12:] = self.secrets.sample(pile[12:], len(pile) - 12)


class Witness(Person):
    """A player who keeps every state of every message, and what the channel does not: text boxes and suggestions."""

    def __init__(self, person):
        super().__init__(person.table, person.actor, person.channel)
        self.shown, self._showing = [], {}
        self.table.env.backend.subscribers.insert(0, lambda event, _: event == "INTERACTION_CREATE" and self._look())

    def _look(self):
        """Each message that is new or has changed, by its place in the channel."""
        backend = self.table.env.backend
        visible = (each for each in backend.messages.get(self.channel.id, {}).values() if each.visible_to(self.id))
        for place, message in enumerate(visible):
            files = [(f["filename"], f.get("description"), backend.cdn.get(f["url"])) for f in message.attachments]
            parts = [{**each, "components": None, "items": None} for each in cards.walk(message.components)]
            if self._showing.get(place) != (state := (place, message.content, parts, files)):
                self._showing[place] = state
                self.shown.append(state)

    async def _hear(self, action):
        said = await super()._hear(action)
        self.shown.append(said.result.modal)
        return said

    async def suggestions(self, *arguments, **filled):
        self.shown.append(await super().suggestions(*arguments, **filled))

    async def received(self):
        """With the party's nonce masked."""
        self._look()
        return [re.sub(r"o1:\w+:", "o1::", repr(each)) for each in self.shown]


class World:
    """`script` makes every public choice and is the same for both twins; `secrets` is not."""

    def __init__(self, table, script_seed, secret_seed):
        self.table, self.script, self.secrets = table, Random(script_seed), Random(secret_seed)
        self.channel = table.guild.create_text_channel("table")
        self.gm, self.ann = table.gm.at(self.channel), Witness(table.ann.at(self.channel))
        self.narrated = self.script.random() < 0.5
        table.rng.secrets = self.secrets

    async def prepare(self):
        gm, secrets = self.gm, self.secrets
        await gm("party start")
        await self.ann("pc add", name="Brann", int=13, wis=14)
        pace = {"pace": "narrated", "wander_chance": 0} if self.narrated else {"wander_minutes": 15}
        await gm("gm settings", **pace)
        for number in range(secrets.randrange(3)):
            await gm.type(await gm("prep site", name=f"Decoy {number}"), "lair - chapel")
        self.site = f"Site {secrets.random()}"
        await self.save_site()
        await self.ann("map draw")
        await gm("gm place", site=self.site, area="vaults")
        await gm("gm map give", name="Chart", to="Brann", seller=secrets.choice(["chaotic", "lawful"]))
        await self.set_score()
        await self.ann("map draw", name="Own")

    async def save_site(self):
        secrets = self.secrets
        lines = [f"{secrets.choice(MAPPED)} ? {area}\n{area}: {secrets.random()}" for area in HIDDEN]
        lines += [*PUBLIC_LINES, f"crypts: {secrets.random()}", *["vaults ? prison"] * secrets.randrange(2)]
        text = "\n".join(
            [*MAPPED, *secrets.sample(lines, len(lines))]
        )  # Ways with no label are numbered in this order.
        await self.gm.type(await self.gm("prep site", name=self.site), text)

    async def set_score(self):
        self.score, flag = self.secrets.randint(6, 7), self.secrets.choice(["lie", "incomplete", None])
        flags = {"lie": flag == "lie", "incomplete": flag == "incomplete"}
        await self.gm("gm map set", map="Chart", maker_int=self.score * (2 if flag else 1), **flags)

    async def meddle(self):
        gm, secrets = self.gm, self.secrets
        match secrets.randrange(9):
            case 0:
                await gm("gm roll", dice="3d6")
            case 1:
                await gm("gm place", site=self.site, area=secrets.choice(MAPPED + HIDDEN), announce=False)
            case 2:
                await self.set_score()
            case 3:
                kind = secrets.choice(["threat", "discovery", "wandering"])
                await gm.type(await gm("prep table", kind=kind), f"ghoul {secrets.random()}\n2d6 rats")
            case 4:
                await gm.type(await gm("prep key"), f"0101 tower {secrets.random()}")
                await gm("prep route", hexes="0101 0102")
            case 5:
                await gm("gm map set", map="Chart", maker_int=1)
                await gm("gm undo")
            case 6:
                await self.save_site()

    async def load_dice(self):
        """Some stages arrive, then one does not or meets something. Lost or stuck is the twin's own affair."""
        script, secrets, rng = self.script, self.secrets, self.table.rng
        arrivals = 0 if self.narrated else script.randrange(3)
        if arrivals:  # Arriving shows where they were, so for that the twins must agree.
            await self.gm("gm place", site=self.site, area=script.choice(MAPPED), announce=False)
        for _ in range(arrivals):
            rng.roll(1, 2, *(secrets.randint(2, 6) for _ in range(3)))
        total = secrets.randint(self.score + 1, 11)
        rng.roll(total // 2, total - total // 2)
        if not self.narrated:
            rng.roll(*secrets.sample([1 if script.random() < 0.3 else secrets.randint(2, 6), 6], 2))

    async def step(self):
        script, ann = self.script, self.ann
        for _ in range(self.secrets.randrange(3)):
            await self.meddle()
        self.table.rng.dice.clear()
        move = script.choice(["travel", "travel", "tap", "tap", "tap", "draw", "light", "undo", "settle", "place"])
        if move in {"travel", "tap"}:
            await self.load_dice()
        self.table.rng.seed(script.random())
        if move == "travel":
            await ann("map travel", route=script.choice(MAPPED + HIDDEN[:1]), map="Chart")
        elif move == "draw":
            if "Give up the journey" in (said := await ann("reach draw")).labels:
                await ann.tap(said, "Give up")
        elif move == "light":
            await ann("party light", kind="torch")
        elif move == "place":  # Not the prison, since placing them beyond a secret door is how a GM shows it.
            await self.gm("gm place", site=self.site, area=script.choice(["exit", "gates", "crypts", "caves"]))
        elif move == "undo":
            await self.gm("gm time", add="2h")
            await self.gm("gm undo")
        elif (status := await ann("party status")).labels == ["GM notes"]:
            await ann.tap(status, "GM notes")
            note = await self.gm.tap(status, "GM notes")
            await self.gm.tap(note, "Announce" if "Announce" in note.labels else "Mark resolved")
        elif "Allow" in status.labels:  # Where the cards lead is compared in `test_cards_in_sites.py`.
            await self.gm.tap(status, "Not that way")
        elif move == "tap":
            labels = [label for label in status.labels if label not in {"Look about", "Go to"}]
            label = script.choice(labels[:1] * 2 + labels)
            await (ann.choose(status, label, "by cards") if label == "Head for" else ann.tap(status, label))

    async def probe(self, *, picture):
        ann = self.ann
        for command, options in (
            ("party log", {}),
            ("party log", {"file": True}),
            ("reach odds", {}),
            ("gm status", {}),
        ):
            await ann(command, **options)
        await ann("map draw", name="Notes")
        await ann("reach odds", orienteer="Brann")
        await ann("party rest")
        await ann("map travel", route="lair")
        for name in ("Chart", "Own") if picture else ("Site",):
            await ann("map show", map=name)
        await self.gm("gm place")
        await ann.type(await ann("map draw", name="Typed"), "exit - lair - chapel")
        for command, option in (("map travel", "route"), ("map show", "map"), ("gm place", "area")):
            await ann.suggestions(command, option)


async def twins(seed, steps=14):
    seen = []
    async with open_table(Twin()) as table:
        for secret_seed in (f"a{seed}", f"b{seed}"):
            world = World(table, seed, secret_seed)
            await world.prepare()
            for _ in range(steps):
                await world.step()
            await world.probe(picture=seed < 2)
            game = await table.game(world.channel)
            seen.append(([*await world.ann.received(), game.graph(2)], game))  # Her own map, drawn or not.
    (first, first_game), (second, second_game) = seen
    assert first_game != second_game
    return first, second


@pytest.mark.parametrize("seed", range(12))
async def test_players_receive_the_same_bytes_whatever_the_secrets(seed):
    first, second = await twins(seed)
    assert first == second


@pytest.mark.parametrize(
    ("name", "leak"),
    [
        ("_label", lambda label, party, held_map: replace(label, damaged=held_map.maker_intelligence > 7)),
        ("_prompt", lambda prompt, party: prompt if party.position.true == party.position.known else None),
    ],
)
async def test_the_comparison_catches_a_planted_leak(monkeypatch, name, leak):
    honest = getattr(view, name)
    monkeypatch.setattr(view, name, lambda *arguments: leak(honest(*arguments), *arguments))
    for seed in range(2, 8):
        first, second = await twins(seed)
        if first != second:
            return
    pytest.fail("the leak went unnoticed")
