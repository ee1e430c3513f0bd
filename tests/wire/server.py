"""The gateway and the REST API on one loopback port."""

from aiohttp import web

from tests.wire.gateway import Gateway
from tests.wire.records import TEXT, Channel, snowflake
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

    async def channel(self, kind=TEXT, *, parent=None, denied=0, guild=GUILD):
        """Make a channel or thread, and tell the bot if Discord would. Any other id is a plain, open channel."""
        guild = parent.guild if parent else guild
        made = Channel(snowflake(), guild, kind, parent, denied, has_bot=guild in self.gateway.guilds)
        self.rest.channels[made.id] = made
        if made.is_visible if parent else made.has_bot:
            await self.gateway.session(guild).dispatch("THREAD_CREATE" if parent else "CHANNEL_CREATE", made.payload())
        return made

    def history(self, channel):
        """The messages that everyone in a channel can see."""
        return [m for m in self.rest.messages.values() if m.channel == channel and m.public and not m.deleted]
