"""What the fake remembers: interactions, messages and requests."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from tests import cards

EPHEMERAL, LOADING, CARD = 64, 128, 1 << 15
PATIENCE = 300  # Seconds. It only ends a test that hangs, so it is far more than the busiest machine needs.
BOT_USER = {"id": "900", "username": "orienteer", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = BOT_USER["id"]
VIEW, SEND, ATTACH, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 15, 1 << 38
INVITED = VIEW | SEND | ATTACH | SEND_IN_THREADS
TEXT, PUBLIC_THREAD, PRIVATE_THREAD, FORUM, MEDIA = 0, 11, 12, 15, 16

_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_serial) % (1 << 22)


async def until(condition, seconds=PATIENCE):
    """Poll until `condition()` is true, and return its value."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return value


@dataclass
class Request:
    """`kind` is the name of its handler in `Rest`, and `status` is None until it has been answered."""

    kind: str
    body: dict
    files: dict[str, bytes]
    status: int | None = None


@dataclass
class Channel:
    """The bot is denied the permissions in `denied`, and is never in a private thread."""

    id: int
    guild: int
    kind: int = TEXT
    parent: "Channel | None" = None
    denied: int = 0
    has_bot: bool = True  # Whether its server has the bot as a member.

    @property
    def app_permissions(self):
        """They say nothing of being in the server, or in a private thread."""
        return INVITED & ~(self.parent or self).denied

    @property
    def is_visible(self):
        return self.has_bot and self.kind != PRIVATE_THREAD and bool(self.app_permissions & VIEW)

    def takes(self, files):
        needed = (SEND_IN_THREADS if self.parent else SEND) | (ATTACH if files else 0)
        return self.is_visible and self.app_permissions & needed == needed and self.kind not in {FORUM, MEDIA}

    def payload(self):
        common = {"id": str(self.id), "guild_id": str(self.guild), "type": self.kind, "name": "table"}
        if self.parent is None:
            overwrite = {"id": APPLICATION, "type": 1, "allow": "0", "deny": str(self.denied)}
            return {**common, "position": 0, "permission_overwrites": [overwrite]}
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
        counts = {"message_count": 0, "member_count": 1}
        return {**common, **counts, "parent_id": str(self.parent.id), "owner_id": "1", "thread_metadata": metadata}


@dataclass(eq=False)
class Message:
    channel: int
    public: bool
    thinking: bool = False
    deleted: bool = False
    plain: str = ""
    is_card: bool = False
    components: list = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    notified: list[int] = field(default_factory=list)  # Only a new message notifies, never an edit.
    id: int = field(default_factory=snowflake)

    @property
    def controls(self):
        return cards.controls_in(self.components)

    @property
    def content(self):
        return cards.words(self.components) if self.is_card else self.plain

    def control(self, which):
        """The first whose label starts with `which`, or whose id contains it; else None."""
        for control in self.controls:
            if control.get("label", control.get("placeholder", "")).startswith(which) or which in control["custom_id"]:
                return control
        return None

    def update(self, body, files):
        self.thinking = False
        self.plain = body.get("content", self.plain) or ""
        self.is_card |= bool(body.get("flags", 0) & CARD)
        self.components = body.get("components", self.components) or []
        self.files = files if "attachments" in body else self.files
        if self.is_card:
            shown = (item for each in cards.walk(self.components) for item in each.get("items", ()))
            assert {item["media"]["url"].removeprefix("attachment://") for item in shown} <= self.files.keys()
            assert not self.plain
        return self

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "type": 0,
            "author": BOT_USER,
            "content": self.plain,
            "components": self.components,
            "flags": (0 if self.public else EPHEMERAL) | (LOADING if self.thinking else 0) | (CARD * self.is_card),
        }


class Interaction:
    """Made by a `Person`. Nothing happens until it is sent, and it can be sent again."""

    def __init__(self, gateway, payload, source=None):
        self._gateway, self.payload, self.source = gateway, payload, source
        self.requests: list[Request] = []  # Every one that used its token, refused or not.
        self.messages: list[Message] = []  # The reply, follow-ups and a card that it went on, as they are now.
        self.original: Message | None = None
        self.notice: Message | None = None  # Where a tap is shown `progress`. A command has it in its placeholder.
        self.progress: list[str] = []
        self.response: dict | None = None  # The callback that was accepted. Its `data` holds a text box or suggestions.
        self.sent_at = self.acknowledged_at = None  # By `time.perf_counter`.
        self.acknowledged, self.answered = asyncio.Event(), asyncio.Event()  # A deferral is not an answer.

    async def send(self, to=None):
        """`to` is a `BotProcess`. By default it is the last to connect for the server's shard."""
        self.sent_at = self.sent_at or time.perf_counter()
        session = self._gateway.session(int(self.payload["guild_id"]), to and to.name)
        await session.dispatch("INTERACTION_CREATE", self.payload)
        return self

    async def ask(self, to=None, seconds=PATIENCE):
        """Send, and wait for the first answer. Use `until` for whatever should follow it."""
        await self.send(to)
        async with asyncio.timeout(seconds):
            await self.answered.wait()
        return self

    @property
    def public(self):
        return "\n".join(m.content for m in self.messages if m.public and not m.deleted)

    @property
    def private(self):
        return "\n".join(m.content for m in self.messages if not m.public and not m.deleted)
