"""What a seat can do. Each game lists its options, and pages, the API and programs pick from them.

An option may still need a player to confirm it or overrule a rule. A legal command never does.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from battles.engine import Command, Remark, State, Table, decide
from core.errors import Problem
from rulebooks.catalogue import Rulebook


class Choice(Struct):
    """A command with something left to choose, such as its target. A page opens a sheet for it."""

    def commands(self, state: Any, book: Rulebook) -> Iterable[Command]:
        """The ways to make the choice, or where there are very many, a useful few."""
        raise NotImplementedError

    def mean_casualties(self, command: Any, state: Any, book: Rulebook) -> float | None:
        """For one of its commands, if that is an attack."""
        return None


class Option(Struct):
    seat: str
    what: Command | Choice
    piece: str | None = None
    """The squad or hero that does it."""


class LegalCommand(Struct, omit_defaults=True):
    """`command` is accepted as it is, with no warning. `piece` is the squad or hero that acts.

    An attack has its `mean_casualties`.
    """

    command: Any
    seat: str
    piece: str | None = None
    mean_casualties: float | None = None


class Decision(Struct):
    """What the computer would do next, and why. `title` is the command in a player's words."""

    command: Any
    reason: str
    title: str = ""


def legal_commands(
    options: Iterable[Option], state: State, book: Rulebook, now: int = 0
) -> Iterator[LegalCommand]:
    """Each is tried on the real rules, so that no list of options has to repeat them."""
    for option in options:
        what = option.what
        for command in what.commands(state, book) if isinstance(what, Choice) else [what]:
            if goes_through(command, state, book, now):
                legal = LegalCommand(command, option.seat, option.piece)
                if isinstance(what, Choice):
                    legal.mean_casualties = what.mean_casualties(command, state, book)
                yield legal


def goes_through(command: Command, state: State, book: Rulebook, now: int = 0) -> bool:
    """Whether it is accepted with no remark. No rule refuses one for its dice, so any will do."""
    try:
        record = decide(state, command, Table(0, book, lambda: 1, now))
    except Problem:
        return False
    return not any(isinstance(event, Remark) for event in record.events)
