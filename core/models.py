from django.conf import settings
from django.db import models

from core.ids import new_id
from core.shapes import ID_LENGTH
from core.shapes import VisibilityName as VisibilityName


class Visibility(models.TextChoices):
    PRIVATE = "private", "Private"
    LINK = "link", "Anyone with the link"
    PUBLIC = "public", "Public"


class Identified(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)

    class Meta:
        abstract = True


class Shareable(Identified):
    """Something that a user makes, owns and may let others read."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="%(class)ss")
    visibility = models.CharField(max_length=7, choices=Visibility, default=Visibility.PRIVATE)
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True

    @property
    def is_shared(self) -> bool:
        return self.visibility != Visibility.PRIVATE


class Receipt(models.Model):
    """The answer to a request that carried an idempotency key."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64, help_text="A digest of the route and the caller's key.")
    request = models.CharField(max_length=64, help_text="A digest of the body.")
    answer = models.TextField()
    is_refusal = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return self.key


class Tally(models.Model):
    """How much of a rate limit someone has used."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A digest of what and who.")
    count = models.PositiveIntegerField(default=0)
    ends = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
