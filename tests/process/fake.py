"""The wire-level fake, with faults that strike one channel, and a record of all that was ever public."""

from collections import defaultdict
from functools import wraps

from aiohttp import web

from tests import cards
from tests.wire import PATIENCE, TOKEN, FakeDiscord
from tests.wire.gateway import Gateway
from tests.wire.records import EPHEMERAL
from tests.wire.rest import DEFERRALS, Refused, Rest


def _is_answer(request):
    if request.kind == "callback":
        return request.body["type"] not in DEFERRALS
    return request.kind == "edit"


def _spoilable(handler):
    @wraps(handler)
    def spoiled(self, request, path):
        interaction = self.interactions.get(path.get("token"))
        channel = int(path.get("channel") or interaction.payload["channel_id"])
        kind = handler.__name__
        if (channel, "answer") in self.spoilers and _is_answer(request):
            kind = "answer"
        status, applied = self.spoilers.pop((channel, kind), (None, True))
        answer = handler(self, request, path) if applied else {}
        message = answer.get("resource", {}).get("message", answer)
        if "content" in message and not message["flags"] & EPHEMERAL:
            self.ever_public[channel] += message["content"] + cards.words(message["components"]) + "\n"
        if interaction and any(each.content not in {"", "…"} for each in interaction.messages):
            interaction.answered.set()
        if status:
            raise Refused(status)
        return answer

    return spoiled


class SpoilableRest(Rest):
    def __init__(self):
        super().__init__(TOKEN)
        self.deadline = PATIENCE
        self.spoilers, self.ever_public = {}, defaultdict(str)

    def spoil(self, channel, kind, status, applied=False):
        """As `fail`, for the next request of that kind from one channel.

        The kind "answer" is the callback, or the edit that takes its place if the bot was slow enough to defer.
        """
        self.spoilers[channel, kind] = (status, applied)

    def _answering(self, path):
        """After a deferral, only a real message counts as the answer, and no edit that goes before it."""
        if not self.interactions[path["token"]].response:
            raise Refused(404, 10015)
        return self.interactions[path["token"]]

    callback, follow_up, edit, delete, post, fetch = map(
        _spoilable, (Rest.callback, Rest.follow_up, Rest.edit, Rest.delete, Rest.post, Rest.fetch)
    )


class ClosableGateway(Gateway):
    closed = False

    async def serve(self, request):
        return web.Response(status=503) if self.closed else await super().serve(request)


class FaultyDiscord(FakeDiscord):
    def __init__(self):
        super().__init__()
        self.rest, self.gateway = SpoilableRest(), ClosableGateway(TOKEN, self.gateway.guilds)
