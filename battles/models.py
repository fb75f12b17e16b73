"""A battle, its log and its players. Only `battles.writer` writes the log."""

from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from battles import formats
from battles.engine import Record, State
from battles.games import GAMES, Game, game_names
from battles.progress import Progress
from core import ids
from core.models import Identified, Shareable
from core.moments import to_milliseconds
from core.shapes import NAME_LENGTH
from rulebooks.catalogue import Rulebook
from rulebooks.models import Version, rulebook

CODE_LETTERS = ids.CODE_LETTERS
CODE_LENGTH = 8
ENTRY_BYTES = 120


def new_code() -> str:
    return ids.code_to_type(CODE_LENGTH)


class Battle(Shareable):
    """The state is kept beside the log, so a tap costs the same in round 30 as in round 1."""

    game_key = models.CharField(max_length=10, choices=game_names)
    rulebook = models.ForeignKey(Version, models.PROTECT, related_name="battles")
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    seq = models.PositiveIntegerField(default=0)
    state_json = models.TextField()
    log_bytes = models.PositiveIntegerField(default=0, help_text="About what its file takes.")
    is_arranged = models.BooleanField(default=False, help_text="Its maker has no say over it.")
    is_sealed = models.BooleanField(default=False, help_text="Its result counts somewhere else.")
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="In place of its title.")
    archived = models.BooleanField(default=False, help_text="From its maker's list alone.")
    # These three repeat the state, so that lists need not read it.
    title = models.TextField()
    status = models.CharField(max_length=8)
    progress_json = models.TextField(blank=True, help_text="`migrate` fills in one that is blank.")

    def __str__(self) -> str:
        return self.name or self.title

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.pk])

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.game_key]

    @property
    def book(self) -> Rulebook:
        return rulebook(self.rulebook_id)

    @property
    def progress(self) -> Progress:
        return msgspec.json.decode(self.progress_json or "{}", type=Progress)

    def read_state(self, json: str = "") -> State:
        """The current one, or that of a checkpoint."""
        state: State = formats.read_state(self.game, json or self.state_json, self.book)
        return state


class Player(models.Model):
    """Someone who has taken a seat. The battle's maker plays every seat that no one has."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="players")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    seat = models.CharField(max_length=10)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    archived = models.BooleanField(default=False, help_text="From this player's list alone.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["battle", "user", "seat"], name="one_player_a_seat")
        ]

    def __str__(self) -> str:
        return self.name or self.seat


class Entry(models.Model):
    """One step of the log. Entry 0 is the set-up."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.CharField(max_length=10, blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Never shown: it tells teammates' latest commands apart for undo.",
    )
    format = models.PositiveSmallIntegerField(default=1)
    command_json = models.TextField(blank=True)
    rolls = models.JSONField(default=list)
    events_json = models.TextField()
    undone_by = models.PositiveIntegerField(null=True, help_text="The seq of the undo.")
    checkpoint = models.TextField(blank=True, help_text="Now and then, the state after it.")
    created = models.DateTimeField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["battle", "seq"], name="one_entry_a_seq")]
        # So that finding what to undo or redo takes no longer late in a game.
        indexes = [
            models.Index(fields=["author", "battle", "seq"]),
            models.Index(
                fields=["battle", "undone_by"],
                condition=models.Q(undone_by__isnull=False),
                name="undone_entries",
            ),
        ]

    def __str__(self) -> str:
        return f"Entry {self.seq}"

    @property
    def weight(self) -> int:
        """No less than what it adds to its battle's file."""
        return (
            ENTRY_BYTES + len((self.command_json + self.events_json).encode()) + 2 * len(self.rolls)
        )

    def record(self, game: Game[Any]) -> Record:
        command, events = formats.read_entry(
            game, self.format, self.command_json, self.events_json, self.battle.book
        )
        is_undone, time = self.undone_by is not None, to_milliseconds(self.created)
        return Record(self.seq, events, command, self.rolls, is_undone, time)


class SavedCard(Identified):
    """A Project: ELITE weapon card whose figures a player has typed in."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="cards")
    name = models.CharField(max_length=NAME_LENGTH)
    basic = models.BooleanField(default=False)
    figures = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_card_a_name")]

    def __str__(self) -> str:
        return self.name
