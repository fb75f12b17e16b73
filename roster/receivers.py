from typing import Any

from django.dispatch import receiver

from accounts.archive import file_name, readable_json
from accounts.merging import move_named
from accounts.models import User
from accounts.signals import exporting, leaving, merging
from roster.formats import FORMATS
from roster.loading import load
from roster.loadouts import loadouts_of


@receiver(merging)
def move_troops(guest: User, into: User, **kwargs: Any) -> None:
    guest.troops.update(owner=into)
    move_named(guest.loadouts.all(), into)


@receiver(exporting)
def export_troops(user: User, **kwargs: Any) -> dict[str, bytes]:
    files = {"loadouts.json": readable_json(loadouts_of(user.pk))}
    for row in user.troops.all():
        roster = load(row)
        content = FORMATS["json"].write(roster.troop, roster.book)
        files[file_name("troops", row.name, row.pk)] = content
    return files


@receiver(leaving)
def drop_troops(user: User, **kwargs: Any) -> None:
    """A battle holds its own copy of each troop, and so loses nothing."""
    user.troops.all().delete()
