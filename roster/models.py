"""The rows of a troop. Only `roster.writer` changes them, and no total is ever stored."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from core.models import Identified, Shareable
from core.shapes import KEY_LENGTH, NAME_LENGTH
from roster.rules.troop import ROLE_NAMES
from rulebooks.models import Version


class Troop(Shareable):
    name = models.CharField(max_length=NAME_LENGTH)
    rulebook = models.ForeignKey(Version, models.PROTECT, related_name="troops")
    budget = models.FloatField(null=True, blank=True)
    notes = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)
    # What undo and redo would act on. They repeat the steps, so that a page need not read those.
    next_undo = models.TextField(blank=True)
    next_redo = models.TextField(blank=True)
    archived = models.BooleanField(default=False)
    has_treasury = models.BooleanField(default=False, help_text="A campaign pays for its edits.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("troop", args=[self.pk])


class Part(Identified):
    """Deleting a part only marks it, since undo brings the same row back."""

    # Every part names its troop, so that a whole troop is read with one query a table.
    troop = models.ForeignKey(Troop, models.CASCADE, related_name="%(class)ss")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    deleted = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name or self.id


class Platoon(Part):
    pass


class Squad(Part):
    platoon = models.ForeignKey(Platoon, models.CASCADE, related_name="squads")
    kind = models.CharField(max_length=8, choices={"command": "Command", "standard": "Standard"})


class Primate(Part):
    squad = models.ForeignKey(Squad, models.CASCADE, related_name="primates")
    species = models.CharField(max_length=KEY_LENGTH)
    role = models.CharField(max_length=10, choices=list(ROLE_NAMES.items()))
    fireteam = models.PositiveSmallIntegerField(null=True, blank=True)
    armor = models.JSONField(default=list, blank=True)
    talents = models.JSONField(default=list, blank=True)
    notes = models.TextField(blank=True)


class Vehicle(Part):
    squad = models.ForeignKey(Squad, models.CASCADE, related_name="vehicles")
    vehicle = models.CharField(max_length=KEY_LENGTH)


class Weapon(models.Model):
    id = models.CharField(primary_key=True, max_length=20, help_text="Its carrier's and its slot.")
    troop = models.ForeignKey(Troop, models.CASCADE, related_name="weapons")
    primate = models.ForeignKey(Primate, models.CASCADE, related_name="weapons", null=True)
    vehicle = models.ForeignKey(Vehicle, models.CASCADE, related_name="weapons", null=True)
    slot = models.PositiveSmallIntegerField()
    weapon = models.CharField(max_length=KEY_LENGTH)
    accessories = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="weapon_has_one_carrier",
                condition=models.Q(primate__isnull=True, vehicle__isnull=False)
                | models.Q(primate__isnull=False, vehicle__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return self.weapon


class AmmoPurchase(models.Model):
    """A weapon's load, or one of its spares."""

    LOADED = 0

    weapon = models.ForeignKey(Weapon, models.CASCADE, related_name="purchases")
    position = models.PositiveSmallIntegerField(help_text="0 is the load; spares count from 1.")
    ammo = models.CharField(max_length=KEY_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["weapon", "position"], name="one_purchase_a_position")
        ]

    def __str__(self) -> str:
        return self.ammo


class UndoStep(models.Model):
    """An edit, and the troop on its other side: before it, or after it once it is undone."""

    troop = models.ForeignKey(Troop, models.CASCADE, related_name="steps")
    summary = models.TextField()
    undone = models.BooleanField(default=False)
    format = models.PositiveSmallIntegerField(default=1)
    other_side = models.BinaryField()

    def __str__(self) -> str:
        return self.summary


class SavedLoadout(Identified):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="loadouts")
    name = models.CharField(max_length=NAME_LENGTH)
    loadout = models.JSONField(help_text="`weapons` and `armor`, as in a troop file.")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_loadout_a_name")]

    def __str__(self) -> str:
        return self.name
