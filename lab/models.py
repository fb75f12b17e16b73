"""A run of self-play. Only `lab.simulations` writes one."""

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from battles.models import Battle
from core.models import Identified
from lab.selfplay.balance import Balance, BalanceReport
from lab.selfplay.duel import Duel, DuelReport
from rulebooks.catalogue import Rulebook
from rulebooks.models import from_json


class Simulation(Identified):
    """It has its own copies of the troops and the rulebook, and is its owner's alone."""

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        FAILED = "failed"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="simulations")
    kind = models.CharField(max_length=10)
    title = models.TextField()
    plan_json = models.TextField()
    rulebook_json = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    games = models.PositiveIntegerField()
    played = models.PositiveIntegerField(default=0)
    report_json = models.TextField(blank=True)
    error = models.TextField(blank=True)
    typical_game_json = models.TextField(blank=True, help_text="A duel's, as a battle file.")
    replay = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("simulation", args=[self.pk])

    @property
    def plan(self) -> Duel | Balance:
        plan: Duel | Balance = msgspec.json.decode(self.plan_json, type=Duel | Balance)
        return plan

    @property
    def book(self) -> Rulebook:
        return from_json(self.rulebook_json)

    @property
    def report(self) -> DuelReport | BalanceReport | None:
        if not self.report_json:
            return None
        if self.kind == "duel":
            return msgspec.json.decode(self.report_json, type=DuelReport)
        return msgspec.json.decode(self.report_json, type=BalanceReport)


class Batch(models.Model):
    """The results of the games that one task played. They go once the report is made."""

    simulation = models.ForeignKey(Simulation, models.CASCADE, related_name="batches")
    results_json = models.TextField()

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return f"Batch {self.pk}"
