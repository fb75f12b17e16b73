"""Carrying a user to another device, or back to one that forgot them, by a link or a code."""

import re
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.merging import absorb
from accounts.models import Handover, User, digest
from core.errors import Forbidden, NotFound
from core.ids import code_to_type

LINK_LASTS = timedelta(minutes=10)
CODE_LENGTH = 12
"""59 bits, and wrong guesses are limited."""
RECOVERY_LENGTH = 20


def offer(user: User) -> tuple[str, datetime]:
    """The link's secret and when it expires. Any earlier link stops working."""
    secret, expires = code_to_type(CODE_LENGTH), timezone.now() + LINK_LASTS
    Handover.objects.update_or_create(
        user=user, defaults={"digest": digest(secret), "expires": expires}
    )
    return secret, expires


def grouped(secret: str) -> str:
    return " ".join(re.findall("....", secret))


def as_offered(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper()


def renew_recovery(user: User) -> str:
    """A guest's code that lasts, and works again and again. Any earlier one stops working."""
    if not user.is_guest:
        raise Forbidden("An account needs no recovery code. Its password lets you back in.")
    secret = code_to_type(RECOVERY_LENGTH)
    User.objects.filter(pk=user.pk).update(recovery=digest(secret))
    return secret


def offered(secret: str) -> User:
    """Whom this link or code leads to."""
    live = Handover.objects.filter(digest=digest(secret), expires__gt=timezone.now())
    led_to = Q(pk__in=live.values("user")) | Q(is_guest=True, recovery=digest(secret))
    if (user := User.objects.filter(led_to, is_active=True).first()) is None:
        raise _spent()
    return user


@transaction.atomic
def accept(secret: str, current: User | None) -> User:
    """The user to sign in as. A guest who is already on this device brings all their things."""
    user = offered(secret)
    absorb(current, user)
    is_spent = not Handover.objects.filter(digest=digest(secret)).delete()[0]
    if is_spent and user.recovery != digest(secret):
        raise _spent()
    return user


def _spent() -> NotFound:
    return NotFound(
        "That link or code is wrong, was already used, or has expired. "
        "Make a new one on the other device."
    )
