from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import merging


@receiver(merging)
def move_rulebooks(guest: User, into: User, **kwargs: Any) -> None:
    guest.drafts.update(owner=into)
    guest.shelvings.exclude(version__in=into.shelvings.values("version")).update(user=into)
