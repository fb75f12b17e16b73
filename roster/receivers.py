from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from accounts.archive import file_name, readable_json
from accounts.merging import move_named
from accounts.models import User
from accounts.quota import length_of
from accounts.signals import exporting, leaving, measuring, merging
from roster import models
from roster.formats import FORMATS
from roster.loading import load_each
from roster.loadouts import loadouts_of
from roster.saving import ROW_BYTES, erase

PRIMATES_AT_ONCE = 1000


@receiver(merging)
def move_troops(guest: User, into: User, **kwargs: Any) -> None:
    guest.troops.update(owner=into)
    move_named(guest.loadouts.all(), into)


@receiver(exporting)
def export_troops(user: User, **kwargs: Any) -> Iterator[tuple[str, bytes]]:
    yield "loadouts.json", readable_json(loadouts_of(user.pk))
    for roster in load_each(list(user.troops.all())):
        content = FORMATS["json"].write(roster.troop, roster.book)
        yield file_name("troops", roster.row.name, roster.row.pk), content


@receiver(measuring)
def measure_troops(user_id: str, **kwargs: Any) -> int:
    troops = models.Troop.objects.filter(owner=user_id)
    parts: list[Any] = [models.Platoon, models.Squad, models.Vehicle, models.Weapon]
    rows = sum(part.objects.filter(troop__in=troops).count() for part in parts)
    rows += models.AmmoPurchase.objects.filter(weapon__troop__in=troops).count()
    return (
        ROW_BYTES * rows
        + length_of(troops, "notes", each=ROW_BYTES)
        + length_of(models.Primate.objects.filter(troop__in=troops), "notes", each=ROW_BYTES)
        + length_of(models.UndoStep.objects.filter(troop__in=troops), "other_side")
    )


@receiver(leaving)
def drop_troops(user: User, **kwargs: Any) -> bool:
    """A battle holds its own copy of each troop, and so loses nothing."""
    ids = list(user.troops.select_for_update().order_by("pk").values_list("pk", flat=True))
    primates = models.Primate.objects.filter(troop__owner=user).order_by("troop")
    last = primates.values_list("troop", flat=True)[PRIMATES_AT_ONCE:].first()
    erase(user.troops.filter(pk__lte=last) if last else user.troops.all())
    return last is not None and last != ids[-1]
