"""A table of people playing the real bot through the simulated Discord."""

import logging
import os
import re
import shutil
import tempfile
import uuid
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord
from sqlalchemy import make_url, select

from bot.app.client import Orienteer
from bot.session.jobs import Jobs
from bot.storage import codec, parties, schema
from bot.storage.database import connect
from bot.storage.parts import StoredParts
from rules.game import Game
from tests import cards
from tests.dice import Loaded
from tests.workers import Borrower

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
RUNS_ON = re.compile(r"^>.*\n(?![>\n])|^- .*\n(?!- |  |\n)", re.MULTILINE)  # Markdown would join such lines.
# Syncing to memory takes no time. Docker gives it too little room.
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2**30 else None

_migrated = bytearray()


def components(message):
    return [row if isinstance(row, dict) else row.to_dict() for row in message.components]


def controls(message):
    return cards.controls_in(components(message))


def label_of(control):
    return (control.get("label") or control["placeholder"]).replace(cards.AS_TEXT, "")


def text_of(message):
    return message.content or cards.words(components(message))


class Card:
    """A card or a screen as it was when it was heard. Its `content` is what it has to tell, with the heading last."""

    def __init__(self, message, content):
        self.live, self.id, self.flags, self.content = message, message.id, message.flags, content
        self.components, self.files = message.components, list(message._message.attachments)
        self.attachments = []  # Its picture is among its `files`.


def require_within_limits(part):
    """Of a control or a text box, in UTF-16 units. The simulator counts code points."""
    limits = {"title": 45, "placeholder": 100, "label": 80 if part.get("type") == 2 else 100}
    if "max_length" in part:
        limits["value"] = part["max_length"]
    for name, limit in limits.items():
        assert len((part.get(name) or "").encode("utf-16-le")) <= 2 * limit, part
    for inner in filter(None, (*part.get("options", ()), *part.get("components", ()), part.get("component"))):
        require_within_limits(inner)


def require_a_card_within_limits(components):
    parts = list(cards.walk(components))
    assert len(parts) <= 40
    assert sum(len(each.get("content", "").encode("utf-16-le")) for each in parts) <= 2 * 4000


@dataclass
class Said:
    """Every message that one action led to."""

    messages: list
    result: simcord.InteractionResult

    def _text(self, private):
        return "\n".join(m.content for m in self.messages if m.flags.ephemeral == private)

    @property
    def public(self):
        return self._text(private=False)

    @property
    def private(self):
        return self._text(private=True)

    @property
    def refusal(self):
        assert self.private
        assert not self.public
        return self.private

    @property
    def labels(self):
        return [label_of(c) for m in self.messages for c in controls(m)]

    @property
    def card(self):
        return next(each for each in self.messages if isinstance(each, Card) and not each.flags.ephemeral)

    @property
    def when(self):
        time, day = re.search(r"\*\*(\d\d:\d\d)\*\*.*watch, (day \d+)", self.card.content, re.DOTALL).groups()
        return f"{day}, {time}"

    @property
    def pinged(self):
        return [user.id for each in self.messages if not isinstance(each, Card) for user in each.message.mentions]

    @property
    def screen(self):
        return next(each for each in self.messages if isinstance(each, Card) and each.flags.ephemeral)

    @property
    def attachments(self):
        return [file for message in self.messages for file in message.attachments]

    @property
    def typed(self):
        return "\n".join(row["component"].get("value") or "" for row in self.result.modal["components"])

    def control(self, label):
        for message in self.messages:
            for control in controls(message):
                if label_of(control).startswith(label):
                    return message, control
        raise AssertionError(f"no {label!r} in {self.labels}: {self.public}{self.private}")


