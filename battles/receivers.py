from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import merging
from battles.models import Entry, Player


@receiver(merging)
def move_battles(guest: User, into: User, **kwargs: Any) -> None:
    guest.battles.update(owner=into)
    already_there = Player.objects.filter(
        user=into, battle=OuterRef("battle"), seat=OuterRef("seat")
    )
    guest.seats.exclude(Exists(already_there)).update(user=into)
    guest.cards.exclude(name__in=into.cards.values("name")).update(owner=into)
    Entry.objects.filter(author=guest).update(author=into)
