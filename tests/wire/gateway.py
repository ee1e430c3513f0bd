"""The gateway: a session for each shard of each process, which can be dropped and resumed."""

import json
import time
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.wire.records import APPLICATION, BOT_USER, INVITED, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_UNKNOWN_ERROR, _AUTHENTICATION_FAILED = 4000, 4004


class Session:
    def __init__(self, socket, process, shard):
        self.id, self.socket, self.process = str(snowflake()), socket, process
        self.shard, self.shard_count = shard
        self.resumes, self._sequence, self._recent = 0, 0, deque(maxlen=2000)

    def serves(self, guild):
        return (guild >> 22) % self.shard_count == self.shard

    async def dispatch(self, event, data):
        """While the socket is down, the event waits for a resume."""
        self._sequence += 1
        text = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, text))
        with suppress(ConnectionError):
            await self.socket.send_str(text)

    async def resume(self, socket, seen):
        self.socket = socket
        for sequence, text in list(self._recent):
            if sequence > seen:
                await socket.send_str(text)
        await self.dispatch("RESUMED", {})
        self.resumes += 1


class Gateway:
    def __init__(self, token, guilds):
        self.token, self.guilds = token, guilds
        self.sessions: list[Session] = []
        self.identifies: list[float] = []  # When each came, by `time.monotonic`.
        self.resume_url = None  # The same as the first, unless this is set.
        self.greeted: list[float] = []  # When each socket was opened.

    def session(self, guild, process=None):
        for session in reversed(self.sessions):
            if session.serves(guild) and process in {None, session.process}:
                return session
        raise LookupError(f"no session serves server {guild}")

    async def drop(self, *, resumable=True, code=_UNKNOWN_ERROR):
        """Close every socket. Unless `resumable`, the bot has to identify again."""
        sessions = list(self.sessions)
        if not resumable:
            self.sessions.clear()
        for session in sessions:
            await session.socket.close(code=code)

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        self.greeted.append(time.monotonic())
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(request, socket, **frame.json())
        return socket

    async def _hear(self, request, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op in {IDENTIFY, RESUME} and d["token"] != self.token:
            await socket.close(code=_AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            await self._welcome(Session(socket, request.match_info["process"], d.get("shard", (0, 1))), request.url)
        elif op == RESUME:
            if known := next((session for session in self.sessions if session.id == d["session_id"]), None):
                await known.resume(socket, d["seq"])
            else:
                await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _welcome(self, session, url):
        guilds = [str(guild) for guild in self.guilds if session.serves(guild)]
        ready = {
            "user": BOT_USER,
            "application": {"id": APPLICATION, "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": self.resume_url or str(url.with_scheme("ws").with_query(None)),
            "shard": [session.shard, session.shard_count],
            "guilds": [{"id": guild, "unavailable": True} for guild in guilds],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            roles = [{"id": guild, "name": "@everyone", "permissions": str(INVITED)}]
            people = {"roles": roles, "members": [{"user": BOT_USER, "roles": [], "flags": 0}]}
            await session.dispatch("GUILD_CREATE", {"id": guild, "name": "server", "unavailable": False, **people})
        self.sessions.append(session)
        self.identifies.append(time.monotonic())
