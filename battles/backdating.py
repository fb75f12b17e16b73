"""A command that arrives late is judged as of when it was made, and counts from then."""

from msgspec.structs import replace

from battles import log, undo
from battles.access import Sitting
from battles.engine import (
    Backdated,
    Overruled,
    Record,
    State,
    Table,
    TimedCommand,
    decide,
    evolve,
    in_play_order,
    replay,
    require_fresh,
)
from battles.revising import Revision, revised, since_checkpoint
from core.errors import Forbidden, Problem, Refusal
from core.moments import to_datetime

MAX_OVERTAKEN = 500
"""How many entries a command can be backdated past. Each is decided again."""

Judgment = tuple[str, Record, State, Revision | None]
"""The seat, the entry, the battle's state with it, and what it changes in earlier entries."""


def judge(sitting: Sitting, command: TimedCommand, table: Table) -> Judgment:
    """One that doesn't fit there can be overruled, and then counts from now."""
    made_at, command = min(command.made_at or 0, table.now), replace(command, made_at=None)
    then, last = Table(table.seq, table.book, table.die, made_at), sitting.battle.seq
    window = sitting.entries.filter(seq__gte=last - MAX_OVERTAKEN, created__gt=to_datetime(made_at))
    overtaken = [entry.record(sitting.battle.game) for entry in window]
    if not overtaken:
        return _in_turn(sitting, command, then)
    try:
        return _backdated(sitting, command, then, min(record.place for record in overtaken))
    except Forbidden:
        raise
    except Problem as misfit:
        if "may_overrule" in misfit.details:
            raise
        try:
            seat, record, state, _ = _in_turn(sitting, replace(command, overrule=True), table)
        except Problem:
            raise misfit from None
        if not command.overrule:
            raise Refusal(
                misfit.code, misfit.message, **misfit.details, may_overrule=True
            ) from None
        record.events = [*record.events, Overruled(f"{misfit.plain} It counts from now.")]
        return seat, record, state, None


def _in_turn(sitting: Sitting, command: TimedCommand, table: Table) -> Judgment:
    seat, record = _decided(sitting, sitting.state, command, table)
    return seat, record, evolve(sitting.state, record.events), None


def _backdated(sitting: Sitting, command: TimedCommand, table: Table, place: int) -> Judgment:
    battle = sitting.battle
    if place == 0:
        raise Refusal("too-late", "It was made before this game began.")
    if place <= battle.seq - MAX_OVERTAKEN:
        raise Refusal("too-late", f"Over {MAX_OVERTAKEN} things have been done since it was made.")
    start, records = since_checkpoint(battle, place - 1, battle.seq)
    slot = Record(table.seq, [Backdated(place)], time=table.now)
    ordered = in_play_order([*records, slot])
    seat, record = _decided(sitting, replay(start, ordered[: ordered.index(slot)]), command, table)
    record.events = [*record.events, *slot.events]
    try:
        revision = revised(battle, start, [*records, record], record)
    except Refusal as conflict:
        (entry,) = log.narrated(sitting, sitting.entry_at(undo.in_the_way(conflict)))
        message = f"It was made before this, which would have gone differently: {entry.text[0]}"
        raise Refusal(conflict.code, message, **conflict.details) from None
    return seat, record, revision.state, revision


def _decided(
    sitting: Sitting, state: State, command: TimedCommand, table: Table
) -> tuple[str, Record]:
    seat = sitting.require_seat(command.seat(state))
    require_fresh(state, sitting.battle.seq, command)
    return seat, decide(state, command, table)
