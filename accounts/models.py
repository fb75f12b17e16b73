import secrets
from hashlib import sha256

from django.contrib.auth.models import AbstractUser
from django.db import models

from core.models import Identified


class User(Identified, AbstractUser):
    is_guest = models.BooleanField(default=False)
    first_visit = models.CharField(  # noqa: DJ001 (only nulls may repeat)
        max_length=64,
        null=True,
        unique=True,
        editable=False,
        help_text="Tells the browser that made this guest, so that two first taps make one guest.",
    )


class Token(Identified):
    """An API token. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Token of {self.user}"

    @classmethod
    def issue(cls, user: User) -> str:
        secret = f"bnd_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, digest=digest(secret))
        return secret


class Handover(models.Model):
    """A user's open link for carrying on from another device."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Handover of {self.user}"


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
