"""A battle as one JSON file: its whole log, and the rulebook that it was fought on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from django.db import transaction
from django.http import HttpResponse
from django.utils import timezone
from msgspec import Meta, Struct

from accounts.models import User
from accounts.quota import require_room
from battles import formats, writer
from battles.access import Sitting, battle_to_watch
from battles.engine import Command, LogEvent, Record, Redone, State, Undone, in_play_order
from battles.games import GAMES, Game
from battles.match import Match
from battles.models import Battle, Entry
from battles.narration import text_of
from core import bulk, json_files
from core.errors import Malformed, Problem, newer_format
from core.files import decoded
from core.locks import Write
from core.moments import to_milliseconds
from core.shapes import OptionalName, Reference, Shape, parse, to_json, unknown
from core.transfers import attachment
from rulebooks import files as rulebook_files
from rulebooks import writer as rulebook_writer
from rulebooks.catalogue import Die, Rulebook
from rulebooks.models import as_published

MAX_CHECKED = 50_000_000
"""Bytes of state. It is checked whole after each entry, or in a huge battle after every few."""


class SavedEntry(Shape):
    time: Annotated[datetime, Meta(tz=True)]
    events: list[Any]
    seat: Reference = ""
    command: Any = None
    rolls: list[Die] = []
    format: Annotated[int, Meta(ge=1)] = 1


class BattleFile(Shape):
    """An entry's place in the list is its `seq`."""

    format: Literal[1]
    game: Reference
    entries: Annotated[list[SavedEntry], Meta(min_length=1)]
    rulebook: dict[str, Any]
    name: OptionalName = ""


class SavedBattle(Struct):
    game: Game[Any]
    book: Rulebook
    entries: list[SavedEntry]
    records: list[Record]
    undone_by: dict[int, int]
    opening: State
    state: State
    name: str = ""


def write(sitting: Sitting) -> bytes:
    battle = sitting.battle
    return write_log(battle, sitting.entries.order_by("seq"), as_published(battle.rulebook_id))


def write_log(battle: Battle, entries: Iterable[Entry], book: Rulebook) -> bytes:
    records = ((entry.created, entry.seat, entry.record(battle.game)) for entry in entries)
    return _written(battle.game, book, records, battle.name)


def write_match(match: Match[Any]) -> bytes:
    now = timezone.now()
    entries = ((now, seat, record) for seat, record in zip(match.seats, match.log, strict=True))
    return _written(match.game, match.book, entries)


def _written(
    game: Game[Any], book: Rulebook, entries: Iterable[tuple[datetime, str, Record]], name: str = ""
) -> bytes:
    """An entry to a line, which keeps it short and still fit to read."""
    format = formats.entry_format(game)
    lines = ",\n".join(
        to_json(SavedEntry(time, list(record.events), seat, record.command, record.rolls, format))
        for time, seat, record in entries
    )
    head = f'"format":1,"game":"{game.key}"'
    tail = f'"rulebook":{to_json(book)}' + f',\n"name":{to_json(name)}' * bool(name)
    return f'{{{head},"entries":[\n{lines}\n],\n{tail}}}\n'.encode()


def download(sitting: Sitting) -> HttpResponse:
    return attachment(write(sitting), "application/json", str(sitting.battle), "json")


def read(content: bytes) -> SavedBattle:
    """The events are applied as they stand, so that a later fix to the rules changes no game."""
    data = json_files.decode(decoded(content)[0].rstrip() or "{}")
    if not isinstance(data, dict) or "entries" not in data:
        raise Malformed("This is not a battle's file: it has no “entries”.")
    file: BattleFile = parse(data, BattleFile)
    if file.game not in GAMES:
        raise unknown("game", file.game, GAMES, "/game")
    game, book = GAMES[file.game], _rulebook(file.rulebook)
    records = [_record(seq, entry, game, book) for seq, entry in enumerate(file.entries)]
    undone_by = _mark_undone(records)
    opening, state = _replay(records[:1], game, book), _replay(records, game, book)
    if not all(re.fullmatch("[a-z0-9]{1,10}", seat) for seat in state.seats):
        raise Malformed("A seat's id must be 1 to 10 lower-case letters and digits.")
    for record, entry in zip(records, file.entries, strict=True):
        with _blaming(record.seq):
            if (record.seq or entry.seat) and entry.seat not in state.seats:
                raise KeyError(entry.seat)
            _require_no_nul(entry.events)
            if game.check_event:
                for event in record.events:
                    game.check_event(event, state, book)
            text_of(record, entry.seat, state, game, book, defaultdict(str))
    return SavedBattle(
        game, book, file.entries, records, undone_by, opening, state, file.name.strip()
    )


@transaction.atomic
def restore(maker: User, saved: SavedBattle) -> Sitting:
    return battle_to_watch(maker, plan_restore(maker, saved)())


