"""What any game is asked to start with, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass, field

from battles.engine import Event
from core.shapes import OptionalName, Shape, VisibilityName
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook
from rulebooks.starter import starter_id

Rulebooks = Callable[[str], Rulebook]
"""Finds one by its version."""


class Setup(Shape, tag_field="game", kw_only=True):
    """The body of `POST battles/`. Each game has its own, tagged with its key.

    With `player`, its maker takes the first seat that is not the computer's, under that name.
    """

    visibility: VisibilityName = "private"
    player: OptionalName | None = None


@dataclass
class Library:
    """Where a game finds what a set-up needs: on a site, or in a script's memory."""

    troop: Callable[[str, str | None], Troop]
    """By its id. With a rulebook's version, it is a copy that is moved to that one."""
    rulebook: Rulebooks
    die: Callable[[], int]
    """For what is rolled before any command."""


@dataclass
class Opening:
    """Events that no command decided, and the version of the rulebook that they are on."""

    events: list[Event]
    version: str = field(default_factory=starter_id)
    makers_seat: str | None = None
    """One that the battle's maker takes at once."""
