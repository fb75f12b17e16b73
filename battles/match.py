"""A battle in memory, for a script or a simulation. It needs no Django and no database."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic

from battles.engine import Command, Record, S, Table, decide, evolve
from battles.games import Game
from battles.options import LegalCommand, legal_commands
from battles.setup import Library, Setup
from core.ids import new_id
from core.shapes import unknown
from roster.examples import EXAMPLES, example_file
from roster.rules.file import Reader, TroopFile
from roster.rules.moving import moved
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook, version_id
from rulebooks.starter import starter_id, starters


class Match(Generic[S]):
    """`die` rolls one d6. `now` is the time in milliseconds, and moves only when it is set."""

    def __init__(
        self, game: Game[S], setup: Setup, die: Callable[[], int], library: Library | None = None
    ) -> None:
        library = library or library_of()
        opening = game.set_up(setup, library)
        self.game, self.die, self.now = game, die, 0
        self.book = library.rulebook(opening.version)
        self.log = [Record(0, opening.events)]
        self.state = evolve(game.state(), opening.events)

    def legal_commands(self, seats: Sequence[str] | None = None) -> list[LegalCommand]:
        """By default for every seat."""
        seats = list(self.state.seats) if seats is None else seats
        options = self.game.options(self.state, seats, self.book)
        return list(legal_commands(options, self.state, self.book, self.now))

    def play(self, command: Command) -> Record:
        record = decide(self.state, command, Table(len(self.log), self.book, self.die, self.now))
        self.log.append(record)
        self.state = evolve(self.state, record.events)
        return record

    def report(self) -> object:
        return self.game.report(self.state, self.log, self.book, self.now)


def library_of(
    troops: Mapping[str, TroopFile] | None = None, rulebooks: Iterable[Rulebook] = ()
) -> Library:
    """These troop files by any ids and these rulebooks, with the examples and the starters."""
    files = {key: example_file(key) for key in EXAMPLES} | dict(troops or {})
    books = starters() | {version_id(book): book for book in rulebooks}

    def rulebook(version: str) -> Rulebook:
        if version not in books:
            raise unknown("rulebook", version, books, "/rulebook")
        return books[version]

    def troop(id: str, version: str | None) -> Troop:
        if id not in files:
            raise unknown("troop", id, files, "/troops")
        own = files[id].rulebook or starter_id()
        found = Reader(rulebook(own), new_id).troop(files[id], own)
        return moved(found, rulebook(own), rulebook(version), version) if version else found

    return Library(troop, rulebook)
