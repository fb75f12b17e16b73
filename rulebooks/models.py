from functools import lru_cache

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from core.models import Identified
from core.shapes import ID_LENGTH, NAME_LENGTH
from rulebooks.catalogue import Rulebook
from rulebooks.differences import with_true_standing
from rulebooks.starter import starter, starters


def from_json(content: str) -> Rulebook:
    return msgspec.json.decode(content, type=Rulebook)


class Version(models.Model):
    """One rulebook as it was published. It never changes: its id is a digest of its content.

    It has no owner. Whoever has its id, from a link or a troop, may read it.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    # Text, because PostgreSQL's JSON type would lose the order of the entries.
    content = models.TextField(editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Shelving(models.Model):
    """A version that a user has published, imported or built on, and so is offered again."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="shelvings")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "version"], name="shelved_once")]

    def __str__(self) -> str:
        return self.version_id


class Draft(Identified):
    """Where edits gather. It is its owner's alone, and only `rulebooks.writer` changes it."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    base = models.ForeignKey(Version, models.PROTECT, related_name="+")
    content = models.TextField()
    previous = models.TextField(blank=True, help_text="The content before the last edit.")
    revision = models.PositiveIntegerField(default=0)
    discarded = models.BooleanField(default=False)
    updated = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.book.name

    def get_absolute_url(self) -> str:
        return reverse("draft", args=[self.pk])

    @property
    def book(self) -> Rulebook:
        return from_json(self.content)


def as_published(version_id: str) -> Rulebook:
    """Exactly the content that has this id: for exports and forks."""
    return starters().get(version_id) or from_json(Version.objects.get(pk=version_id).content)


@lru_cache(maxsize=128)
def rulebook(version_id: str) -> Rulebook:
    """The version to play with and to show."""
    return starters().get(version_id) or with_true_standing(as_published(version_id), starter())
