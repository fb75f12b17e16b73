"""Runs Django as WSGI in a fixed pool of threads, each with a lasting database connection.

Django's own ASGI handler starts a thread and opens a connection for every request. a2wsgi's has a
pool, but its thread waits on the event loop for each piece of a body, in and out. Here a thread
gets a whole request and gives a whole answer, so a slow phone holds none.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from core.streams import Message, Receive, Send


class Bridge:
    """A body over `max_bytes` is left unread. The app gets its length, and must refuse it."""

    def __init__(self, app: Callable[..., Any], threads: int, max_bytes: int) -> None:
        self._app, self._max_bytes = app, max_bytes
        self._threads = ThreadPoolExecutor(threads, "django")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = BytesIO()
        environ: Any = build_environ(scope, body)  # type: ignore[arg-type]
        length, has_more = int(environ.get("CONTENT_LENGTH", 0)), True
        while has_more and length <= self._max_bytes:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            length, has_more = max(length, body.tell()), message.get("more_body", False)
        body.seek(0)
        environ["CONTENT_LENGTH"] = str(length)
        environ["CONTENT_TYPE"] = _without_charsets(environ.get("CONTENT_TYPE", ""))
        loop = asyncio.get_running_loop()
        for message in await loop.run_in_executor(self._threads, self._answer, environ):
            await send(message)

    def _answer(self, environ: Message) -> list[Message]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers
            ]

        with closing(self._app(environ, start_response)) as response:
            return [start, {"type": "http.response.body", "body": b"".join(response)}]


def _without_charsets(content_type: str) -> str:
    """Django would decode with any of Python's codecs, and some crash or make unusable text."""
    kind, *parameters = map(str.strip, content_type.split(";"))
    return "; ".join([kind, *(p for p in parameters if p.lower().startswith("boundary="))])
