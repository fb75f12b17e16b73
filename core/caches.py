"""A process's cache of text and bytes, bounded by their size and not by their number."""

import sys
import threading
from contextlib import suppress
from typing import Any

from cachetools import LRUCache
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

KEY_BYTES = 300

_stores: dict[str, LRUCache[str, Any]] = {}
_lock = threading.Lock()


def sized(megabytes: float) -> LRUCache[Any, Any]:
    return LRUCache(megabytes * 1e6, lambda value: sys.getsizeof(value) + KEY_BYTES)


class SizedCache(BaseCache):
    """Nothing expires, since nothing that is kept here can go stale."""

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._store = _stores.setdefault(name, sized(params["OPTIONS"]["MEGABYTES"]))

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        with _lock:
            return self._store.get(key, default)

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        with _lock, suppress(ValueError):  # it is bigger than the whole cache
            self._store[key] = value

    def clear(self) -> None:
        with _lock:
            self._store.clear()
