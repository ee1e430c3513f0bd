"""The REST API, with Discord's rules on acknowledging and on who sees a message."""

import asyncio
import json
import time
from collections import defaultdict, deque

from aiohttp import web

from tests import cards
from tests.wire.records import APPLICATION, BOT_USER, EPHEMERAL, Channel, Interaction, Message, Request, snowflake

_REPLY, _THINK, _DEFER_UPDATE, _UPDATE = 4, 5, 6, 7
DEFERRALS = {_THINK, _DEFER_UPDATE}
_CODES = {403: 50013, 404: 10008}


class Refused(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


class Rest:
    def __init__(self, token):
        self.token = token
        self.deadline = 3  # Seconds in which an interaction can be acknowledged.
        self.gateway_url, self.logins_left, self.max_concurrency = "", 1000, 1
        self.commands = []
        self.requests: list[Request] = []
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.last_messages: dict[int, int] = {}
        self.interactions: dict[str, Interaction] = {}
        self.uploads: dict[str, bytes] = {}
        self._faults = defaultdict(deque)

    def fail(self, kind, status, *, times=1, applied=False, delay=0):
        """Spoil the next requests to the handler named `kind`.

        If `applied`, each takes effect all the same. With a `status` of None, each is only delayed.
        """
        assert hasattr(self, kind)
        self._faults[kind].extend([(status, applied, delay)] * times)

    def routes(self):
        handlers = {
            "GET /users/@me": self.login,
            "GET /oauth2/applications/@me": self.application,
            "GET /gateway/bot": self.gateway,
            "PUT /applications/{application}/commands": self.sync,
            "GET /applications/{application}/commands": self.list_commands,
            "POST /interactions/{id}/{token}/callback": self.callback,
            "POST /webhooks/{application}/{token}": self.follow_up,
            "GET /webhooks/{application}/{token}/messages/{message}": self.fetch,
            "PATCH /webhooks/{application}/{token}/messages/{message}": self.edit,
            "DELETE /webhooks/{application}/{token}/messages/{message}": self.delete,
            "POST /channels/{channel}/messages": self.post,
            "PATCH /channels/{channel}/messages/{message}": self.edit_post,
            "GET /uploads/{upload}": self.download,
        }
        return [web.route(*route.split(), self._serving(handler)) for route, handler in handlers.items()]

    def login(self, request, path):
        return BOT_USER

    def application(self, request, path):
        blank = dict.fromkeys(("description", "icon", "verify_key", "bot_public", "bot_require_code_grant"))
        return {"id": APPLICATION, "name": "Orienteer", "owner": BOT_USER, **blank}

    def gateway(self, request, path):
        limit = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": 3_600_000,
            "max_concurrency": self.max_concurrency,
        }
        return {"url": self.gateway_url, "shards": 1, "session_start_limit": limit}

    def sync(self, request, path):
        self.commands = [{**c, "id": str(snowflake()), "application_id": APPLICATION} for c in request.body]
        return self.commands

    def list_commands(self, request, path):
        return self.commands

    def callback(self, request, path):
        interaction, kind, data = self.interactions[path["token"]], request.body["type"], request.body.get("data") or {}
        if interaction.response:
            raise Refused(400, 40060)
        if time.perf_counter() - interaction.sent_at > self.deadline:
            raise Refused(404, 10062)
        interaction.response, interaction.acknowledged_at = request.body, time.perf_counter()
        resource = {"type": kind}
        if kind in {_REPLY, _THINK}:
            interaction.original = self._reply(interaction, data, request.files)
            interaction.original.thinking = kind == _THINK
        elif kind in {_DEFER_UPDATE, _UPDATE}:
            interaction.original = self._update(interaction, interaction.source, data, request.files)
        if kind in {_REPLY, _UPDATE}:
            resource["message"] = interaction.original.payload()
        interaction.acknowledged.set()
        if kind not in DEFERRALS:
            interaction.answered.set()
        about = {"id": path["id"], "type": interaction.payload["type"]}
        if kind in {_REPLY, _THINK}:
            about["response_message_id"] = str(interaction.original.id)
        return {"interaction": about, "resource": resource}

    def follow_up(self, request, path):
        if notice := self._notice(request, path):
            return notice.payload()
        interaction = self._answering(path)
        if interaction.original and interaction.original.thinking:  # It keeps the deferral's visibility.
            return interaction.original.update(request.body, request.files).payload()
        return self._reply(interaction, request.body, request.files).payload()

    def fetch(self, request, path):
        return self._find(path, self.interactions[path["token"]].original).payload()

    def edit(self, request, path):
        if notice := self._notice(request, path):
            return notice.payload()
        interaction = self._answering(path)
        message = self._find(path, interaction.original)
        if message is not interaction.original and message not in interaction.messages:
            raise Refused(404, 10008)
        return self._update(interaction, message, request.body, request.files).payload()

    def delete(self, request, path):
        if (notice := self.interactions[path["token"]].notice) and path["message"] == str(notice.id):
            notice.deleted = True
            return {}
        self._find(path, self._answering(path).original).deleted = True
        return {}

    def post(self, request, path):
        if (channel := self.channels.get(int(path["channel"]))) and not channel.takes(request.files):
            raise Refused(403, 50013)
        return self._create(int(path["channel"]), request.body, request.files, public=True).payload()

    def edit_post(self, request, path):
        if (channel := self.channels.get(int(path["channel"]))) and not channel.is_visible:
            raise Refused(403, 50001)
        if not (message := self._find(path)).public:
            raise Refused(404, 10008)
        return message.update(request.body, request.files).payload()

    def download(self, request, path):
        return self.uploads[path["upload"]]

    def _notice(self, request, path):
        """Word of progress is no answer, and is kept apart from the messages."""
        interaction = self.interactions[path["token"]]
        if not (request.body.get("content") or "").startswith("⏳"):
            return None
        if request.kind == "follow_up":
            public = not request.body.get("flags", 0) & EPHEMERAL
            interaction.notice = Message(int(interaction.payload["channel_id"]), public)
        shown = interaction.notice or interaction.original
        assert not shown.public
        interaction.progress.append(request.body["content"])
        shown.thinking = False
        return shown

    def _answering(self, path):
        interaction = self.interactions[path["token"]]
        if not interaction.response:
            raise Refused(404, 10015)
        interaction.answered.set()
        return interaction

    def _find(self, path, original=None):
        message = original if path["message"] == "@original" else self.messages.get(int(path["message"]))
        if message is None or message.deleted:
            raise Refused(404, 10008)
        return message

    def _reply(self, interaction, body, files):
        public = not body.get("flags", 0) & EPHEMERAL
        interaction.messages.append(self._create(int(interaction.payload["channel_id"]), body, files, public=public))
        return interaction.messages[-1]

    def _update(self, interaction, message, body, files):
        message.update(body, files)
        if body and message not in interaction.messages and cards.words(message.components, cards.STATE):
            interaction.messages.append(message)
        return message

    def say(self, channel, text):
        """As a person would."""
        return self._create(channel, {"content": text}, {}, public=True)

    def _create(self, channel, body, files, *, public):
        message = Message(channel, public).update(body, files)
        allowed = (body.get("allowed_mentions") or {}).get("users", ())
        message.notified = [int(user) for user in allowed if public and f"<@{user}>" in message.content]
        self.messages[message.id] = message
        if public:
            self.last_messages[channel] = message.id
        return message

    def _serving(self, handler):
        async def serve(http):
            request, path = Request(handler.__name__, *await _read(http)), http.match_info
            self.requests.append(request)
            if "token" in path:
                self.interactions[path["token"]].requests.append(request)
            faults = self._faults[request.kind]
            status, applied, delay = faults.popleft() if faults else (None, True, 0)
            if delay:
                await asyncio.sleep(delay)
            try:
                if http.headers.get("Authorization") not in {None, f"Bot {self.token}"}:
                    raise Refused(401)
                answer = handler(request, path) if applied or not status else None
                if status:
                    raise Refused(
                        status, 10062 if (request.kind, status) == ("callback", 404) else _CODES.get(status, 0)
                    )
                request.status = 200
            except Refused as refusal:
                request.status = refusal.status
                answer = {"message": "Refused", "code": refusal.code, "retry_after": 0.1}
            if isinstance(answer, bytes):
                return web.Response(body=answer)
            # discord.py reads JSON only if there is no charset, and takes a 429 with no Via for a ban.
            headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
            return web.Response(body=json.dumps(answer).encode(), status=request.status, headers=headers)

        return serve


async def _read(http):
    if http.content_type != "multipart/form-data":
        return json.loads(await http.read() or "{}"), {}
    parts = {part.filename: bytes(await part.read()) async for part in await http.multipart()}
    return json.loads(parts.pop(None)), parts
