from functools import lru_cache

import msgspec
from django.db import models

from core.shapes import ID_LENGTH, NAME_LENGTH
from rulebooks.catalogue import Rulebook
from rulebooks.starter import starters


class Version(models.Model):
    """One rulebook as it was published. It never changes: its id is a digest of its content."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    # Text, because PostgreSQL's JSON type would lose the order of the entries.
    content = models.TextField(editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


@lru_cache(maxsize=128)
def rulebook(version_id: str) -> Rulebook:
    if version_id in starters():
        return starters()[version_id]
    return msgspec.json.decode(Version.objects.get(pk=version_id).content, type=Rulebook)
