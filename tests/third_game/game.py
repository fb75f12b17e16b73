"""Bananas: two players take turns at a pile, and whoever takes the last one wins."""

from typing import Literal

from msgspec import Struct

from battles.engine import Command, Event, LogEvent, Redo, State, Undo
from battles.games import Game
from battles.options import Option
from battles.setup import Opening, Setup
from core.errors import Malformed, Refusal

SEATS = {"left": "Left", "right": "Right"}


class NewPile(Setup, tag="bananas"):
    bananas: int = 7


class PileState(State):
    bananas: int = 0
    next: str = "left"
    winner: str | None = None

    @property
    def status(self):
        return "finished" if self.winner else "playing"

    @property
    def title(self):
        return "Bananas"

    @property
    def seats(self):
        return SEATS


class Piled(Event, tag="piled"):
    bananas: int

    def apply(self, state):
        state.bananas = self.bananas


class Taken(Event, tag="taken"):
    seat: str
    count: int

    def apply(self, state):
        state.bananas -= self.count
        state.next = "right" if self.seat == "left" else "left"
        state.winner = None if state.bananas else self.seat


class Take(Command, tag="take"):
    count: Literal[1, 2] = 1

    def seat(self, state):
        return state.next

    def decide(self, state, table):
        if self.count > state.bananas:
            raise Refusal("too-few", "There is only one left.")
        return [Taken(state.next, self.count)]


class Haul(Struct):
    taken: dict[str, int]


def options(state, seats, book):
    if state.next in seats:
        yield from (Option(state.next, Take(count)) for count in (1, 2))


def verdict(state) -> str | None:
    return state.winner


def narrate(event, state, book):
    if isinstance(event, Piled):
        yield f"There are {event.bananas} bananas."
    else:
        yield f"{SEATS[event.seat]} takes {event.count}."


def report(state, records, book, now) -> Haul:
    taken = [e for r in records if not r.undone for e in r.events if isinstance(e, Taken)]
    return Haul({seat: sum(e.count for e in taken if e.seat == seat) for seat in SEATS})


def check(state, book):
    if state.bananas < 0:
        raise Malformed("More bananas are taken than there were.")


BANANAS = Game(
    key="bananas",
    name="Bananas",
    icon="monkey",
    state=PileState,
    commands=Take | Undo | Redo,
    events=Piled | Taken | LogEvent,
    setup=NewPile,
    set_up=lambda setup, library: Opening([Piled(setup.bananas)]),
    options=options,
    verdict=verdict,
    narrate=narrate,
    report=report,
    check=check,
    pages="tests.third_game.pages.PilePages",
    urls="tests.third_game.urls",
)