class Person:
    def __init__(self, table, actor, channel=None):
        self.table, self.actor, self.channel = table, actor, channel or table.channel
        self.id = actor.id

    def at(self, channel):
        return Person(self.table, self.actor, channel)

    async def __call__(self, command, /, **options):
        options = {name.rstrip("_"): getattr(value, "actor", value) for name, value in options.items()}
        return await self._hear(self.actor.slash(self.channel, command, **options))

    async def tap(self, said, label):
        message, control = said.control(label)
        return await self._hear(self.press(message, control))

    async def taps(self, said, *labels):
        for label in labels:
            said = await self.tap(said, label)
        return said

    async def choose(self, said, placeholder, label):
        message, menu = said.control(placeholder)
        value = next(option["value"] for option in menu["options"] if label in option["label"])
        return await self._hear(self.press(message, menu, value))

    def press(self, message, control, *values):
        """A card that has changed since it was heard is tapped as it was, as by a lagging client."""
        message, custom_id = getattr(message, "live", message), control["custom_id"]
        if cards.is_card(message.components) and custom_id not in (each["custom_id"] for each in controls(message)):
            data = {"custom_id": custom_id, "component_type": control["type"], "values": list(values)}
            return simcord.actors._component_interaction(self.actor, message._message, data)
        if values:
            return self.actor.select(message, values, custom_id=custom_id)
        return self.actor.click(message, custom_id=custom_id)

    async def type(self, said, text):
        return await self._hear(self.actor.submit_modal(said.result, {"text": text}))

    async def share(self, note, text=None, **more):
        box = await self.tap(note, "Share")
        return await self._hear(self.actor.submit_modal(box.result, {"text": text or box.typed.strip(), **more}))

    async def send_id(self, custom_id, *, values=None, text=None):
        """Send an id with no regard for what is on screen, as a lagging or altered client could."""
        data, kind = {"custom_id": custom_id, "component_type": 2}, 3
        if values:
            data |= {"component_type": 3, "values": values}
        if text is not None:
            field = {"type": 4, "custom_id": "text", "value": text}
            data, kind = {"custom_id": custom_id, "components": [{"type": 18, "component": field}]}, 5
        return await self._hear(self.actor._dispatch_interaction(kind, self.channel, data))

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(0 < len(choice["name"].encode("utf-16-le")) <= 200 for choice in choices)
        return [choice["value"] for choice in choices]

    async def _hear(self, action):
        mark = self.mark()
        result = await action
        assert result.acknowledged
        said = Said(self.heard_since(mark), result)
        for message in said.messages:
            assert "```" in message.content or not RUNS_ON.search(message.content), message.content
            if isinstance(message, Card):
                require_a_card_within_limits(message.components)
        for part in (result.modal or {}, *(each for message in said.messages for each in controls(message))):
            require_within_limits(part)
        return said

    async def leave(self):
        said = await self("party forget-me")
        return await self.tap(said, "Forget me") if said.labels else said

    async def undo_import(self):
        return await self.tap(await self("gm undo"), "Undo the import")

    def mark(self):
        """Each message's components, which an edit replaces."""
        return {m.id: m.components for m in self.table.env.backend.messages.get(self.channel.id, {}).values()}

    def heard_since(self, mark, *, by_anyone=False):
        """New messages, and cards that were updated. Public ones come first."""
        env, heard = self.table.env, []
        for stored in env.backend.messages.get(self.channel.id, {}).values():
            if stored.components is mark.get(stored.id) or not (by_anyone or stored.visible_to(self.id)):
                continue
            message = simcord.ResponseMessage(env, stored)
            if cards.is_card(stored.components):
                shown_anew = stored.is_ephemeral and controls(message)
                before = () if shown_anew else mark.get(stored.id, ())
                if text := cards.news(before, stored.components):
                    heard.append(Card(message, text))
            elif stored.id not in mark:
                heard.append(message)
        return sorted(heard, key=lambda message: message.flags.ephemeral)


