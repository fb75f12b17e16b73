import secrets
import unicodedata
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from core.models import Identified
from core.shapes import NAME_LENGTH

INVITATION_LASTS = timedelta(days=14)
NAME_TAKEN = "Someone already has that username."


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=folded(username))


class User(Identified, auth.AbstractUser):
    # SQLite's own lower() knows only A to Z, so no index on the username would do.
    username_key = models.CharField(max_length=64, unique=True, editable=False)
    is_guest = models.BooleanField("guest", default=False)
    last_seen = models.DateField(default=timezone.localdate, editable=False)
    first_visit = models.CharField(  # noqa: DJ001 (only nulls may repeat)
        max_length=64,
        null=True,
        unique=True,
        editable=False,
        help_text="Tells the browser that made this guest, so that two first taps make one guest.",
    )
    recovery = models.CharField(  # noqa: DJ001 (only nulls may repeat)
        max_length=64,
        null=True,
        unique=True,
        editable=False,
        help_text="A digest of the code that lets this guest back in.",
    )

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **kwargs: Any) -> None:
        self.username_key = folded(self.username)
        super().save(**kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(username_key=folded(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": ValidationError(NAME_TAKEN, "unique")})

    def mark_seen(self) -> None:
        if self.last_seen < (today := timezone.localdate()):
            User.objects.filter(pk=self.pk).update(last_seen=today)


class Token(Identified):
    """An API token. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    read_only = models.BooleanField(default=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or "Unnamed token"

    @classmethod
    def issue(cls, user: User, **fields: Any) -> str:
        secret = f"bnd_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, digest=digest(secret), **fields)
        return secret


class Handover(models.Model):
    """A user's open link for carrying on from another device."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Handover of {self.user}"


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LASTS


class Invitation(Identified):
    """A link that lets one person sign up. Only its digest is kept."""

    note = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Whom it is for.")
    digest = models.CharField(max_length=64, db_index=True, editable=False)
    expires = models.DateTimeField(default=invitation_expiry)
    used = models.DateTimeField(null=True, editable=False)
    used_by = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="+")

    def __str__(self) -> str:
        return self.note or "Invitation"

    def issue(self) -> str:
        secret = secrets.token_urlsafe(24)
        self.digest = digest(secret)
        self.save()
        return secret


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def folded(username: str | None) -> str:
    """A digest, since folding can lengthen a name."""
    return digest(unicodedata.normalize("NFKC", username or "").casefold())
