"""The web server: the page's files, the robot's services as JSON, and the live picture over a WebSocket."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from ..dialogue.status import Code, Refusal
from ..errors import SettingError
from ..language import languages
from .access import HEADERS, Access
from .feed import Feed
from .robot import REQUESTS, RobotLink, checked_fields, plain
from .settings import ConsoleSettings

FILES = {path.name: path for path in (Path(__file__).parent / "static").iterdir()}
MAX_REQUEST_BYTES = 64 * 1024
# With no news, a browser is still told this often, so that it learns what has gone quiet.
QUIET_S = 0.5
# A phone that leaves the network does not say goodbye.
HEARTBEAT_S = 20.0


@asynccontextmanager
async def serving(robot: RobotLink, settings: ConsoleSettings) -> AsyncIterator[str]:
    """Serve the page during the `with` block, and yield the address to open."""
    access = Access(settings)
    runner = web.AppRunner(_Site(robot, access).application(), access_log=None, shutdown_timeout=1.0)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.host, settings.port).start()
        except (OSError, UnicodeError) as error:
            raise SettingError(
                f"the teaching page cannot listen on {settings.host}, port {settings.port} ({error}): "
                "choose another port or host"
            ) from error
        yield access.address(runner.addresses[0][1])
    finally:
        await runner.cleanup()


class _Site:
    def __init__(self, robot: RobotLink, access: Access) -> None:
        self._robot = robot
        self._access = access
        self._feed = Feed(robot)
        self._sockets: set[web.WebSocketResponse] = set()

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard], client_max_size=MAX_REQUEST_BYTES)
        application.add_routes(
            [
                web.get("/", self._page),
                web.get("/static/{name}", self._file),
                web.post("/unlock", self._unlock),
                web.get("/live", self._live),
                web.get("/picture", self._picture),
                web.get("/api/languages", self._languages),
                web.post("/api/point", self._point),
                web.post("/api/new_table", self._new_table),
                web.post(f"/api/{{service:{'|'.join(REQUESTS.keys() - {'picture'})}}}", self._service),
            ]
        )
        application.on_response_prepare.append(_add_headers)
        application.on_shutdown.append(self._close_sockets)
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Callable[[web.Request], Awaitable[Any]]) -> Any:
        self._access.refuse_other_sites(request)
        if request.match_info.handler not in (self._file, self._unlock) and not self._access.admits(request):
            headers = {"WWW-Authenticate": "Bearer", "Cache-Control": "no-store"}
            return web.Response(
                status=401, body=FILES["unlock.html"].read_bytes(), content_type="text/html", headers=headers
            )
        try:
            return await handler(request)
        except Refusal as refusal:
            status = {"code": refusal.status.code.name, "message": refusal.status.message}
            return web.json_response({"status": status}, status=400 if refusal.status.code == Code.BAD_REQUEST else 503)

    async def _page(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(FILES["index.html"])

    async def _file(self, request: web.Request) -> web.FileResponse:
        # Not aiohttp's static route, which refuses the links of `colcon build --symlink-install`.
        if request.match_info["name"] not in FILES:
            raise web.HTTPNotFound
        return web.FileResponse(FILES[request.match_info["name"]])

    async def _unlock(self, request: web.Request) -> web.Response:
        return self._access.unlock((await request.read()).decode(errors="replace"))

    async def _languages(self, _: web.Request) -> web.Response:
        return web.json_response(languages())

    async def _service(self, request: web.Request) -> web.Response:
        return web.json_response(plain(await self._call(request.match_info["service"], await _json(request))))

    async def _picture(self, request: web.Request) -> web.Response:
        response = await self._call("picture", dict(request.query))
        if response.status.code != Code.OK:
            raise web.HTTPNotFound(text=response.status.message)
        headers = {"Cache-Control": "private, max-age=600"}
        return web.Response(body=bytes(response.png), content_type="image/png", headers=headers)

    async def _point(self, request: web.Request) -> web.Response:
        self._feed.point_at(checked_fields("picture", await _json(request)).get("object_id", ""))
        return web.json_response({"status": {"code": Code.OK.name}})

    async def _new_table(self, request: web.Request) -> web.Response:
        await _json(request)
        if not self._robot.can_lay_table():
            raise Refusal(Code.UNAVAILABLE, "no simulated camera is running: start `grounded-lang demo --console`")
        self._robot.lay_table()
        return web.json_response({"status": {"code": Code.OK.name}})

    async def _call(self, service: str, fields: Any) -> Any:
        return await asyncio.to_thread(self._robot.call, service, **checked_fields(service, fields))

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        """Send one frame for each message, which names the wanted camera. The page asks when it has drawn the last."""
        socket = web.WebSocketResponse(heartbeat=HEARTBEAT_S, max_msg_size=MAX_REQUEST_BYTES, compress=False)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            with self._feed.watch() as news, suppress(ConnectionError):
                await self._send_frames(socket, news)
        finally:
            self._sockets.remove(socket)
        return socket

    async def _send_frames(self, socket: web.WebSocketResponse, news: asyncio.Event) -> None:
        sent, heard = None, self._feed.reply_count
        news.set()
        async for message in socket:
            if message.type is not WSMsgType.TEXT:
                break
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(news.wait(), QUIET_S)
            news.clear()
            picture, state = self._feed.look(message.data)
            state["replies"], heard = self._feed.replies_after(heard), self._feed.reply_count
            if picture is not None and picture is not sent:
                await socket.send_bytes(bytes(picture.data))
                sent = picture
            await socket.send_json(state)

    async def _close_sockets(self, _: web.Application) -> None:
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets))


async def _json(request: web.Request) -> Any:
    # A form on another site cannot send this type.
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send application/json.")
    try:
        return await request.json()
    except (ValueError, LookupError, RecursionError) as error:
        raise Refusal(Code.BAD_REQUEST, f"the request is not JSON: {error}") from error


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-cache")
