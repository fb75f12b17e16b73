"""A log entry in a player's words."""

from typing import Any

from battles.engine import (
    Backdated,
    Overruled,
    Record,
    Redone,
    SeatFreed,
    SeatTaken,
    State,
    Undone,
    Warned,
)
from battles.games import Game
from rulebooks.catalogue import Rulebook


def text_of(
    record: Record,
    seat: str,
    state: State,
    game: Game[Any],
    book: Rulebook,
    headlines: dict[int, str],
) -> list[str]:
    """`headlines` has those of the entries that it undoes or redoes."""
    seats, lines = state.seats, list[str]()
    for event in record.events:
        match event:
            case SeatTaken():
                lines.append(f"{event.player or 'A player'} takes {seats[event.seat]}.")
            case SeatFreed():
                lines.append(f"{event.player or 'A player'} no longer plays {seats[event.seat]}.")
            case Undone() | Redone() if event is not record.events[0]:
                lines[1:] = ["The computer's answer goes with it."]
            case Undone() | Redone():
                who = f"{event.player} ({seats[seat]})" if event.player else seats[seat]
                verb = "undoes" if isinstance(event, Undone) else "redoes"
                lines.append(f"{who} {verb} entry {event.seq}: {headlines[event.seq]}")
            case Backdated():
                lines.append(f"It was made before entry {event.before}, and counts from then.")
            case Warned():
                lines.append(event.message)
            case Overruled():
                lines.append(f"Overruled by {seats[seat]}: {event.message}")
            case _:
                lines += game.narrate(event, state, book)
    return lines or ["Nothing changes."]
