"""A guest who turns out to be someone else brings all their things along."""

from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.signals import merging
from core.locks import shut_out_user
from core.shapes import NAME_LENGTH


@transaction.atomic
def absorb(current: User | None, into: User) -> None:
    """Does nothing unless `current` is still a guest."""
    if current is None or current == into:
        return
    for id in sorted([current.pk, into.pk]):
        shut_out_user(id)
    if guest := User.objects.filter(pk=current.pk, is_guest=True).first():
        merging.send(User, guest=guest, into=into)
        guest.tokens.update(user=into)
        User.objects.select_for_update().get(pk=guest.pk).delete()
        User.objects.filter(pk=into.pk, is_guest=True, recovery=None).update(
            recovery=guest.recovery
        )


def move_named(rows: QuerySet[Any], into: User) -> None:
    """For rows whose `name` is unique to their `owner`. One that would clash gets a number."""
    taken = set(rows.model.objects.filter(owner=into).values_list("name", flat=True))
    for row in rows:
        stem = row.name[: NAME_LENGTH - 4]
        names = (f"{stem} {n}" if n > 1 else row.name for n in count(1))
        row.owner, row.name = into, next(name for name in names if name not in taken)
        row.save()
        taken.add(row.name)
