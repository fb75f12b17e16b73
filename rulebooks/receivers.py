from typing import Any

from django.dispatch import receiver

from accounts.archive import file_name
from accounts.models import User
from accounts.signals import exporting, merging
from rulebooks import files
from rulebooks.models import as_published


@receiver(merging)
def move_rulebooks(guest: User, into: User, **kwargs: Any) -> None:
    guest.drafts.update(owner=into)
    guest.shelvings.exclude(version__in=into.shelvings.values("version")).update(user=into)


@receiver(exporting)
def export_rulebooks(user: User, **kwargs: Any) -> dict[str, bytes]:
    shelved = user.shelvings.values_list("version", flat=True)
    books = [("rulebooks", id, as_published(id)) for id in shelved]
    books += [("drafts", draft.pk, draft.book) for draft in user.drafts.all()]
    return {file_name(kind, book.name, id): files.write(book, "json") for kind, id, book in books}
