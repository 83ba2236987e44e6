"""Which streams there are, and who may listen to each."""

import asyncio
import re
from collections.abc import Callable
from functools import partial

from werkzeug.datastructures import Headers

from companion.game.variants.loader import find_offered_variant
from companion.server.application import Application
from companion.server.guard import Access, admit
from companion.server.transport.event_stream import Broadcast, Message, Reader, Receive, Send
from companion.table.tables import BOX_TABLE

STREAMS = re.compile(
    r"/api/v1/tables/(?P<table>[0-9]{1,6})/stream|/ui/box/stream"
    r"|/ui/demo/(?P<demo>[a-z0-9-]{1,40}/(?:frames|states))"
)


class Channels:
    def __init__(self, app: Application) -> None:
        self._app = app
        self._broadcasts: dict[int | str, Broadcast] = {}
        app.tables.listen(lambda table: self._changed(table.number))
        app.authenticator.listen(self._check_keys)
        if app.box.virtual:
            app.box.virtual.listen(partial(self._changed, "box"))

    async def serve(
        self, path: re.Match[str], scope: Message, headers: Headers, receive: Receive, send: Send
    ) -> None:
        authenticator, number = self._app.authenticator, int(path["table"] or BOX_TABLE)
        access = Access.WATCH if path["table"] else Access.MEMBER if path["demo"] else Access.PLAY
        check_key = partial(admit, authenticator, "GET", headers, access, number)
        is_page = check_key().device is not None
        name = number if path["table"] else path["demo"] or "box"
        latest = await self._source(name)
        broadcast = self._broadcasts.setdefault(name, Broadcast(latest))
        transport, chunked = scope["state"]["transport"], scope["http_version"] != "1.0"
        await broadcast.serve(Reader(transport, chunked, is_page, check_key), receive, send)

    def end(self) -> None:
        for broadcast in self._broadcasts.values():
            broadcast.end()

    async def _source(self, name: int | str) -> Callable[[], bytes]:
        if isinstance(name, int):
            table = self._app.table(name)
            return lambda: table.snapshot.encoded
        if name == "box":
            return self._app.virtual_box().encoded
        variant, _, what = name.rpartition("/")
        demo = self._app.demos[find_offered_variant(variant).name]
        await asyncio.to_thread(demo.begin)
        if name not in self._broadcasts:
            demo.listen(partial(self._changed, name))
        return demo.frames if what == "frames" else demo.state

    def _check_keys(self) -> None:
        for broadcast in list(self._broadcasts.values()):
            broadcast.check_keys()

    def _changed(self, name: int | str) -> None:
        if broadcast := self._broadcasts.get(name):
            broadcast.changed()
