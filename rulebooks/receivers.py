from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from accounts.archive import file_name
from accounts.models import User
from accounts.quota import length_of
from accounts.signals import exporting, measuring, merging
from rulebooks import files
from rulebooks.models import Draft, Shelving, from_json


@receiver(merging)
def move_rulebooks(guest: User, into: User, **kwargs: Any) -> None:
    guest.drafts.update(owner=into)
    guest.shelvings.exclude(version__in=into.shelvings.values("version")).update(user=into)


@receiver(exporting)
def export_rulebooks(user: User, **kwargs: Any) -> Iterator[tuple[str, bytes]]:
    shelved = user.shelvings.values_list("version", "version__content")
    for kind, rows in (
        ("rulebooks", shelved),
        ("drafts", user.drafts.values_list("pk", "content")),
    ):
        for id, content in rows.iterator(50):
            book = from_json(content)
            yield file_name(kind, book.name, id), files.write(book, "json")


@receiver(measuring)
def measure_rulebooks(user_id: str, **kwargs: Any) -> int:
    """A version stays for good, and counts for all who have it."""
    shelved = length_of(Shelving.objects.filter(user=user_id), "version__content")
    return shelved + length_of(Draft.objects.filter(owner=user_id), "content", "previous")
