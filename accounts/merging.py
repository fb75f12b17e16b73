"""A guest who turns out to be someone else brings all their things along."""

from contextlib import suppress
from datetime import timedelta
from itertools import count
from typing import Any

from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from accounts.models import User, digest
from accounts.signals import clashing, merging
from core.errors import Forbidden
from core.locks import shut_out_user
from core.shapes import NAME_LENGTH

TICKET_LASTS = timedelta(minutes=10)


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


def losses(current: User | None, into: User) -> list[str]:
    """What `absorb` could not keep, in a player's words."""
    if current is None or current == into or not current.is_guest:
        return []
    answers = clashing.send(User, guest=current, into=into)
    return [loss for _, found in answers for loss in found or ()]


def ticket_for(guest: User, into: User) -> str:
    """Stands for the password that a guest has just given, while they think the losses over."""
    return signing.dumps([into.pk, digest(into.get_session_auth_hash())], salt=f"merge {guest.pk}")


def user_with_ticket(guest: User | None, ticket: str) -> User:
    with suppress(signing.BadSignature):
        id, password = signing.loads(
            ticket, salt=f"merge {guest and guest.pk}", max_age=TICKET_LASTS
        )
        user = User.objects.filter(pk=id, is_active=True).first()
        if user and constant_time_compare(password, digest(user.get_session_auth_hash())):
            return user
    raise Forbidden("That took too long. Sign in again.")


def move_named(rows: QuerySet[Any], into: User) -> None:
    """For rows whose `name` is unique to their `owner`. One that would clash gets a number."""
    taken = set(rows.model.objects.filter(owner=into).values_list("name", flat=True))
    for row in rows:
        stem = row.name[: NAME_LENGTH - 4]
        names = (f"{stem} {n}" if n > 1 else row.name for n in count(1))
        row.owner, row.name = into, next(name for name in names if name not in taken)
        row.save()
        taken.add(row.name)
