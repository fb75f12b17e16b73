"""A campaign and all that is in it. Only `campaigns.writer` and its orders change them.

A user, a troop or a battle may be deleted with an account. The campaign's history outlasts them.
"""

from collections.abc import Collection
from typing import Any, Literal, Self

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from battles.models import Battle
from campaigns.rules.goals import CampaignGoal
from campaigns.rules.hexes import At, hex_name
from campaigns.rules.house import HouseRules
from campaigns.rules.names import KeptName
from core.errors import require_known_format
from core.ids import new_id
from core.models import Identified
from core.shapes import ID_LENGTH, KEY_LENGTH, NAME_LENGTH
from roster.models import Troop
from roster.rules.troop import Troop as Tree
from rulebooks.catalogue import Rulebook
from rulebooks.models import Version, rulebook


class Campaign(Identified):
    """A tournament is one too. Its turns are rounds, and its `deadline` is the round's clock."""

    name = models.CharField(max_length=NAME_LENGTH)
    is_tournament = models.BooleanField(default=False)
    notes = models.TextField(blank=True)
    rulebook = models.ForeignKey(Version, models.PROTECT, related_name="campaigns")
    is_public = models.BooleanField(default=False)
    invitation = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    feed_key = models.CharField(max_length=ID_LENGTH, default=new_id)
    house_rules = models.JSONField(default=dict)
    turn = models.PositiveIntegerField(default=0, help_text="0 while the tribes muster.")
    is_finished = models.BooleanField(default=False)
    ending = models.JSONField(default=dict, help_text="Its goal.")
    deadline = models.DateTimeField(null=True)
    deadline_zone = models.CharField(max_length=KEY_LENGTH, default="UTC")
    deadline_days = models.PositiveSmallIntegerField(null=True, help_text="Until the next one.")
    round_minutes = models.PositiveSmallIntegerField(default=60)
    round_scenario = models.CharField(max_length=10, default="battle")
    clock_left = models.PositiveIntegerField(null=True, help_text="Seconds, while it is paused.")
    back_pay = models.PositiveBigIntegerField(default=0, help_text="The set income paid so far.")
    way_back = models.JSONField(null=True, help_text="What it takes to return to the last turn.")
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def book(self) -> Rulebook:
        return rulebook(self.rulebook_id)

    @property
    def rules(self) -> HouseRules:
        return msgspec.convert(self.house_rules, HouseRules)

    @property
    def goal(self) -> CampaignGoal:
        return msgspec.convert(self.ending, CampaignGoal)

    @property
    def kind(self) -> Literal["campaign", "tournament"]:
        return "tournament" if self.is_tournament else "campaign"

    @property
    def turn_name(self) -> str:
        return f"{'round' if self.is_tournament else 'turn'} {self.turn}"

    @property
    def status(self) -> str:
        return "finished" if self.is_finished else "running" if self.turn else "mustering"


