"""A battle is a log. Commands decide events, and events alone change the state.

Events hold dice and outcomes, so a later fix to the rules never rewrites an old game.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from core.errors import Problem, Refusal
from core.shapes import Reference, Shape, clone
from rulebooks.catalogue import Rulebook

Status = Literal["lobby", "playing", "finished"]

_WRONG_TIME: dict[Status, tuple[str, str]] = {
    "lobby": ("not-started", "The battle starts when both sides have a troop."),
    "playing": ("not-finished", "That comes after the game has ended."),
    "finished": ("finished", "This game is over. Undo its ending to play on."),
}


class State(Struct, dict=True, kw_only=True):
    format: int = 1

    @property
    def status(self) -> Status:
        raise NotImplementedError

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def seats(self) -> dict[str, str]:
        """What can be played, by id: the sides or the heroes."""
        raise NotImplementedError

    @property
    def turn(self) -> str:
        """Names the turn or phase that is under way."""
        return ""


S = TypeVar("S", bound=State)


class Event(Struct, tag_field="type"):
    def apply(self, state: Any) -> None:
        """Changes `state` in place. `evolve` hands it a copy."""


class SeatTaken(Event, tag="seat_taken"):
    seat: str
    player: str


class SeatFreed(Event, tag="seat_freed"):
    seat: str
    player: str


class Undone(Event, tag="undone"):
    seq: int
    player: str = ""


class Redone(Event, tag="redone"):
    seq: int
    player: str = ""


class Remark(Event):
    """It changes nothing, and so never stands in the way of an undo."""

    message: str
    rule: str | None = None


class Warned(Remark, tag="warned"):
    pass


class Overruled(Remark, tag="overruled"):
    pass


LogEvent = SeatTaken | SeatFreed | Undone | Redone | Warned | Overruled


@dataclass
class Table:
    """All that a decision may use besides the state."""

    seq: int
    book: Rulebook
    die: Callable[[], int]
    now: int = 0
    """In milliseconds since 1970."""
    rolls: list[int] = field(default_factory=list)

    def roll(self, typed: int | None = None) -> int:
        """The die that the player typed in, or else one that is rolled and recorded."""
        if typed is not None:
            return typed
        self.rolls.append(self.die())
        return self.rolls[-1]


class Order(Shape, tag_field="type", kw_only=True):
    expected_seq: int | None = None
    confirm: bool = False


class Command(Order, kw_only=True):
    expected_turn: Reference | None = None
    overrule: bool = False

    given_while: ClassVar[tuple[Status, ...]] = ("playing",)
    lapses: ClassVar[bool] = False
    """Whether it makes no sense in another turn than the one that it was meant for."""
    anyone_undoes: ClassVar[bool] = False

    def overruling(self, code: str, message: str, rule: str | None = None) -> Overruled:
        """A ruling or a house rule says no: a refusal, unless the player overrules it."""
        if not self.overrule:
            raise Refusal(code, message, rule=rule, may_overrule=True)
        return Overruled(message, rule)

    def seat(self, state: Any) -> str | None:
        """The seat that it acts for, or None if any player may give it."""
        return None

    def decide(self, state: Any, table: Table) -> Sequence[Event]:
        raise NotImplementedError


class Undo(Order, tag="undo"):
    """Takes back one command, unless a later one would then come out differently.

    With `seat` and no `seq`, it is the caller's latest for that seat alone.
    """

    seq: int | None = None
    seat: Reference | None = None


class Redo(Order, tag="redo"):
    """Puts an undone command back in its place, with the dice that it had."""

    seq: int | None = None


class Record(Struct):
    """A log entry. One without a command (set-up, joining, undo, redo) can't be undone."""

    seq: int
    events: Sequence[Event]
    command: Command | None = None
    rolls: list[int] = []
    undone: bool = False
    time: int = 0


def decide(state: State, command: Command, table: Table) -> Record:
    if state.status not in command.given_while:
        raise Refusal(*_WRONG_TIME[state.status])
    events = list(command.decide(state, table))
    kept = replace(command, expected_seq=None, expected_turn=None)
    return Record(table.seq, events, kept, table.rolls, time=table.now)


def require_fresh(state: State, seq: int, order: Order) -> None:
    """Refuses what was meant for an earlier moment of the game."""
    if order.expected_seq not in (None, seq):
        raise Refusal("stale", "The game has moved on since you last saw it. Look, then try again.")
    if (
        isinstance(order, Command)
        and order.lapses
        and order.expected_turn not in (None, state.turn)
    ):
        raise Refusal("stale", "That was meant for a turn that is over, so nothing was done.")


def evolve(state: S, events: Iterable[Event]) -> S:
    state = clone(state)
    for event in events:
        event.apply(state)
    return state


def replay(state: S, records: Iterable[Record]) -> S:
    return evolve(state, (e for record in records if not record.undone for e in record.events))


def revise(state: S, records: Sequence[Record], seq: int, book: Rulebook) -> S:
    """Replays a log in which entry `seq` was just undone or redone, checking all from there on."""
    state = replay(state, (record for record in records if record.seq < seq))
    for record in records:
        if record.seq < seq or record.undone:
            continue
        if not _comes_out_the_same(state, record, book):
            if record.seq == seq:
                raise Refusal("log-conflict", f"Entry {seq} would no longer come out the same.")
            message = f"Entry {record.seq} would then come out differently. Undo that one first."
            raise Refusal("log-conflict", message, entry=record.seq)
        for event in record.events:
            event.apply(state)
    return state


def _comes_out_the_same(state: State, record: Record, book: Rulebook) -> bool:
    if record.command is None:
        return True
    rolls = iter(record.rolls)
    # A roll past the recorded ones shows up as a difference, whatever its face.
    table = Table(record.seq, book, lambda: next(rolls, 1), record.time)
    try:
        again = decide(state, record.command, table)
    except Problem:
        return False
    return _deeds(again) == _deeds(record) and again.rolls == record.rolls


def _deeds(record: Record) -> list[Event]:
    return [event for event in record.events if not isinstance(event, Remark)]
