"""Server-sent events, kept open outside Django, where a stream holds no thread or connection.

An ordinary view decides who may listen and answers with `stream_response`. `Streams` then keeps
that response open. A wake-up is only a hint: the feed reads what is new from the database.
"""

import asyncio
import logging
import signal
import threading
from collections.abc import Awaitable, Callable, MutableMapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol, TypeVar

import msgspec
from django.db import close_old_connections
from django.http import HttpResponse

from core.shapes import to_json

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]
T = TypeVar("T")

HANDOVER = "x-listener"
POLL_SECONDS = 0.25
"""Short enough that the moves of the computer, which is another process, show one by one."""
PING_SECONDS = 15.0
PINGS_BETWEEN_CHECKS = 8
MAX_UNSENT = 64
PAGE_PING = "event: ping\ndata: 1\n\n"
"""A script sees no comments, and must know that a silent stream is alive."""

logger = logging.getLogger("django.streams")


class Listener(msgspec.Struct, eq=False):
    """One open stream. `seq` is the last that it was sent, and `memory` is the feed's own."""

    topic: str
    seq: int
    user: str | None
    view: str
    ping: str = ": ping\n\n"
    memory: Any = None


class Feed(Protocol):
    def latest(self, topics: Sequence[str]) -> dict[str, int]: ...

    def advance(self, topic: str, listeners: Sequence[Listener]) -> list[bytes | None]:
        """What each has yet to hear, or None for one that may no longer listen."""


class Feeds:
    """Several as one, each with the start of its topics' names. The first that fits has a topic."""

    def __init__(self, by_prefix: dict[str, Feed]) -> None:
        self._by_prefix = by_prefix

    def latest(self, topics: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        for feed in self._by_prefix.values():
            if own := [topic for topic in topics if self._of(topic) is feed]:
                found |= feed.latest(own)
        return found

    def advance(self, topic: str, listeners: Sequence[Listener]) -> list[bytes | None]:
        return self._of(topic).advance(topic, listeners)

    def _of(self, topic: str) -> Feed:
        return next(feed for start, feed in self._by_prefix.items() if topic.startswith(start))


def event(seq: int, data: object) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (seq, msgspec.json.encode(data, enc_hook=str.__str__))


def stream_response(
    listener: Listener, opening: bytes = b"", after: int | None = None
) -> HttpResponse:
    """Without `Streams` in front it ends after `opening`, and a browser soon asks again."""
    headers = {HANDOVER: to_json(listener), "X-Accel-Buffering": "no"}
    # A client that drops before its first event then resumes from here.
    start = b"" if after is None else b"id: %d\n" % after
    return HttpResponse(
        b"retry: 1000\n" + start + b"\n" + opening, "text/event-stream", headers=headers
    )


class Topic:
    def __init__(self) -> None:
        self.queues: dict[Listener, asyncio.Queue[bytes | None]] = {}
        self.woken = asyncio.Event()
        self.task: asyncio.Task[None] | None = None


class Streams:
    def __init__(self, app: App, feed: Feed) -> None:
        self._app, self._feed = app, feed
        self._topics: dict[str, Topic] = {}
        self._threads = ThreadPoolExecutor(2, "feed")
        self._loop: asyncio.AbstractEventLoop | None = None
        self._is_closing = False

    def wake(self, topic: str, **kwargs: Any) -> None:
        """From any thread."""
        if self._loop and (listened_to := self._topics.get(topic)):
            self._loop.call_soon_threadsafe(listened_to.woken.set)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if self._loop is not asyncio.get_running_loop():
            self._start()
        listener = None

        async def hold_open(message: Message) -> None:
            nonlocal listener
            if handover := dict(message.get("headers", ())).get(HANDOVER.encode()):
                dropped = (HANDOVER.encode(), b"content-length")
                message["headers"] = [pair for pair in message["headers"] if pair[0] not in dropped]
                if scope["method"] == "GET":
                    listener = msgspec.json.decode(handover, type=Listener)
            elif listener:
                message["more_body"] = True
            await send(message)

        await self._app(scope, receive, hold_open)
        if listener:
            await self._stream(listener, scope, receive, send)
            await send({"type": "http.response.body"})

    async def _stream(
        self, listener: Listener, scope: Message, receive: Receive, send: Send
    ) -> None:
        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            queue.put_nowait(None)

        topic, queue = self._topic(listener.topic), asyncio.Queue[bytes | None]()
        topic.queues[listener] = queue
        topic.woken.set()
        watching, clock = asyncio.create_task(until_gone()), asyncio.get_running_loop().time
        checked = clock()
        try:
            while not self._is_closing:
                chunk: bytes | None = listener.ping.encode()
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        chunk = await queue.get()
                if chunk is None:
                    break
                if clock() - checked > PING_SECONDS * PINGS_BETWEEN_CHECKS:
                    if not await self._is_still_welcome(scope):
                        break
                    checked = clock()
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        finally:
            watching.cancel()
            topic.queues.pop(listener, None)
            if not topic.queues:
                topic.woken.set()

    async def _is_still_welcome(self, scope: Message) -> bool:
        """Asks the view again, since a token or a session may have ended."""
        answer: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request"}

        async def send(message: Message) -> None:
            answer.append(message)

        await self._app({**scope, "method": "HEAD"}, receive, send)
        return bool(answer[0]["status"] == 200)

    def _topic(self, name: str) -> Topic:
        if name not in self._topics:
            self._topics[name] = topic = Topic()
            topic.task = asyncio.create_task(self._serve(name, topic))
        return self._topics[name]

    async def _serve(self, name: str, topic: Topic) -> None:
        """Each wake-up reads once for all of a topic's listeners."""
        while await topic.woken.wait() and topic.queues:
            topic.woken.clear()
            listeners = list(topic.queues)
            chunks = await self._read(self._feed.advance, name, listeners)
            for listener, chunk in zip(listeners, chunks or [None] * len(listeners), strict=True):
                if (queue := topic.queues.get(listener)) is None:
                    continue
                # One that is cut off comes back, and resumes from the last that it heard.
                if chunk is None or queue.qsize() >= MAX_UNSENT:
                    topic.queues.pop(listener).put_nowait(None)
                elif chunk:
                    queue.put_nowait(chunk)
        del self._topics[name]

    async def _poll(self) -> None:
        """Finds what other processes wrote, and any wake-up that was lost."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            names = list(self._topics)
            if names and (latest := await self._read(self._feed.latest, names)) is not None:
                for name, topic in self._topics.items():
                    if any(listener.seq != latest.get(name) for listener in topic.queues):
                        topic.woken.set()

    async def _read(self, job: Callable[..., T], *args: Any) -> T | None:
        def run() -> T | None:
            try:
                return job(*args)
            except Exception:
                logger.exception("A stream's feed failed.")
                return None
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)

    def _start(self) -> None:
        self._loop, self._topics = asyncio.get_running_loop(), {}
        self._polling = asyncio.create_task(self._poll())
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._end_streams_on(number, self._loop)

    def _end_streams_on(self, number: signal.Signals, loop: asyncio.AbstractEventLoop) -> None:
        """The server waits for its responses before it exits, and a stream would never end."""
        exit_server = signal.getsignal(number)

        def end_streams() -> None:
            self._is_closing = True
            for topic in self._topics.values():
                for queue in topic.queues.values():
                    queue.put_nowait(None)

        def handle(*args: Any) -> None:
            loop.call_soon_threadsafe(end_streams)
            if callable(exit_server):
                exit_server(*args)

        signal.signal(number, handle)
