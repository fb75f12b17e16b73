"""The one writer of drafts and versions."""

from django.db import transaction
from msgspec.structs import replace

from accounts.models import User
from accounts.quota import LEEWAY, require_room
from core.errors import Refusal
from core.shapes import NAME_LENGTH, to_json
from rulebooks.access import version_to_read
from rulebooks.catalogue import LAST_EDITION, Rulebook, version_id
from rulebooks.checks import loose_ends
from rulebooks.edits import DraftEdit, RenameDraft, UndoDraft, edited
from rulebooks.models import Draft, Shelving, Version, as_published, from_json
from rulebooks.starter import starters


def shelve(user_id: str, version: str) -> None:
    if version not in starters():
        Shelving.objects.get_or_create(user_id=user_id, version_id=version)


@transaction.atomic
def store(user_id: str, book: Rulebook) -> str:
    """The id of the version with this content, which may have been here already."""
    id, content = version_id(book), to_json(book)
    if Version.objects.get_or_create(id=id, defaults={"name": book.name, "content": content})[1]:
        require_room(user_id, len(content))
    shelve(user_id, id)
    return id


def fork(user: User, version: str, name: str | None = None) -> Draft:
    version_to_read(version)
    book = as_published(version)
    if name is None and version in starters():
        name = "House rules"
    book = replace(book, name=(name or book.name).strip()[:NAME_LENGTH])
    require_room(user.pk, len(content := to_json(book)))
    return Draft.objects.create(owner=user, base_id=version, content=content)


@transaction.atomic
def edit(draft_id: str, request: DraftEdit) -> str:
    """Makes the edit, and says what it did."""
    draft = _lock(draft_id, request.expected_revision)
    if isinstance(request, UndoDraft):
        if not draft.previous:
            raise Refusal("nothing-to-undo", "There is nothing to undo.")
        book, summary = from_json(draft.previous), "Undid the last edit"
    elif isinstance(request, RenameDraft):
        book = replace(draft.book, name=request.name.strip())
        summary = f"Named the rulebook {book.name}"
    else:
        book, summary = edited(draft.book, request, as_published(draft.base_id))
    growth = len(content := to_json(book)) - len(draft.previous)
    require_room(draft.owner_id, max(0, growth), LEEWAY)
    draft.previous, draft.content = draft.content, content
    draft.revision += 1
    draft.save()
    return summary


@transaction.atomic
def publish(draft_id: str, expected_revision: int | None = None) -> str:
    """The new version's id. The draft goes on from that version."""
    draft = _lock(draft_id, expected_revision)
    book, base = draft.book, as_published(draft.base_id)
    for fault in loose_ends(book):
        raise Refusal("injury-chart" if fault.path == "/injuries" else "refund", fault.plain)
    if book == base:
        raise Refusal("nothing-to-publish", "Nothing has changed since the last version.")
    book = replace(book, edition=base.edition + 1 if book.name == base.name else 1)
    if book.edition > LAST_EDITION:
        message = f"A rulebook has at most {LAST_EDITION:,} editions. Rename it to start from 1."
        raise Refusal("last-edition", message)
    draft.base_id = store(draft.owner_id, book)
    draft.content, draft.previous = to_json(book), ""
    draft.revision += 1
    draft.save()
    return draft.base_id


def discard(draft: Draft, discarded: bool) -> None:
    """Only marks it, so that it can be restored."""
    draft.discarded = discarded
    draft.save(update_fields=["discarded"])


def _lock(draft_id: str, expected_revision: int | None) -> Draft:
    draft = Draft.objects.select_for_update().get(pk=draft_id)
    if expected_revision not in (None, draft.revision):
        message = (
            "This draft was changed in another tab, so nothing was saved. Check, then try again."
        )
        raise Refusal("stale", message)
    return draft
