"""Nobody needs an account: a visitor becomes a guest on their first change."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User, digest
from core.ids import new_id

FIRST_VISIT_LASTS = timedelta(minutes=1)


def create_guest() -> User:
    return User.objects.create(**_guest_fields())


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def actor(request: HttpRequest) -> User:
    """The user behind a change. A visitor is made a guest and signed in."""
    if user := visitor(request):
        return user
    # Taps sent at once share no session yet, but they do share the CSRF cookie.
    cookie = request.META.get("CSRF_COOKIE")
    guest = _guest_for(digest(cookie)) if cookie else create_guest()
    login(request, guest)
    return guest


def _guest_for(visit: str) -> User:
    too_old = timezone.now() - FIRST_VISIT_LASTS
    User.objects.filter(first_visit=visit, date_joined__lt=too_old).update(first_visit=None)
    return User.objects.get_or_create(first_visit=visit, defaults=_guest_fields())[0]


def _guest_fields() -> dict[str, Any]:
    return {"username": f"guest-{new_id()}", "is_guest": True, "password": make_password(None)}
