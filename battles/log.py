"""A stored log as people read it: entry by entry, or summed up in a report."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from msgspec import Struct

from battles.access import Sitting
from battles.engine import Redone, Undone, Warned
from battles.models import Entry
from battles.narration import text_of
from core import moments


class Line(Struct):
    """`text` is a headline, then the details. An undone entry keeps its dice."""

    seq: int
    undone: bool
    text: list[str]


class LogEntry(Line):
    seat: str | None
    time: datetime
    command: Any
    events: list[Any]

    @property
    def line(self) -> Line:
        return Line(self.seq, self.undone, self.text)

    @property
    def has_warning(self) -> bool:
        return any(isinstance(event, Warned) for event in self.events)

    @property
    def summary(self) -> str:
        has_headline = any(event.has_headline for event in self.events)
        return " ".join(self.text[: 1 if has_headline else 4])


def narrated(sitting: Sitting, entries: Iterable[Entry]) -> list[LogEntry]:
    game = sitting.battle.game
    setting = sitting.state, game, sitting.battle.book
    records = [(entry, entry.record(game)) for entry in entries]
    firsts = (event for _, record in records for event in record.events[:1])
    meant = {event.seq for event in firsts if isinstance(event, Undone | Redone)}
    headlines = {
        entry.seq: text_of(entry.record(game), entry.seat, *setting, {})[0]
        for entry in (sitting.entries.filter(seq__in=meant) if meant else ())
    }
    return [
        LogEntry(
            seq=entry.seq,
            seat=entry.seat or None,
            time=entry.created,
            command=record.command,
            events=list(record.events),
            undone=record.undone,
            text=text_of(record, entry.seat, *setting, headlines),
        )
        for entry, record in records
    ]


def report_of(sitting: Sitting) -> object:
    battle = sitting.battle
    records = (entry.record(battle.game) for entry in sitting.entries.order_by("seq"))
    return battle.game.report(sitting.state, records, battle.book, moments.now())
