"""Deletes the parts that were removed from troops, once no undo or campaign record has them."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from core import bulk
from roster import models
from roster.rules.edits.base import places
from roster.saving import PARTS
from roster.treasurer import treasurer
from roster.writer import other_side


def prune() -> None:
    removed = (part.objects.filter(deleted=True).values_list("troop", flat=True) for part in PARTS)
    for id in {id for ids in removed for id in ids.distinct()}:
        if row := models.Troop.objects.filter(pk=id).first():
            _prune(row)


def _prune(row: models.Troop) -> None:
    needed = set(treasurer().remembered(row))
    for step in row.steps.iterator(1):
        needed.update(place.part.id for place in places(other_side(step)))
    with transaction.atomic():
        if not models.Troop.objects.select_for_update().filter(pk=row.pk, revision=row.revision):
            return
        for part in reversed(PARTS):
            gone = part.objects.filter(troop=row, deleted=True)
            for child in (each for each in part._meta.related_objects if not each.hidden):
                held = child.related_model.objects.filter(**{child.field.name: OuterRef("pk")})
                gone = gone.exclude(Exists(held))
            bulk.delete_by(part, "id", set(gone.values_list("pk", flat=True)) - needed)
