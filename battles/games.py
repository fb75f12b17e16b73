"""The games. They share the log, undo and seats, and differ only in their rules and pages."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from battles.elite import narration as elite_narration
from battles.elite.rules import integrity as elite_integrity
from battles.elite.rules.commands import EliteCommand
from battles.elite.rules.events import EliteEvent
from battles.elite.rules.state import EliteState
from battles.engine import Event, LogEvent, Redo, State, Undo
from battles.monkeys import narration as monkeys_narration
from battles.monkeys.rules import integrity as monkeys_integrity
from battles.monkeys.rules.commands import MonkeysCommand
from battles.monkeys.rules.events import MonkeysEvent
from battles.monkeys.rules.events.field import Placed
from battles.monkeys.rules.events.flow import Deployed
from battles.monkeys.rules.state import MonkeysState
from rulebooks.catalogue import Rulebook


@dataclass(frozen=True)
class Game:
    key: str
    name: str
    state: type[State]
    commands: Any
    events: Any
    joining_events: Any
    """What can happen with no command, once the game is set up."""
    check: Callable[[Any, Rulebook], None]
    narrate: Callable[[Event, Any, Rulebook], Iterator[str]]
    one_seat_each: bool


MONKEYS = Game(
    key="monkeys",
    name="Monkeys With Guns",
    state=MonkeysState,
    commands=MonkeysCommand | Undo | Redo,
    events=MonkeysEvent | LogEvent,
    joining_events=Deployed | Placed,
    check=monkeys_integrity.check,
    narrate=monkeys_narration.narrate,
    one_seat_each=True,
)
ELITE = Game(
    key="elite",
    name="Project: ELITE",
    state=EliteState,
    commands=EliteCommand | Undo | Redo,
    events=EliteEvent | LogEvent,
    joining_events=LogEvent,
    check=elite_integrity.check,
    narrate=elite_narration.narrate,
    one_seat_each=False,
)
GAMES = {game.key: game for game in (MONKEYS, ELITE)}
