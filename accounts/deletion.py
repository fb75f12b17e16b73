"""The one way in which a user is deleted."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.signals import leaving
from core.locks import shut_out_user


def delete_user(user: User) -> None:
    delete_users(User.objects.filter(pk=user.pk))


def delete_users(users: QuerySet[User]) -> int:
    """One at a time, so that the site is not held up, and only those who still match."""
    deleted = 0
    for id in list(users.values_list("pk", flat=True)):
        with transaction.atomic():
            shut_out_user(id)
            if user := User.objects.filter(pk=id, pk__in=users.values("pk")).first():
                leaving.send(User, user=user)
                User.objects.select_for_update().get(pk=id).delete()
                deleted += 1
    return deleted
