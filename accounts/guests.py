"""Where the host allows it, a visitor becomes a guest on their first change."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils import timezone

from accounts import limits
from accounts.models import User, digest
from core.errors import Forbidden
from core.ids import new_id

FIRST_VISIT_LASTS = timedelta(minutes=1)


class SignInNeeded(Exception):
    """Not a Problem, since a page would show that in place of leaving for the sign-in page."""


def create_guest() -> User:
    return User.objects.create(**_guest_fields())


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def actor(request: HttpRequest) -> User:
    """The user behind a change. A visitor is made a guest and signed in."""
    if user := visitor(request):
        return user
    if not settings.GUESTS:
        raise SignInNeeded
    limits.new_guest(request)
    # Taps sent at once share no session yet, but they do share the CSRF cookie.
    cookie = request.META.get("CSRF_COOKIE")
    guest = _guest_for(digest(cookie)) if cookie else create_guest()
    login(request, guest)
    return guest


def with_password(user: User) -> User:
    if user.is_guest:
        raise Forbidden("A guest has no password or mail address. Sign up first.")
    return user


def _guest_for(visit: str) -> User:
    too_old = timezone.now() - FIRST_VISIT_LASTS
    User.objects.filter(first_visit=visit, date_joined__lt=too_old).update(first_visit=None)
    return User.objects.get_or_create(first_visit=visit, defaults=_guest_fields())[0]


def _guest_fields() -> dict[str, Any]:
    return {"username": f"guest-{new_id()}", "is_guest": True, "password": make_password(None)}
