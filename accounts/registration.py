"""Signing up, as far as the host allows it."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts import limits
from accounts.forms import SignUpForm
from accounts.models import NAME_TAKEN, Invitation, User, digest
from core.errors import Forbidden, Refusal

_SPENT = "This invitation was already used, or has expired. Ask the site's admin for a new one."
_SIGNED_UP = "You already have an account. Sign out to make another."


def invitation_path(invitation: Invitation) -> str:
    """Saves the invitation. Its link can't be had again."""
    return reverse("invited", args=[invitation.issue()])


def sign_up_form(current: User | None, secret: str, data: Mapping[str, Any] | None) -> SignUpForm:
    """A guest's own row becomes the account, so nothing has to move."""
    if current and not current.is_guest:
        raise Refusal("signed-up", _SIGNED_UP)
    if settings.SIGN_UP == "closed":
        raise Forbidden("Sign-up is closed here. Ask the site's admin for an account.")
    if settings.SIGN_UP == "invite" and not _open_invitation(secret).exists():
        needed = "Sign-up is by invitation here. Ask the site's admin for a link."
        raise Forbidden(_SPENT if secret else needed)
    # A copy, since a form writes to its instance even when it is refused.
    return SignUpForm(data, instance=current and User.objects.get(pk=current.pk))


def sign_up(request: HttpRequest, form: SignUpForm, secret: str) -> User | None:
    """The account, or None with the reasons on the form."""
    if not form.is_valid():
        return None
    try:
        limits.signing_up(request)
    except ValidationError as error:
        form.add_error(None, error)
        return None
    user: User = form.save(commit=False)
    try:
        with transaction.atomic():
            guest = User.objects.filter(pk=user.pk, is_guest=True)
            if user.is_guest and not guest.update(is_guest=False):
                raise Refusal("signed-up", _SIGNED_UP)
            user.is_guest, user.first_visit = False, None
            user.save()
            is_invited = _open_invitation(secret).update(used=timezone.now(), used_by=user)
            if settings.SIGN_UP == "invite" and not is_invited:
                raise Forbidden(_SPENT)
    except IntegrityError:
        form.add_error("username", ValidationError(NAME_TAKEN, "unique"))
        return None
    return user


def _open_invitation(secret: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(digest=digest(secret), used=None, expires__gt=timezone.now())
