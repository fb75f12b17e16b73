"""The one way in which a user is deleted."""

import time

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.signals import leaving
from core.locks import shut_out_user

BETWEEN_BATCHES = 0.15
"""Seconds. A writer that waits for SQLite's lock tries for it only ten times a second."""


def delete_user(user: User) -> None:
    delete_users(User.objects.filter(pk=user.pk))


def delete_users(users: QuerySet[User]) -> int:
    """One at a time, so that the site is not held up, and only those who still match."""
    deleted = 0
    for id in list(users.values_list("pk", flat=True)):
        with transaction.atomic():
            shut_out_user(id)
            if not User.objects.filter(pk=id, pk__in=users.values("pk")).exists():
                continue
            is_gone = _delete_a_batch(id)
        while not is_gone:
            time.sleep(BETWEEN_BATCHES)
            is_gone = _delete_a_batch(id)
        deleted += 1
    return deleted


@transaction.atomic
def _delete_a_batch(user_id: str) -> bool:
    """Whether the user has now gone."""
    shut_out_user(user_id)
    if user := User.objects.filter(pk=user_id).first():
        if any(has_more for _, has_more in leaving.send(User, user=user)):
            return False
        User.objects.select_for_update().get(pk=user_id).delete()
    return True
