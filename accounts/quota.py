"""How much each user may store."""

import threading
from typing import Any

from cachetools import LRUCache
from django.conf import settings
from django.db.models import QuerySet, Sum, Value
from django.db.models.functions import Length
from msgspec import Struct

from accounts.models import User
from accounts.signals import measuring
from core.errors import OverQuota
from core.words import number

MEGABYTE = 1_000_000
MEASURE_EVERY = 250_000
"""Measuring reads all that a user has, so it waits until they have added this many bytes."""
LEEWAY = 2
"""A game under way, or an edit that adds nothing, may go on to this many times the quota."""

_unmeasured: LRUCache[str, int] = LRUCache(10_000)
_lock = threading.Lock()


class Quota(Struct):
    """In bytes. With no limit, `most` is null."""

    used: int
    most: int | None


def quota_of(user_id: str) -> Quota:
    is_guest = User.objects.filter(pk=user_id, is_guest=True).exists()
    most = round((settings.GUEST_QUOTA_MB if is_guest else settings.QUOTA_MB) * MEGABYTE)
    sizes: list[tuple[Any, Any]] = measuring.send(User, user_id=user_id)
    return Quota(sum(size for _, size in sizes), most or None)


def require_room(user_id: str, adding: int, times: int = 1) -> None:
    with _lock:
        if (unmeasured := _unmeasured.get(user_id, 0) + adding) < MEASURE_EVERY:
            _unmeasured[user_id] = unmeasured
            return
    quota = quota_of(user_id)
    is_full = quota.most is not None and quota.used + adding > times * quota.most
    with _lock:
        _unmeasured[user_id] = MEASURE_EVERY * is_full
    if quota.most and is_full:
        raise OverQuota(
            f"There is no room for that: a player may keep {number(quota.most / MEGABYTE)} MB. "
            "Its owner can delete a troop or a battle, or ask the site's host for more."
        )


def length_of(rows: QuerySet[Any], *fields: str, each: int = 0) -> int:
    """For `measuring`: these fields of the rows, and so many bytes more for each row."""
    lengths: Any = sum(map(Length, fields), Value(each))
    return int(rows.aggregate(total=Sum(lengths, default=0))["total"])
