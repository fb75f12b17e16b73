"""The one writer of battles: it decides, and logs that unless it has been overtaken."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.models import User
from accounts.quota import LEEWAY, require_room
from battles import backdating, formats, undo
from battles.access import Sitting, battle_to_watch
from battles.engine import (
    Command,
    Record,
    Redo,
    Redone,
    SeatFreed,
    State,
    Table,
    TimedCommand,
    Undo,
    Undone,
    decide,
    evolve,
    require_fresh,
)
from battles.games import Game
from battles.models import Battle, Entry
from battles.revising import Revision
from battles.setup import Library, Opening
from core import moments
from core.errors import NotFound, Problem, Refusal
from core.idempotency import Attempt
from core.locks import Overtaken, Write, locked_if_writing, save_unless_overtaken, then
from core.models import VisibilityName
from core.shapes import to_json
from roster import sources
from rulebooks.models import rulebook

CHECKPOINT_EVERY = 25
"""Undo replays from the last stored state before its entry, and so about this many entries."""
MAX_LOG_BYTES = 13_000_000
"""With its rulebook and its ending, a battle's file is then small enough to import."""

battle_saved = Signal()
"""Sent with `battle`, its new `state` and what its status `was`, within the transaction."""
battle_changed = Signal()
"""Sent with the battle's id as `topic`, once the change is committed."""


def roll_die() -> int:
    return secrets.randbelow(6) + 1


def library_of(user: User) -> Library:
    return Library(partial(sources.named, user), rulebook, roll_die)


@transaction.atomic
def start(maker: User, game: Game[Any], opening: Opening, visibility: VisibilityName) -> Sitting:
    return plan_start(maker, game, opening, visibility)[1]()


def plan_start(
    maker: User, game: Game[Any], opening: Opening, visibility: VisibilityName
) -> tuple[Sitting, Write[Sitting]]:
    """With the battle as it will be, for planning more."""
    battle = Battle(
        owner=maker, game_key=game.key, rulebook_id=opening.version, visibility=visibility
    )
    sitting = Sitting(battle, maker.pk)
    sitting.state, sitting.players = evolve(game.state(), opening.events), []
    return sitting, plan_append(sitting, "", Record(0, opening.events), sitting.state)


def play_once(
    attempt: Attempt,
    user: User,
    battle_id: str,
    order: Command | Undo | Redo,
    just_read: Sitting | None = None,
) -> tuple[Sitting, int]:
    """The battle as it then stands, and the seq of the order's entry."""
    unused, played = [just_read], dict[str, Sitting]()

    def keep(sitting: Sitting) -> str:
        played[seq := str(sitting.battle.seq)] = sitting
        return seq

    def plan() -> Write[str]:
        return then(_plan_play((unused and unused.pop()) or read(user, battle_id), order), keep)

    seq = attempt.planned(plan)
    return played.get(seq) or battle_to_watch(user, battle_id), int(seq)


@transaction.atomic
def play(user: User, battle_id: str, order: Command | Undo | Redo) -> Sitting:
    return _plan_play(lock(user, battle_id), order)()


def _plan_play(sitting: Sitting, order: Command | Undo | Redo) -> Write[Sitting]:
    battle, seq = sitting.battle, sitting.battle.seq + 1
    sitting.require_seat(None)
    if battle.is_sealed:
        raise Refusal("sealed", "Its campaign has confirmed this battle, or called it off.")
    if isinstance(order, TimedCommand) and order.made_at is not None:
        with _reading_the_log(battle):
            return plan_append(sitting, *backdating.judge(sitting, order, _table(battle)))
    require_fresh(sitting.state, battle.seq, order)
    if isinstance(order, Command):
        return plan_give(sitting, sitting.require_seat(order.seat(sitting.state)), order)
    with _reading_the_log(battle):
        entry, undoing = undo.entry_meant(sitting, order), isinstance(order, Undo)
        revision = undo.take_back(sitting, entry, seq) if undoing else undo.put_back(sitting, entry)
    events = [(Undone if undoing else Redone)(each, sitting.name) for each in revision.undone_by]
    seat = entry.seat if entry.seat in sitting.seats else sitting.seats[0]
    return plan_append(sitting, seat, Record(seq, events), revision.state, revision)


@contextmanager
def _reading_the_log(battle: Battle) -> Iterator[None]:
    """With no lock, another's undo may change it halfway, and then no fault found in it counts."""
    try:
        yield
    except (Problem, LookupError, ValueError, ObjectDoesNotExist) as error:
        if not Battle.objects.filter(pk=battle.pk, seq=battle.seq).exists():
            raise Overtaken from error
        raise


