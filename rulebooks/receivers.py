from typing import Any

from django.dispatch import receiver

from accounts.handover import merging
from accounts.models import User


@receiver(merging)
def move_rulebooks(guest: User, into: User, **kwargs: Any) -> None:
    guest.drafts.update(owner=into)
    guest.shelvings.exclude(version__in=into.shelvings.values("version")).update(user=into)
