"""The demo's page, and the few requests that it makes. Only this machine can reach it, and only with its address."""

import asyncio
import secrets
import struct
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict
from importlib.resources import files
from typing import Any

import discord
import simcord
from aiohttp import web

from bot.host.demo.stage import Seat, Stage, parts
from bot.host.demo.typed import Mistyped

_MESSAGES_SHOWN = 200
_UPLOAD_MEGABYTES = 10  # As on Discord.
_LONGEST_ADDRESS = 100_000  # It carries the command, of up to 8,000 characters.
_PAGE = files(__package__) / "page"
_KINDS = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@asynccontextmanager
async def serving(stage: Stage) -> AsyncIterator[str]:
    """Yields the page's address."""
    routes, root = _Routes(stage), f"/{secrets.token_urlsafe(12)}/"
    seat = f"{root}{{person:{'|'.join(stage.people)}}}/{{channel:{'|'.join(stage.channels)}}}/"
    app = web.Application(middlewares=[routes.one_at_a_time], client_max_size=_UPLOAD_MEGABYTES << 20)
    app.add_routes(
        [
            web.get(f"{root}{{name:(?:{'|'.join(each.name for each in _PAGE.iterdir())})?}}", routes.page),
            web.get(f"{seat}view", routes.view),
            web.get(seat + r"files/{message:\d+}/{file:\d+}", routes.file),
            *(
                web.post(seat + each.__name__, each)
                for each in (routes.send, routes.suggest, routes.tap, routes.submit)
            ),
        ]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, max_line_size=_LONGEST_ADDRESS)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}{root}"
    finally:
        await runner.cleanup()


class _Routes:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._turn = stage, asyncio.Lock()

    @web.middleware
    async def one_at_a_time(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        response: web.StreamResponse
        try:
            await request.read()
            async with self._turn:
                response = await handler(request)
        except (Mistyped, simcord.SetupError) as error:
            response = web.json_response({"error": str(error)})
        except web.HTTPRequestEntityTooLarge:
            response = web.json_response({"error": f"Discord takes no file over {_UPLOAD_MEGABYTES} MB."})
        response.headers.update(_HEADERS)
        return response

    async def page(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        kind = _KINDS[name.rpartition(".")[2]]
        return web.Response(body=(_PAGE / name).read_bytes(), content_type=kind, charset="utf-8")

    async def view(self, request: web.Request) -> web.Response:
        stage, seat = self._stage, self._seat(request)
        messages = [await self._shown(message) for message in seat.messages()[-_MESSAGES_SHOWN:]]
        step = await stage.next_step(request.match_info["channel"])
        return web.json_response({"messages": messages, "names": stage.names, "step": asdict(step)})

    async def file(self, request: web.Request) -> web.Response:
        attachments = self._seat(request).message(int(request.match_info["message"])).attachments
        for file in attachments:
            if str(file.id) == request.match_info["file"]:
                kind = "image/png" if file.content_type == "image/png" else "application/octet-stream"
                return web.Response(body=await file.read(), content_type=kind)
        raise web.HTTPNotFound

    async def send(self, request: web.Request) -> web.Response:
        """The body is the attached file, if there is one."""
        name = request.query.get("file")
        file = (name, await request.read()) if name else None
        return web.json_response({"box": await self._seat(request).send(request.query["text"], file)})

    async def suggest(self, request: web.Request) -> web.Response:
        found = await self._seat(request).suggestions((await request.json())["text"])
        return web.json_response({"suggestions": list(map(asdict, found))})

    async def tap(self, request: web.Request) -> web.Response:
        asked = await request.json()
        box = await self._seat(request).tap(int(asked["message"]), asked["control"], asked.get("option"))
        return web.json_response({"box": box})

    async def submit(self, request: web.Request) -> web.Response:
        return web.json_response({"box": await self._seat(request).submit(await request.json())})

    def _seat(self, request: web.Request) -> Seat:
        return self._stage.seat(request.match_info["person"], request.match_info["channel"])

    async def _shown(self, message: discord.Message) -> dict[str, Any]:
        """Ids go as text, since they are too large for JavaScript's numbers."""
        return {
            "id": str(message.id),
            "caption": self._stage.captions.get(message.id, ""),
            "text": message.content,
            "private": message.flags.ephemeral,
            "colour": next(
                (str(each.accent_colour) for each in message.components if hasattr(each, "accent_colour")), ""
            ),
            "parts": parts(message),
            "files": [await _described(file) for file in message.attachments],
        }


async def _described(file: discord.Attachment) -> dict[str, Any]:
    """With a picture's size, so that the page need not move as it loads."""
    size = struct.unpack_from(">II", await file.read(), 16) if file.content_type == "image/png" else None
    return {"id": str(file.id), "name": file.filename, "alt": file.description, "size": size}