def plan_give(sitting: Sitting, seat: str, command: Command) -> Write[Sitting]:
    record = decide(sitting.state, command, _table(sitting.battle))
    return plan_append(sitting, seat, record, evolve(sitting.state, record.events))


def mark_arranged(battle: Battle) -> None:
    """From now on its campaign says who plays it and who sees it, and its maker does not."""
    battle.is_arranged = True
    battle.save(update_fields=["is_arranged"])


def seal(battle: Battle, is_sealed: bool) -> None:
    """A sealed battle takes no more commands, since its campaign has counted it."""
    battle.is_sealed = is_sealed
    battle.save(update_fields=["is_sealed"])
    announce(battle)


def set_visibility(battle: Battle, visibility: VisibilityName) -> None:
    battle.visibility = visibility
    battle.save(update_fields=["visibility"])
    announce(battle)


def rename(battle: Battle, name: str) -> None:
    battle.name = name
    Battle.objects.filter(pk=battle.pk).update(name=name)


def archive(sitting: Sitting, archived: bool) -> None:
    """For this one user."""
    Battle.objects.filter(pk=sitting.battle.pk, owner=sitting.user_id).update(archived=archived)
    sitting.battle.players.filter(user=sitting.user_id).update(archived=archived)


def read(user: User, battle_id: str) -> Sitting:
    if battle := locked_if_writing(Battle.objects.filter(pk=battle_id)).first():
        return Sitting(battle, user.pk)
    raise NotFound("That battle has just been deleted.")


def lock(user: User, battle_id: str) -> Sitting:
    """Within a transaction."""
    return read(user, battle_id)


def append(sitting: Sitting, seat: str, record: Record, state: State) -> Sitting:
    return plan_append(sitting, seat, record, state)()


def plan_append(
    sitting: Sitting, seat: str, record: Record, state: State, revision: Revision | None = None
) -> Write[Sitting]:
    battle = sitting.battle
    entry = entry_for(battle, seat, sitting.user_id, record)
    state_json, weight = formats.write_state(battle.game, state), entry.weight
    entry.checkpoint = state_json if record.seq % CHECKPOINT_EVERY == 0 else ""
    is_ending = state.status == "finished" != battle.status
    if not (is_ending or any(isinstance(event, SeatFreed) for event in record.events)):
        _require_room(battle, weight, len(entry.checkpoint))

    def write() -> Sitting:
        _save(battle, record.seq, state, state_json, battle.log_bytes + weight)
        if revision:
            revision.write(battle)
        entry.save()
        sitting.state = state
        announce(battle)
        return sitting.of(sitting.user_id)

    return write


def save(battle: Battle, seq: int, state: State) -> None:
    _save(battle, seq, state, formats.write_state(battle.game, state), battle.log_bytes)


def _save(battle: Battle, seq: int, state: State, state_json: str, log_bytes: int) -> None:
    fields = {
        "seq": seq,
        "state_json": state_json,
        "log_bytes": log_bytes,
        "title": state.title,
        "status": state.status,
        "progress_json": formats.write_progress(battle.game, state),
        "rulebook_id": battle.rulebook_id,
        "updated": timezone.now(),
    }
    was = battle.status
    save_unless_overtaken(battle, fields, "seq", "is_sealed")
    battle_saved.send(Battle, battle=battle, state=state, was=was)


def _require_room(battle: Battle, weight: int, checkpoint: int) -> None:
    if battle.log_bytes + weight > MAX_LOG_BYTES:
        raise Refusal("log-full", "This battle's log is full. End it, and start another.")
    is_new = battle._state.adding
    require_room(battle.owner_id, weight + checkpoint * (1 + is_new), 1 if is_new else LEEWAY)


def entry_for(battle: Battle, seat: str, author: str | None, record: Record) -> Entry:
    return Entry(
        battle=battle,
        seq=record.seq,
        seat=seat,
        author_id=author,
        format=formats.entry_format(battle.game),
        command_json=to_json(record.command) if record.command else "",
        rolls=record.rolls,
        events_json=to_json(record.events),
        created=moments.to_datetime(record.time or moments.now()),
    )


def _table(battle: Battle) -> Table:
    return Table(battle.seq + 1, battle.book, roll_die, moments.now())


def announce(battle: Battle) -> None:
    transaction.on_commit(lambda: battle_changed.send(Battle, topic=battle.pk))


if not TYPE_CHECKING:  # or any misspelt name would pass

    def __getattr__(name: str) -> Any:
        """Scripts still find here the functions that `battles.compat` keeps for them."""
        if name in ("start_monkeys", "start_elite", "require_one_version"):
            return import_string(f"battles.compat.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
