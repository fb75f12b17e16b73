"""Rate limits. They are counted in the database, so that every process shares them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from math import ceil

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from core.errors import TooFast
from core.models import Tally
from core.words import counted

REFUSAL = "bandolier.too_fast"
"""Where a request's META keeps its refusal, for a page that shows it and carries on."""


@dataclass(frozen=True)
class Rate:
    """At most so many in the minutes that follow the first. `what` completes “Too many …”."""

    what: str
    most: int
    minutes: int
    who: tuple[str | None, ...] = ()

    def of(self, *who: str | None) -> "Rate":
        """For one player, network or the like. It doesn't apply to None, as a visitor's id is."""
        return replace(self, who=who)

    @property
    def key(self) -> str:
        return sha256(repr(self).encode()).hexdigest()


def network(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to pick addresses from."""
    try:
        long = IPv6Address(address)
    except ValueError:
        return address
    return str(long.ipv4_mapped or IPv6Network((int(long), 64), strict=False))


def count(request: HttpRequest, *rates: Rate) -> list[Tally]:
    """Counts towards all of them, or none: whoever keeps trying uses up nothing of the others'."""
    if not settings.RATE_LIMITS:
        return []
    # Durable, since a count must outlast the rollback of the request that it counts.
    with transaction.atomic(durable=True):
        tallies = [_add_one(request, rate) for rate in rates if None not in rate.who]
        over = Tally.objects.select_for_update(skip_locked=True).filter(ends__lt=timezone.now())
        Tally.objects.filter(pk__in=over).delete()
    return tallies


@contextmanager
def guess(request: HttpRequest, *rates: Rate) -> Iterator[None]:
    """Counts unless the block succeeds. It counts first, so guesses sent at once gain nothing."""
    tallies = count(request, *rates)
    yield
    for tally in tallies:
        Tally.objects.filter(pk=tally.pk, ends=tally.ends).update(count=F("count") - 1)


def _add_one(request: HttpRequest, rate: Rate) -> Tally:
    now = timezone.now()
    tally, _ = Tally.objects.select_for_update().get_or_create(key=rate.key, defaults={"ends": now})
    if tally.ends <= now or not tally.count:
        tally.count, tally.ends = 0, now + timedelta(minutes=rate.minutes)
    if tally.count >= rate.most:
        seconds = ceil((tally.ends - now).total_seconds())
        message = f"Too many {rate.what}. Try again in {counted(ceil(seconds / 60), 'minute')}."
        refusal = request.META[REFUSAL] = TooFast(message, seconds)
        raise refusal
    tally.count += 1
    tally.save()
    return tally
