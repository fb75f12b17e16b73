from itertools import count
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import merging
from core.shapes import NAME_LENGTH


@receiver(merging)
def move_troops(guest: User, into: User, **kwargs: Any) -> None:
    guest.troops.update(owner=into)
    taken = set(into.loadouts.values_list("name", flat=True))
    for loadout in guest.loadouts.all():
        stem = loadout.name[: NAME_LENGTH - 4]
        names = (f"{stem} {n}" if n > 1 else loadout.name for n in count(1))
        loadout.owner, loadout.name = into, next(name for name in names if name not in taken)
        loadout.save()
        taken.add(loadout.name)
