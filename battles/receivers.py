from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Sum
from django.dispatch import receiver

from accounts.archive import file_name
from accounts.models import User
from accounts.quota import length_of
from accounts.signals import exporting, leaving, measuring, merging
from battles import files, seats
from battles.access import battles_of
from battles.models import Battle, Entry, Player
from battles.seats import BATTLES_AT_ONCE
from rulebooks.models import as_published


@receiver(merging)
def move_battles(guest: User, into: User, **kwargs: Any) -> None:
    guest.battles.update(owner=into)
    already_there = Player.objects.filter(
        user=into, battle=OuterRef("battle"), seat=OuterRef("seat")
    )
    guest.seats.exclude(Exists(already_there)).update(user=into)
    Entry.objects.filter(author=guest).update(author=into)


@receiver(exporting)
def export_battles(user: User, **kwargs: Any) -> Iterator[tuple[str, bytes]]:
    log = Prefetch("entries", Entry.objects.defer("checkpoint").order_by("seq"))
    published = lru_cache(BATTLES_AT_ONCE)(as_published)
    for battle in battles_of(user).prefetch_related(log).iterator(BATTLES_AT_ONCE):
        content = files.write_log(battle, battle.entries.all(), published(battle.rulebook_id))
        yield file_name("battles", battle.title, battle.pk), content


@receiver(measuring)
def measure_battles(user_id: str, **kwargs: Any) -> int:
    battles = Battle.objects.filter(owner=user_id)
    logs: int = battles.aggregate(bytes=Sum("log_bytes", default=0))["bytes"]
    checkpoints = length_of(Entry.objects.filter(battle__in=battles), "checkpoint")
    return logs + checkpoints + length_of(battles, "state_json")


@receiver(leaving)
def leave_battles(user: User, **kwargs: Any) -> None:
    seats.abandon(user, battles_of(user))
