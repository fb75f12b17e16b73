"""The one place that reads stored states and log entries, of whichever format.

A new field with a default needs no new format. Any other change to a state, a command or an event
does: add a step to the game's `state_upgrades` or `entry_upgrades`. Rows are upgraded as they are
read, and an entry is never written again.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from battles.engine import Command, Event, S, State
from battles.games import Game, Upgrade
from core.errors import require_known_format
from core.shapes import to_json
from rulebooks.catalogue import Rulebook


class _Stamp(Struct):
    format: int = 1


def state_format(game: Game[Any]) -> int:
    return len(game.state_upgrades) + 1


def entry_format(game: Game[Any]) -> int:
    return len(game.entry_upgrades) + 1


def write_state(game: Game[Any], state: State) -> str:
    state.format = state_format(game)
    return to_json(state)


def write_progress(game: Game[Any], state: State) -> str:
    computers = dict(state.computer_seats)
    return to_json(replace(game.progress(state), seats=state.seats, computers=computers))


def read_state(game: Game[S], json: str, book: Rulebook) -> S:
    format = _decoder(_Stamp).decode(json).format
    if format == state_format(game):
        state: S = _decoder(game.state).decode(json)
        return state
    data = msgspec.json.decode(json)
    _upgrade(data, format, game.state_upgrades, book)
    return msgspec.convert(data | {"format": state_format(game)}, game.state)


def read_entry(
    game: Game[Any], format: int, command_json: str, events_json: str, book: Rulebook
) -> tuple[Command | None, list[Event]]:
    commands, events = _entry_decoders(game)
    command_json = command_json or "null"
    if format == entry_format(game):
        return commands.decode(command_json), events.decode(events_json)
    entry = {
        "command": msgspec.json.decode(command_json),
        "events": msgspec.json.decode(events_json),
    }
    upgrade_entry(game, entry, format, book)
    return commands.decode(to_json(entry["command"])), events.decode(to_json(entry["events"]))


def upgrade_entry(game: Game[Any], entry: dict[str, Any], format: int, book: Rulebook) -> None:
    _upgrade(entry, format, game.entry_upgrades, book)


def _upgrade(data: dict[str, Any], format: int, steps: Sequence[Upgrade], book: Rulebook) -> None:
    require_known_format(format, len(steps) + 1, "This battle")
    for step in steps[format - 1 :]:
        step(data, book)


@cache
def _entry_decoders(game: Game[Any]) -> tuple[msgspec.json.Decoder[Any], ...]:
    return _decoder(game.commands | None), _decoder(list[game.events])  # type: ignore[name-defined]


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)
