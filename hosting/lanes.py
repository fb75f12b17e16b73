"""Each client's requests go through Django one at a time, so that none can take all its threads."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from hashlib import sha256

from cachetools import LRUCache
from django.conf import settings
from django.http import parse_cookie

from core.middleware import CALLER
from core.rates import network_of
from core.streams import Message

UNQUEUED = ("/static/", "/healthz")


class Lanes:
    def __init__(self) -> None:
        self._locks: dict[Hashable, asyncio.Lock] = {}
        self._wanted = Counter[Hashable]()

    @asynccontextmanager
    async def turn(self, client: Hashable) -> AsyncIterator[None]:
        lock = self._locks.setdefault(client, asyncio.Lock())
        self._wanted[client] += 1
        try:
            async with lock:
                yield
        finally:
            self._wanted[client] -= 1
            if not self._wanted[client]:
                del self._wanted[client], self._locks[client]

    def has_queue(self, client: Hashable) -> bool:
        return self._wanted[client] > 1


class Clients:
    """Anyone can make up credentials, so they count only once Django has said whose they are."""

    def __init__(self) -> None:
        self._users: LRUCache[bytes, str] = LRUCache(20_000)

    def behind(self, environ: Message) -> Hashable:
        if environ["PATH_INFO"].startswith(UNQUEUED):
            return object()
        credentials = _credentials(environ)
        return self._users.get(credentials) or (
            network_of(environ["REMOTE_ADDR"]),
            bool(credentials),
        )

    def note(self, environ: Message, headers: list[tuple[bytes, bytes]]) -> None:
        """Once Django has answered. A browser that has just signed in is known from the start."""
        if user_id := environ.get(CALLER):
            sent = (value.decode("latin-1") for name, value in headers if name == b"set-cookie")
            for shown in (environ, *({"HTTP_COOKIE": cookie} for cookie in sent)):
                if credentials := _credentials(shown):
                    self._users[credentials] = user_id


def _credentials(environ: Message) -> bytes:
    session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME, "")
    shown = environ.get("HTTP_AUTHORIZATION", "") + session
    return sha256(shown.encode()).digest() if shown else b""
