"""A battle in memory, for a script or a simulation. It needs no Django and no database."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Generic

from battles.engine import Command, Record, S, Table, decide, evolve
from battles.games import Game
from battles.options import LegalCommand, legal_commands
from battles.setup import Library, Setup
from core.shapes import unknown
from roster.examples import ALL_EXAMPLES, example_file
from roster.rules.file import Reader, TroopFile
from roster.rules.moving import moved
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook, version_id
from rulebooks.starter import resolved, starter_id, starters


class Match(Generic[S]):
    """`die` rolls one d6. `now` is the time in milliseconds, and moves only when it is set."""

    def __init__(
        self,
        game: Game[S],
        setup: Setup,
        die: Callable[[], int],
        troops: Mapping[str, TroopFile] | None = None,
        rulebooks: Iterable[Rulebook] = (),
    ) -> None:
        """Besides the examples and starters, the set-up may name these troops and rulebooks."""
        library = _library(troops or {}, rulebooks, die)
        opening = game.set_up(setup, library)
        self.game, self.die, self.now = game, die, 0
        self.book = library.rulebook(opening.version)
        self.log = [Record(0, opening.events)]
        self.seats = [""]
        """For each entry of the log, the seat that it was for."""
        self.state = evolve(game.state(), opening.events)

    def legal_commands(self, seats: Sequence[str] | None = None) -> list[LegalCommand]:
        """By default for every seat."""
        seats = list(self.state.seats) if seats is None else seats
        options = self.game.options(self.state, seats, self.book)
        return list(legal_commands(options, self.state, self.book, self.now))

    def play(self, command: Command) -> Record:
        """Changes `state` in place, or raises a Problem and leaves it."""
        record = decide(self.state, command, Table(len(self.log), self.book, self.die, self.now))
        self.log.append(record)
        self.seats.append(command.seat(self.state) or next(iter(self.state.seats)))
        for event in record.events:
            event.apply(self.state)
        return record

    def report(self) -> object:
        return self.game.report(self.state, self.log, self.book, self.now)


def _library(
    troops: Mapping[str, TroopFile], rulebooks: Iterable[Rulebook], die: Callable[[], int]
) -> Library:
    books = starters() | {version_id(book): book for book in rulebooks}
    # Counted, not random, so that the same dice always give the very same state.
    ids = map(str, count(1))

    def rulebook(version: str) -> Rulebook:
        if version not in books:
            raise unknown("rulebook", version, books, "/rulebook")
        return books[version]

    def troop(id: str, version: str | None) -> Troop:
        if id not in troops and id not in ALL_EXAMPLES:
            raise unknown("troop", id, [*troops, *ALL_EXAMPLES], "/troops")
        file = troops.get(id) or example_file(id)
        own = resolved(file.rulebook or starter_id())
        found = Reader(rulebook(own), ids.__next__).troop(file, own)
        if version is None or (version := resolved(version)) == own:
            return found
        return moved(found, rulebook(own), rulebook(version), version)

    return Library(troop, rulebook, die)
