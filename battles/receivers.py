from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.apps import apps as installed_apps
from django.core.exceptions import FieldDoesNotExist
from django.db.models import Exists, OuterRef, Prefetch, Sum
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from msgspec import DecodeError

from accounts.archive import file_name
from accounts.models import User
from accounts.quota import length_of
from accounts.signals import exporting, leaving, measuring, merging
from battles import files, formats, seats
from battles.access import battles_of
from battles.games import GAMES
from battles.models import Battle, Entry, Player
from battles.seats import BATTLES_AT_ONCE
from core.errors import Problem
from rulebooks.models import as_published, rulebook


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
        yield file_name("battles", str(battle), battle.pk), content


@receiver(measuring)
def measure_battles(user_id: str, **kwargs: Any) -> int:
    battles = Battle.objects.filter(owner=user_id)
    logs: int = battles.aggregate(bytes=Sum("log_bytes", default=0))["bytes"]
    checkpoints = length_of(Entry.objects.filter(battle__in=battles), "checkpoint")
    return logs + checkpoints + length_of(battles, "state_json")


@receiver(leaving)
def leave_battles(user: User, **kwargs: Any) -> None:
    seats.abandon(user, battles_of(user))


@receiver(post_migrate, sender=installed_apps.get_app_config("battles"))
def fill_in_progress(using: str, apps: Any = installed_apps, **kwargs: Any) -> None:
    """For battles that an earlier release stored. No migration could: it takes today's rules."""
    try:
        (model := apps.get_model("battles", "Battle"))._meta.get_field("progress_json")
    except (LookupError, FieldDoesNotExist):  # migrated back
        return
    blank = model.objects.using(using).filter(progress_json="", game_key__in=GAMES)
    for id in list(blank.values_list("pk", flat=True)):
        row = blank.filter(pk=id)
        for key, version, json in row.values_list("game_key", "rulebook", "state_json"):
            # One that can't be read is listed by its title, and must not stop the site starting.
            with suppress(Problem, DecodeError):
                state = formats.read_state(GAMES[key], json, rulebook(version))
                row.update(progress_json=formats.write_progress(GAMES[key], state))
