"""A game is one object. Its app registers it, and shared code knows it by nothing else."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, Generic

from battles.engine import LogEvent, Record, S, State
from battles.options import Decision, Option
from battles.progress import Progress
from battles.setup import Library, Opening, Setup
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook

Upgrade = Callable[[dict[str, Any], Rulebook], None]
"""Changes decoded JSON in place, from one format to the next."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[S]):
    """None of it needs Django: its pages and routes are named by their paths, as in a setting."""

    key: str
    """It is stored with each battle, and is the folder of the game's templates."""
    name: str
    icon: str

    state: type[S]
    commands: Any
    """The union of its commands, with Undo and Redo."""
    events: Any
    """The union of its events, with LogEvent."""
    state_upgrades: Sequence[Upgrade] = ()
    entry_upgrades: Sequence[Upgrade] = ()
    """The first of each takes format 1 to 2. An entry has a `command` and `events`."""

    setup: type[Setup]
    set_up: Callable[[Any, Library], Opening]
    one_seat_each: bool = True
    bring_troop: Callable[[S, str, Troop, str, Library], Opening] | None = None
    """Puts a troop on a seat of a battle that is on that rulebook version."""
    joining_events: Any = LogEvent
    """What can happen with no command, once the game is set up."""

    options: Callable[[S, Sequence[str], Rulebook], Iterable[Option]]
    """What these seats can do."""
    verdict: Callable[[S], object] | None = None
    """The result, once the rules have decided one. Its return type is in the API's schema."""
    computer: Callable[[S, str, Rulebook], Decision | None] | None = None
    """What it would do next for a seat: its own move, or a player's hint."""
    warnings: Callable[[S], list[str]] | None = None
    progress: Callable[[S], Progress] = lambda state: Progress()
    """For lists. Every command calls it, so it must be cheap."""
    narrate: Callable[[Any, S, Rulebook], Iterable[str]]
    """One of its own events, in a player's words."""
    report: Callable[[S, Iterable[Record], Rulebook, int], object]
    """Of the battle so far, at a time. Its return type is in the API's schema."""

    check: Callable[[S, Rulebook], None]
    """Raises Malformed for a state that the rules can't reach, as from a damaged file."""
    check_event: Callable[[Any, Any, Rulebook], None] | None = None
    """Likewise, for what an event tells of and never puts in the state."""

    pages: str
    """A subclass of `battles.pages.Pages`."""
    urls: str = ""
    api_urls: str = ""

    def own(self, state: State) -> S:
        """The state of one of its battles, with its own type."""
        if not isinstance(state, self.state):
            raise TypeError(f"That is not a battle of {self.name}.")
        return state


GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    """For an app's `ready`."""
    GAMES[game.key] = game


def game_names() -> dict[str, str]:
    return {key: game.name for key, game in GAMES.items()}


def any_setup() -> Any:
    return reduce(or_, (game.setup for game in GAMES.values()))
