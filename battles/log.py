"""The log as people read it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from msgspec import Struct

from battles.access import Sitting
from battles.engine import Overruled, Record, Redone, SeatFreed, SeatTaken, State, Undone, Warned
from battles.games import Game
from battles.models import Entry
from rulebooks.catalogue import Rulebook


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
        is_attack = any(getattr(event, "shots", None) for event in self.events)
        return " ".join(self.text[: 1 if is_attack else 4])


def told(sitting: Sitting, entries: Iterable[Entry]) -> list[LogEntry]:
    game = sitting.battle.game
    setting = sitting.state, game, sitting.battle.book
    records = [(entry, entry.record(game)) for entry in entries]
    meant = {
        e.seq for _, record in records for e in record.events if isinstance(e, Undone | Redone)
    }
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


def text_of(
    record: Record, seat: str, state: State, game: Game, book: Rulebook, headlines: dict[int, str]
) -> list[str]:
    """`headlines` has those of the entries that it undoes or redoes."""
    seats, lines = state.seats, list[str]()
    for event in record.events:
        match event:
            case SeatTaken():
                lines.append(f"{event.player or 'A player'} takes {seats[event.seat]}.")
            case SeatFreed():
                lines.append(f"{event.player or 'A player'} no longer plays {seats[event.seat]}.")
            case Undone() | Redone():
                who = f"{event.player} ({seats[seat]})" if event.player else seats[seat]
                verb = "undoes" if isinstance(event, Undone) else "redoes"
                lines.append(f"{who} {verb} entry {event.seq}: {headlines[event.seq]}")
            case Warned():
                lines.append(event.message)
            case Overruled():
                lines.append(f"Overruled by {seats[seat]}: {event.message}")
            case _:
                lines += game.narrate(event, state, book)
    return lines or ["The table is set."]
