"""The log as people read it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from msgspec import Struct

from battles.access import Sitting
from battles.engine import Event, Record, Redone, SeatFreed, SeatTaken, Undone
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
    game, log = sitting.battle.game, []
    records = [(entry, entry.record(game)) for entry in entries]
    meant = {
        e.seq for _, record in records for e in record.events if isinstance(e, Undone | Redone)
    }
    headlines = {
        entry.seq: _text(entry.record(game), entry.seat, sitting, {})[0]
        for entry in entries_of(sitting).filter(seq__in=meant)
    }
    for entry, record in records:
        log.append(
            LogEntry(
                seq=entry.seq,
                seat=entry.seat or None,
                time=entry.created,
                command=record.command,
                events=list(record.events),
                undone=record.undone,
                text=_text(record, entry.seat, sitting, headlines),
            )
        )
    return log


def _text(record: Record, seat: str, sitting: Sitting, headlines: dict[int, str]) -> list[str]:
    lines = [line for event in record.events for line in _tell(event, seat, sitting, headlines)]
    return lines or ["The table is set."]


def _tell(event: Event, seat: str, sitting: Sitting, headlines: dict[int, str]) -> Iterator[str]:
    seats = sitting.state.seats
    match event:
        case SeatTaken():
            yield f"{event.player or 'A player'} takes {seats[event.seat]}."
        case SeatFreed():
            yield f"{event.player or 'A player'} no longer plays {seats[event.seat]}."
        case Undone():
            yield f"{seats[seat]} undoes entry {event.seq}: {headlines[event.seq]}"
        case Redone():
            yield f"{seats[seat]} redoes entry {event.seq}: {headlines[event.seq]}"
        case _:
            yield from sitting.battle.game.narrate(event, sitting.state, sitting.battle.book)
