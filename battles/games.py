"""The games. They share the log, undo and seats, and differ only in their rules and pages."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from battles.elite import narration as elite_narration
from battles.elite.rules import EliteCommand, EliteEvent, EliteState
from battles.engine import Event, Redo, Redone, SeatFreed, SeatTaken, State, Undo, Undone
from battles.monkeys import narration as monkeys_narration
from battles.monkeys.rules.commands import MonkeysCommand
from battles.monkeys.rules.events import MonkeysEvent
from battles.monkeys.rules.state import MonkeysState
from rulebooks.catalogue import Rulebook

LogEvent = SeatTaken | SeatFreed | Undone | Redone


@dataclass(frozen=True)
class Game:
    key: str
    name: str
    state: type[State]
    commands: Any
    events: Any
    narrate: Callable[[Event, Any, Rulebook], Iterator[str]]
    shares_seats: bool


MONKEYS = Game(
    key="monkeys",
    name="Monkeys With Guns",
    state=MonkeysState,
    commands=MonkeysCommand | Undo | Redo,
    events=MonkeysEvent | LogEvent,
    narrate=monkeys_narration.narrate,
    shares_seats=True,
)
ELITE = Game(
    key="elite",
    name="Project: ELITE",
    state=EliteState,
    commands=EliteCommand | Undo | Redo,
    events=EliteEvent | LogEvent,
    narrate=elite_narration.narrate,
    shares_seats=False,
)
GAMES = {game.key: game for game in (MONKEYS, ELITE)}
