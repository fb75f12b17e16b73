"""The log as people read it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from msgspec import Struct

from battles.access import Sitting
from battles.engine import Event, Redone, SeatTaken, Undone
from battles.models import Entry


class LogEntry(Struct):
    """`text` is a headline, then the details. An undone entry keeps its dice."""

    seq: int
    seat: str | None
    time: datetime
    command: Any
    events: list[Any]
    undone: bool
    text: list[str]


def entries_of(sitting: Sitting) -> QuerySet[Entry]:
    """No later than the state that was read, whose names tell them."""
    return sitting.battle.entries.filter(seq__lte=sitting.battle.seq).defer("checkpoint")


def told(sitting: Sitting, entries: Iterable[Entry]) -> list[LogEntry]:
    log = []
    for entry in entries:
        record = entry.record(sitting.battle.game)
        text = [line for event in record.events for line in _tell(event, entry.seat, sitting)]
        log.append(
            LogEntry(
                seq=entry.seq,
                seat=entry.seat or None,
                time=entry.created,
                command=record.command,
                events=list(record.events),
                undone=record.undone,
                text=text or ["The table is set."],
            )
        )
    return log


def _tell(event: Event, seat: str, sitting: Sitting) -> Iterator[str]:
    seats = sitting.state.seats
    match event:
        case SeatTaken():
            yield f"{event.player or 'A player'} takes {seats[event.seat]}."
        case Undone():
            yield f"{seats[seat]} undoes entry {event.seq}."
        case Redone():
            yield f"{seats[seat]} redoes entry {event.seq}."
        case _:
            yield from sitting.battle.game.narrate(event, sitting.state, sitting.battle.book)