class Member(Identified):
    """One who has dropped out can still read, and is still in the history."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    is_organizer = models.BooleanField(default=False)
    has_dropped = models.BooleanField(default=False)
    is_walk_in = models.BooleanField(default=False, help_text="Entered with no device.")
    done_with = models.PositiveIntegerField(null=True, help_text="The last turn they finished.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="a_member_once")]

    def __str__(self) -> str:
        return self.name


class Hex(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hexes")
    x = models.PositiveSmallIntegerField()
    y = models.PositiveSmallIntegerField()
    terrain = models.CharField(max_length=10, default="grassland")
    scenario = models.CharField(max_length=10, default="battle")
    income = models.PositiveIntegerField(default=5)
    holder = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="hexes")

    class Meta:
        ordering = ["y", "x"]
        verbose_name_plural = "hexes"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "x", "y"], name="one_hex_a_place")
        ]

    def __str__(self) -> str:
        return hex_name(self.at)

    @property
    def at(self) -> At:
        return self.x, self.y


class Layout(models.Model):
    """A hex's battlefield, as the last battle on the tracker's map left it."""

    hex = models.OneToOneField(Hex, models.CASCADE, related_name="layout")
    rows = models.JSONField()

    def __str__(self) -> str:
        return f"The battlefield of {self.hex}"


class Enrollment(Identified):
    """A troop of a tribe. `troop` is the campaign's own copy, which its player edits.

    Each player in a tournament has just one, with no `troop` if their list is on paper.
    """

    BULKY = ("roll", "call_names")

    member = models.ForeignKey(Member, models.CASCADE, related_name="enrollments")
    troop = models.OneToOneField(Troop, models.SET_NULL, null=True, related_name="enrollment")
    name = models.CharField(max_length=NAME_LENGTH)
    is_approved = models.BooleanField(default=False)
    is_disbanded = models.BooleanField(default=False)
    hex = models.ForeignKey(Hex, models.SET_NULL, null=True, related_name="troops")
    moves_made = models.PositiveSmallIntegerField(default=0)
    roll = models.JSONField(default=list, help_text="Its units' ids as the turn began.")
    call_names = models.JSONField(default=dict, help_text="Of all who have fought for it.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign-troop", args=[self.member.campaign_id, self.pk])

    @property
    def full_name(self) -> str:
        return f"{self.name} of {self.member}"

    @property
    def kept_names(self) -> dict[str, KeptName]:
        return msgspec.convert(self.call_names, dict[str, KeptName])


class Fixture(Identified):
    """A battle of the campaign between two troops, or with a `team` an ELITE mission."""

    UNFINISHED = ("offered", "playing", "reported")
    BULKY = (
        "lists",
        "result",
        "applied",
        *(f"{side}__{field}" for side in ("first", "second") for field in Enrollment.BULKY),
    )
    """What a list of them can do without."""
    FORMAT = 1
    """Of `lists`, `result` and `applied`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fixtures")
    turn = models.PositiveIntegerField()
    status = models.CharField(max_length=10, default="offered")
    first = models.ForeignKey(Enrollment, models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey(Enrollment, models.CASCADE, null=True, related_name="+")
    team = models.ManyToManyField(Member, related_name="missions")
    hex = models.ForeignKey(Hex, models.SET_NULL, null=True, related_name="+")
    table = models.PositiveSmallIntegerField(null=True, help_text="In a tournament.")
    scenario = models.CharField(max_length=10, blank=True)
    sharers = models.JSONField(default=list, help_text="The members who agree to one device.")
    battle = models.OneToOneField(Battle, models.SET_NULL, null=True, related_name="fixture")
    reporter = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    winner = models.CharField(max_length=6, blank=True, help_text="A side, or “team”.")
    reports = models.PositiveIntegerField(default=0, help_text="How often it was reported.")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    lists = models.JSONField(null=True, help_text="Both troops as they fought.")
    result = models.JSONField(null=True)
    applied = models.JSONField(null=True, help_text="What it takes to reverse the result.")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        if not (self.first and self.second):
            return "An ELITE mission"
        if self.table:
            return f"{self.first.member} vs {self.second.member}"
        if self.first.name == self.second.name:
            return f"{self.first.full_name} vs {self.second.full_name}"
        return f"{self.first} vs {self.second}"

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.campaign_id, self.pk])

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **kwargs: Any
    ) -> Self:
        row = super().from_db(db, field_names, values, **kwargs)
        if "format" in field_names:
            require_known_format(row.format, cls.FORMAT, "A battle of this campaign")
        return row

    @property
    def sides(self) -> list[Enrollment]:
        return [side for side in (self.first, self.second) if side]

    @property
    def fought(self) -> list[Tree]:
        return msgspec.convert(self.lists or [], list[Tree])

    @property
    def players(self) -> list[Member]:
        return [side.member for side in self.sides] or list(self.team.all())

    @property
    def is_on_one_device(self) -> bool:
        """A player who has no device needn't be asked."""
        asked = {member.pk for member in self.players if member.user_id}
        return bool(self.sharers) and asked <= set(self.sharers)


class Bye(models.Model):
    """A round of a tournament that a player sat out. It counts as a win."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="byes")
    turn = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "turn"], name="one_bye_a_round")]

    def __str__(self) -> str:
        return f"{self.member} in round {self.turn}"


class Service(models.Model):
    """One primate's part in one confirmed battle. Its record and its injuries are the sum."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="services")
    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="services")
    primate = models.CharField(max_length=ID_LENGTH)
    name = models.TextField()
    species = models.CharField(max_length=KEY_LENGTH)
    injuries = models.JSONField(default=list)
    died = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fixture", "primate"], name="serves_once")]

    def __str__(self) -> str:
        return self.name


class LedgerEntry(models.Model):
    """A balance is the sum of these, and is never stored. None is ever changed or deleted."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="ledger")
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    amount = models.DecimalField(max_digits=16, decimal_places=4)
    reason = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "ledger entries"

    def __str__(self) -> str:
        return self.reason


class Happening(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="happenings")
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    text = models.TextField()
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="+")
    facts = models.JSONField(default=dict)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text
