"""Runs Django as WSGI in a fixed pool of threads, each with a lasting database connection.

Django's own ASGI handler starts a thread and opens a connection for every request. a2wsgi's has a
pool, but its thread waits on the event loop for each piece of a body, in and out. Here a thread
gets a whole request and gives a whole answer, so a slow phone holds none.
"""

import asyncio
import sys
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from io import BytesIO
from typing import Any

from core.middleware import largest_body
from core.streams import Message, Receive, Send
from hosting.lanes import Clients, Lanes
from hosting.tuning import sharing_if_slow, sweep_up

BIG_BODY = 64 * 1024
"""A client's bodies over this size are taken in one at a time, or they would fill the memory."""
STALLED_SECONDS = 60
TIMED_OUT: tuple[Message, ...] = (
    {"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]},
    {"type": "http.response.body"},
)
DEAR_SECONDS, REST_SECONDS = 0.1, 0.11
"""A writer that waits for SQLite looks every 100 ms, and must find a gap between dear changes."""


class Bridge:
    """A body that is too big is left unread. The app gets its length, and must refuse it."""

    def __init__(self, app: Callable[..., Any], threads: int) -> None:
        self._app, self._threads = app, ThreadPoolExecutor(threads, "django")
        self._clients, self._uploads, self._requests = Clients(), Lanes(), Lanes()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        client = self._clients.behind(environ)
        is_big = (
            int(environ.get("CONTENT_LENGTH", 0)) > BIG_BODY or "HTTP_TRANSFER_ENCODING" in environ
        )
        async with self._uploads.turn(client) if is_big else nullcontext():
            try:
                if not await _read_body(environ, receive):
                    return
                answer = await self._in_turn(client, environ, receive)
            except TimeoutError:
                answer = list(TIMED_OUT)
        for message in answer:
            await send(message)

    async def _in_turn(self, client: Hashable, environ: Message, receive: Receive) -> list[Message]:
        asked = time.monotonic()
        async with self._requests.turn(client):
            if time.monotonic() - asked < DEAR_SECONDS:
                return await self._run(client, environ)
            if await _has_hung_up(receive):
                return []
            # Its credentials may have become known while it waited.
            if (known := self._clients.behind(environ)) == client:
                return await self._run(client, environ)
        return await self._in_turn(known, environ, receive)

    async def _run(self, client: Hashable, environ: Message) -> list[Message]:
        loop, start = asyncio.get_running_loop(), time.monotonic()
        with sharing_if_slow(DEAR_SECONDS / 2):
            answer = await loop.run_in_executor(self._threads, self._answer, environ)
        self._clients.note(environ, answer[0]["headers"])
        was_dear = environ["REQUEST_METHOD"] != "GET" and time.monotonic() - start > DEAR_SECONDS
        if was_dear and (self._requests.has_queue(client) or self._uploads.has_queue(client)):
            await asyncio.sleep(REST_SECONDS)
        return answer

    def _answer(self, environ: Message) -> list[Message]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers
            ]

        began = time.thread_time()
        with environ["wsgi.input"], closing(self._app(environ, start_response)) as response:
            body = b"".join(response)
        del response
        # A request is in a cycle with all that it made, which after a dear one is a great deal.
        if time.thread_time() - began > DEAR_SECONDS:
            sweep_up()
        return [start, {"type": "http.response.body", "body": body}]


def _environ(scope: Message) -> Message:
    """As PEP 3333 has it."""
    environ: Message = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.input": BytesIO(),
    }
    for name, value in scope["headers"]:
        if b"_" not in name:  # or it could pass for one that a proxy has set
            key = name.decode("latin-1").upper().replace("-", "_")
            key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
            joint = "; " if key == "HTTP_COOKIE" else ","
            environ[key] = joint.join(filter(None, [environ.get(key), value.decode("latin-1")]))
    environ["CONTENT_TYPE"] = _without_charsets(environ.get("CONTENT_TYPE", ""))
    return environ


async def _read_body(environ: Message, receive: Receive) -> bool:
    """Whether the client is still there."""
    body, most = environ["wsgi.input"], largest_body(environ["PATH_INFO"], environ["CONTENT_TYPE"])
    length, has_more = int(environ.get("CONTENT_LENGTH", 0)), True
    while has_more and length <= most:
        async with asyncio.timeout(STALLED_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            return False
        body.write(message.get("body", b""))
        length, has_more = max(length, body.tell()), message.get("more_body", False)
    body.seek(0)
    environ["CONTENT_LENGTH"] = str(length)
    return True


async def _has_hung_up(receive: Receive) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(0):
            return bool((await receive())["type"] == "http.disconnect")
    return False


def _without_charsets(content_type: str) -> str:
    """Django would decode with any of Python's codecs, and some crash or make unusable text."""
    kind, *parameters = map(str.strip, content_type.split(";"))
    return "; ".join([kind, *(p for p in parameters if p.lower().startswith("boundary="))])
