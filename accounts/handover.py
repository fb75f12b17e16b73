"""Carrying a user to another device, by a link or a typed code that works once and not for long."""

import re
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.merging import absorb
from accounts.models import Handover, User, digest
from core.errors import NotFound
from core.ids import code_to_type

LINK_LASTS = timedelta(minutes=10)
CODE_LENGTH = 12
"""59 bits, and wrong guesses are limited."""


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


def offered(secret: str) -> Handover:
    live = Handover.objects.filter(expires__gt=timezone.now(), user__is_active=True)
    found = live.filter(digest=digest(secret)).first()
    if found is None:
        raise _spent()
    return found


@transaction.atomic
def accept(secret: str, current: User | None) -> User:
    """The user to sign in as. A guest who is already on this device brings all their things."""
    handover = offered(secret)
    user = handover.user
    if not Handover.objects.filter(digest=handover.digest).delete()[0]:
        raise _spent()
    absorb(current, user)
    return user


def _spent() -> NotFound:
    return NotFound(
        "That link or code is wrong, was already used, or has expired. "
        "Make a new one on the other device."
    )