def plan_restore(maker: User, saved: SavedBattle) -> Write[str]:
    """Its importer plays every seat. The write gives the battle's id."""
    battle, rows = Battle(owner=maker, game_key=saved.game.key, name=saved.name), []
    checkpoints = {len(saved.records) - 1: saved.state, 0: saved.opening}
    for record, entry in zip(saved.records, saved.entries, strict=True):
        row = writer.entry_for(battle, entry.seat, maker.pk, record)
        row.undone_by = saved.undone_by.get(record.seq)
        if record.seq in checkpoints:
            row.checkpoint = formats.write_state(saved.game, checkpoints[record.seq])
        battle.log_bytes += row.weight
        rows.append(bulk.row_of(row))
    require_room(maker.pk, battle.log_bytes + sum(len(row["checkpoint"]) for row in rows))

    def write() -> str:
        battle.rulebook_id = rulebook_writer.store(maker.pk, saved.book)
        writer.save(battle, len(rows) - 1, saved.state)
        bulk.insert(Entry, rows)
        return battle.pk

    return write


def _rulebook(data: dict[str, Any]) -> Rulebook:
    """Its errors are told by path, since its lines are not the file's."""
    try:
        return rulebook_files.read(msgspec.json.encode(data))
    except Malformed as error:
        cause = error.plain.removeprefix("Line 1: ")
        raise Malformed(f"In its rulebook: {cause}", path=f"/rulebook{error.path}") from error


def _record(seq: int, entry: SavedEntry, game: Game[Any], book: Rulebook) -> Record:
    data, at = {"command": entry.command, "events": entry.events}, f"/entries/{seq}"
    if entry.format > (newest := formats.entry_format(game)):
        raise Malformed(newer_format("This battle", entry.format, newest), path=f"{at}/format")
    # An upgrade trips over a damaged entry, whose fault `parse` can name.
    with suppress(LookupError, TypeError, AttributeError):
        formats.upgrade_entry(game, data, entry.format, book)
    try:
        events = parse(data["events"], list[game.events], at=f"{at}/events")  # type: ignore[name-defined]
        command = data["command"] and parse(data["command"], game.commands, at=f"{at}/command")
    except Malformed as error:
        raise Malformed(f"Entry {seq}: {error.message}", **error.details) from error
    if not 2000 < entry.time.year < 3000:
        raise Malformed(f"Entry {seq} has a time that can't be.", path=f"{at}/time")
    is_set_up = seq == 0 or all(isinstance(e, game.joining_events | LogEvent) for e in events)
    if not ((seq and isinstance(command, Command)) if command else is_set_up):
        message = f"Entry {seq} lacks its command, or has one that it can't."
        raise Malformed(message, path=f"{at}/command")
    record = Record(seq, events, command or None, entry.rolls, time=to_milliseconds(entry.time))
    if record.place != seq and not (command and 0 < record.place < seq):
        raise Malformed(f"Entry {seq} is backdated to where it can't be.", path=f"{at}/events")
    return record


def _require_no_nul(value: object) -> None:
    """PostgreSQL can't store one."""
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            _require_no_nul(member)
    elif isinstance(value, str) and "\0" in value:
        raise Malformed("It holds a NUL character.")


def _mark_undone(records: list[Record]) -> dict[int, int]:
    """Which entry undid each one that is undone."""
    undone_by = {}
    for record in records:
        for event in record.events:
            if isinstance(event, Undone | Redone):
                if not 0 < event.seq < record.seq or records[event.seq].command is None:
                    message = f"Entry {record.seq} undoes or redoes no earlier command."
                    raise Malformed(message, path=f"/entries/{record.seq}")
                records[event.seq].undone = isinstance(event, Undone)
                undone_by[event.seq] = record.seq
    return {seq: by for seq, by in undone_by.items() if records[seq].undone}


def _replay(records: list[Record], game: Game[Any], book: Rulebook) -> State:
    state: State = game.state()
    standing, due = [record for record in in_play_order(records) if not record.undone], 0
    for number, record in enumerate(standing, 1):
        with _blaming(record.seq):
            for event in record.events:
                event.apply(state)
            if number >= min(due, len(standing)):
                game.check(state, book)
                due = number + len(msgspec.json.encode(state)) * len(standing) // MAX_CHECKED
    return state


@contextmanager
def _blaming(seq: int) -> Iterator[None]:
    try:
        yield
    except (Problem, LookupError, ValueError, AttributeError) as error:
        cause = (
            error.plain if isinstance(error, Problem) else f"It names {error}, which is not there."
        )
        message = f"Entry {seq} doesn't fit the battle as it then stood. {cause}"
        raise Malformed(message, path=f"/entries/{seq}") from error