class Table:
    def __init__(self, env, url, rng, errors, new_bot):
        self.env, self.url, self.rng, self.errors, self.new_bot = env, url, rng, errors, new_bot
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.bob = map(self.person, ("gwen", "ann", "bob"))
        admins = self.guild.create_role("admins", permissions=discord.Permissions(administrator=True))
        self.admin = self.person("adam", roles=[admins])

    def person(self, name, **options):
        return Person(self, self.guild.add_member(self.env.create_user(name), **options))

    async def thread(self):
        made = await self.env.bot.get_channel(self.channel.id).create_thread(
            name="aside", type=discord.ChannelType.public_thread
        )
        await self.env.settle()
        return next(each for each in self.channel.threads if each.id == made.id)

    async def sample(self, **settings):
        await self.gm("party start", sample=True)
        await self.gm("gm settings", **{"wander_chance": 0, **settings})

    async def site(self, text, name="Keep"):
        return await self.gm.type(await self.gm("prep site", name=name), text)

    async def restart(self):
        await self.env.bot.release()
        await self.env.restart_bot(self.new_bot(self.url, rng=self.rng))

    async def together(self, *actions):
        """Deliver several interactions in the same instant, and return all that is said."""
        backend, held = self.env.backend, []
        listeners, mark = list(backend.subscribers), self.gm.mark()
        backend.subscribers[:] = [lambda *event: held.append(event)]
        for action in actions:
            await action
        backend.subscribers[:] = listeners
        for event in held:
            backend.emit(*event)
        await self.env.settle()
        return Said(self.gm.heard_since(mark, by_anyone=True), None)

    async def game(self, channel=None):
        def load(connection):
            row = parties.find(connection, (channel or self.channel).id, lock=False)
            return row and Game(codec.PARTY.load(row.state), dict(StoredParts(connection, row.id)))

        return await self.env.bot.database.read(load)

    async def change(self, channel, rule):
        """Its parts, behind the bot's back."""
        changed = rule(await self.game(channel)).changed

        def write(connection):
            parts = StoredParts(connection, parties.find(connection, channel.id, lock=False).id)
            parts.write({path: codec.for_part(path).dump(part) for path, part in changed.items()})

        await self.env.bot.database.write(write)

    async def party(self):
        return (await self.game()).party

    async def rows(self):
        def load(connection):
            tables = schema.metadata.sorted_tables
            return {t.name: connection.execute(select(t).order_by(*t.primary_key)).all() for t in tables}

        return await self.env.bot.database.read(load)

    async def require_sizes_in_step(self):
        rows = await self.rows()
        sizes = {party.id: 0 for party in rows["parties"]}
        for name, columns in (("parts", ["body"]), ("journal", ["told", "noted"]), ("undo_images", ["replaced"])):
            for row in rows[name]:
                sizes[row.party_id] += sum(len(getattr(row, column)) for column in columns)
        assert {party.id: party.size for party in rows["parties"]} == sizes


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


async def write_migrated(file):
    """The migrations run once in a process, and later files are copies."""
    if not _migrated:
        database = connect(f"sqlite:///{file}")
        await database.migrate()
        await database.close()
        _migrated.extend(file.read_bytes())
    file.write_bytes(_migrated)


@asynccontextmanager
async def fresh_database(*, migrated_if_sqlite=False):
    """A scratch SQLite database, or a new one on the PostgreSQL server that TEST_POSTGRES_URL names."""
    if not POSTGRES:
        with tempfile.TemporaryDirectory(dir=IN_MEMORY) as folder:
            if migrated_if_sqlite:
                await write_migrated(Path(folder, "test.db"))
            yield f"sqlite:///{folder}/test.db"
        return
    import asyncpg

    name, server = f"test_{uuid.uuid4().hex}", await asyncpg.connect(POSTGRES)
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()


class Env(simcord.Env):
    async def _settle_internal(self, *, idle=None, **options):
        """The simulator sees that a task has gone to sleep only when it next looks, by default after 50 ms."""
        await super()._settle_internal(idle=0.005, **options)


def warm_bot(url, *, rng):
    return Orienteer(url, rng=rng, jobs=Jobs(Borrower))


@asynccontextmanager
async def open_table(rng=None, url=None, new_bot=warm_bot):
    """Fails if the bot logs an error, since the simulator would let that pass."""
    rng, errors = rng or Loaded(), ErrorLog()
    logging.getLogger().addHandler(errors)
    try:
        async with fresh_database(migrated_if_sqlite=True) as fresh:
            env = Env(new_bot(url or fresh, rng=rng), settle_timeout=60)
            await env.start()
            try:
                yield Table(env, url or fresh, rng, errors.records, new_bot)
            finally:
                await env.bot.release()
                await env.shutdown()
            env.raise_errors()
    finally:
        logging.getLogger().removeHandler(errors)
    assert not errors.records, errors.records[0]
