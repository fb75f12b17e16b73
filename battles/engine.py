"""A battle is a log. Commands decide events, and events alone change the state.

Events hold dice and outcomes, so a later fix to the rules never rewrites an old game.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from core.errors import Problem, Refusal
from core.shapes import Reference, Shape, clone
from rulebooks.catalogue import Rulebook

Status = Literal["lobby", "playing", "finished"]
Moment = Annotated[int, Meta(ge=0, lt=2**53)]
"""In milliseconds since 1970."""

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

    @property
    def seats_without_troops(self) -> dict[str, str]:
        """Those that the lobby is waiting for."""
        return {}

    @property
    def has_a_troop(self) -> bool:
        return len(self.seats_without_troops) < len(self.seats)

    @property
    def computer_seats(self) -> Mapping[str, str]:
        """Those that the computer plays, with its level."""
        return {}

    @property
    def is_strict(self) -> bool:
        """Whether a command is refused where it would have a warning."""
        return False


S = TypeVar("S", bound=State)


class Event(Struct, tag_field="type"):
    def apply(self, state: Any) -> None:
        """Changes `state` in place. `evolve` hands it a copy."""

    @property
    def has_headline(self) -> bool:
        """Whether its first line in the log sums up the whole entry."""
        return False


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


class Backdated(Event, tag="backdated"):
    """Its entry arrived late. It counts before entry `before`, in order of time with its like."""

    before: int


LogEvent = SeatTaken | SeatFreed | Undone | Redone | Warned | Overruled | Backdated


@dataclass
class Table:
    """All that a decision may use besides the state: the rulebook, the dice and the time."""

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
    """Anything that a player sends to a battle: a command, an undo or a redo."""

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


class TimedCommand(Command, kw_only=True):
    """Of a timed game. With `made_at`, by the server's clock, it is judged as of then."""

    made_at: Moment | None = None


class Undo(Order, tag="undo"):
    """Takes back one command, unless a later one would then come out differently.

    With `seat` and no `seq`, it is the latest for that seat alone. It reaches back to the command
    itself, so `made_at` makes no difference.
    """

    seq: int | None = None
    seat: Reference | None = None
    made_at: Moment | None = None


class Redo(Order, tag="redo"):
    """Puts an undone command back in its place, with the dice that it had."""

    seq: int | None = None
    made_at: Moment | None = None


class Record(Struct):
    """A log entry. One without a command (set-up, joining, undo, redo) can't be undone."""

    seq: int
    events: Sequence[Event]
    command: Command | None = None
    rolls: list[int] = []
    undone: bool = False
    time: int = 0

    @property
    def place(self) -> int:
        """Its own seq, or if it is backdated that of the entry which it counts before."""
        last = self.events[-1] if self.events else None
        return last.before if isinstance(last, Backdated) else self.seq


def in_play_order(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda r: (r.place, r.place == r.seq, r.time, r.seq))


def decide(state: State, command: Command, table: Table) -> Record:
    if state.status not in command.given_while:
        raise Refusal(*_WRONG_TIME[state.status])
    events = list(command.decide(state, table))
    if state.is_strict and (warnings := [e for e in events if isinstance(e, Warned)]):
        why = " ".join(warning.message for warning in warnings)
        raise Refusal("strict", f"{why} A strict battle doesn't allow that.", rule=warnings[0].rule)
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
    _apply(state, events)
    return state


def replay(state: S, records: Iterable[Record]) -> S:
    standing = (record for record in in_play_order(records) if not record.undone)
    return evolve(state, (event for record in standing for event in record.events))


def revise(
    state: S,
    records: Sequence[Record],
    seq: int,
    book: Rulebook,
    check: Callable[[S, Rulebook], None] | None = None,
    visit: Callable[[Record, S], None] = lambda record, state: None,
) -> S:
    """Replays a log in which entry `seq` was just undone, redone or backdated, checking all after.

    No entry may come out differently for it. One that older rules decided is decided again by
    today's, both with the flip and without, and keeps its recorded events if those two agree.
    `check` raises a Problem for a state that such events have broken. `visit` is shown the state
    after each entry from `seq` on.
    """
    records = in_play_order(records)
    index = [record.seq for record in records].index(seq)
    after = replay(state, records[:index])
    before = clone(after)
    for record in records[index:]:
        is_flipped = record.seq == seq
        if not record.undone:
            stood_in = _last_stood_in(state, records, seq) if is_flipped else before
            if not _carry_over(record, stood_in, after, book, check):
                raise _conflict(record.seq, is_flipped)
        if record.undone == is_flipped:
            _apply(before, record.events)
        visit(record, after)
    return after


def flipped_since_undo(records: Iterable[Record], seq: int) -> set[int] | None:
    """The earlier entries that stood when `seq` was last undone and now don't, or the reverse.

    None if these records don't have that undo.
    """
    flipped: set[int] | None = None
    for event in (event for record in records for event in record.events):
        if isinstance(event, Undone) and event.seq == seq:
            flipped = set()
        elif isinstance(event, Undone | Redone) and event.seq < seq and flipped is not None:
            flipped ^= {event.seq}
    return flipped


def _last_stood_in(state: S, records: Sequence[Record], seq: int) -> S | None:
    """The state before entry `seq`, as it was when that was undone."""
    if (flipped := flipped_since_undo(records, seq)) is None:
        return None
    earlier = takewhile(lambda record: record.seq != seq, records)
    stood = (record for record in earlier if record.undone == (record.seq in flipped))
    return evolve(state, (event for record in stood for event in record.events))


def _carry_over(
    record: Record,
    before: S | None,
    after: S,
    book: Rulebook,
    check: Callable[[S, Rulebook], None] | None,
) -> bool:
    """Applies the record to `after`, unless it would come out differently there."""
    outcome = _decide_again(after, record, book)
    if outcome == (_deeds(record.events), record.rolls):
        _apply(after, record.events)
        return True
    if before is None or outcome != _decide_again(before, record, book):
        return False
    try:
        _apply(after, record.events)
        if check:
            check(after, book)
    except (Problem, LookupError, ValueError):
        return False
    return True


def _decide_again(state: State, record: Record, book: Rulebook) -> object:
    """What today's rules make of it with its recorded dice: events and rolls, or a refusal."""
    if record.command is None:
        return _deeds(record.events), record.rolls
    rolls = iter(record.rolls)
    # Today's rules may want more dice. Any face will do, so long as both sides get the same.
    table = Table(record.seq, book, lambda: next(rolls, 1), record.time)
    try:
        again = decide(state, record.command, table)
    except Problem as problem:
        return problem.code, problem.message
    return _deeds(again.events), again.rolls


def _conflict(seq: int, is_flipped: bool) -> Refusal:
    if is_flipped:
        return Refusal("log-conflict", f"Entry {seq} would no longer come out the same.")
    message = f"Entry {seq} would then come out differently. Undo that one first."
    return Refusal("log-conflict", message, entry=seq)


def _deeds(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, Remark | Backdated)]


def _apply(state: State, events: Iterable[Event]) -> None:
    for event in events:
        event.apply(state)
