"""Who may see and change a troop: 404 for a stranger, 403 for a reader who isn't its owner."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from accounts.models import User
from core.errors import Forbidden, NotFound
from core.prepared import prepared
from roster.models import Troop
from roster.treasurer import treasurer


@prepared
def _troops_with(id: str) -> QuerySet[Troop]:
    return Troop.objects.filter(pk=id)


def troop_to_read(user: User | AnonymousUser, id: str) -> Troop:
    troop = next(iter(_troops_with(id)), None)
    if troop is None or not (
        troop.is_shared
        or troop.owner_id == user.pk
        or (troop.has_treasury and treasurer().may_read(troop, user.pk))
    ):
        raise NotFound("There is no such troop, or it is private.")
    return troop


def troop_to_edit(user: User | AnonymousUser, id: str) -> Troop:
    troop = troop_to_read(user, id)
    if troop.owner_id != user.pk:
        raise Forbidden("Only its owner can change this troop. Make a copy to edit your own.")
    return troop
