"""The gateway and the REST API on one loopback port."""

from aiohttp import web

from tests.wire.gateway import Gateway
from tests.wire.rest import Rest

TOKEN = "a-token-that-only-the-fake-accepts"
GUILD = 1000 << 22  # A server's shard is `(id >> 22) % shard_count`.


class FakeDiscord:
    def __init__(self, guilds=(GUILD,)):
        """`guilds` are the servers that the bot is told it is in, each time that it identifies."""
        self.rest, self.gateway = Rest(TOKEN), Gateway(TOKEN, list(guilds))

    async def __aenter__(self):
        app = web.Application(client_max_size=2**27)
        app.add_routes([*self.rest.routes(), web.get("/gateway/{process}", self.gateway.serve)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.rest.gateway_url = f"ws://127.0.0.1:{self.port}/gateway/unnamed"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def revoke_token(self):
        self.rest.token = self.gateway.token = None

    def history(self, channel):
        """The messages that everyone in a channel can see."""
        return [m for m in self.rest.messages.values() if m.channel == channel and m.public and not m.deleted]
