"""Which rulebooks a person is offered, and may read or edit."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from accounts.models import User
from core.errors import NotFound
from rulebooks.catalogue import Rulebook
from rulebooks.models import Draft, Shelving, Version, rulebook
from rulebooks.starter import latest_id, resolved, starters


def version_to_read(id: str) -> Rulebook:
    if id.isalnum() and id.isascii():
        try:
            return rulebook(resolved(id))
        except Version.DoesNotExist:
            pass
    raise NotFound("This site has no such rulebook.")


def shelf_of(user_id: str | None) -> dict[str, Rulebook]:
    """By version id: the starters, then the user's own with the latest first."""
    own = Shelving.objects.filter(user=user_id).order_by("-id").values_list("version", flat=True)
    return {id: rulebook(id) for id in [*starters(), *(own if user_id else [])]}


def latest_first(shelf: dict[str, Rulebook]) -> dict[str, Rulebook]:
    """For pages, which start new things on the latest starter."""
    return {latest_id(): shelf[latest_id()]} | shelf


def drafts_of(user_id: str | None) -> QuerySet[Draft]:
    return Draft.objects.filter(owner=user_id, discarded=False).order_by("-updated")


def draft_to_edit(user: User | AnonymousUser, id: str) -> Draft:
    draft = Draft.objects.filter(pk=id, owner=user.pk).first()
    if draft is None:
        raise NotFound("There is no such draft, or it is someone else's.")
    return draft
