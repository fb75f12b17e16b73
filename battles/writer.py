"""The one writer of battles: it locks the row, decides, logs and commits."""

import secrets
from functools import partial
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.dispatch import Signal
from django.utils.module_loading import import_string

from accounts.models import User
from battles import backdating, formats, undo
from battles.access import Sitting, battle_to_watch
from battles.engine import (
    Command,
    Record,
    Redo,
    Redone,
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
from battles.setup import Library, Opening
from core import moments
from core.errors import Refusal
from core.idempotency import Attempt
from core.models import VisibilityName
from core.shapes import to_json
from roster import sources
from rulebooks.models import rulebook

CHECKPOINT_EVERY = 25
"""Undo replays from the last stored state before its entry, and so about this many entries."""

battle_saved = Signal()
"""Sent with `battle` and its new `state`, within the transaction."""
battle_changed = Signal()
"""Sent with the battle's id as `topic`, once the change is committed."""


def roll_die() -> int:
    return secrets.randbelow(6) + 1


def library_of(user: User) -> Library:
    return Library(partial(sources.named, user), rulebook, roll_die)


@transaction.atomic
def start(maker: User, game: Game[Any], opening: Opening, visibility: VisibilityName) -> Sitting:
    battle = Battle(
        owner=maker, game_key=game.key, rulebook_id=opening.version, visibility=visibility
    )
    state = evolve(game.state(), opening.events)
    return append(Sitting(battle, maker.pk), "", Record(0, opening.events), state)


def play_once(
    attempt: Attempt, user: User, battle_id: str, order: Command | Undo | Redo
) -> tuple[Sitting, int]:
    """The battle as it then stands, and the seq of the order's entry."""
    played: dict[str, Sitting] = {}

    def change() -> str:
        sitting = play(user, battle_id, order)
        played[seq := str(sitting.battle.seq)] = sitting
        return seq

    seq = attempt.once(change)
    return played.get(seq) or battle_to_watch(user, battle_id), int(seq)


@transaction.atomic
def play(user: User, battle_id: str, order: Command | Undo | Redo) -> Sitting:
    sitting = lock(user, battle_id)
    battle, seq = sitting.battle, sitting.battle.seq + 1
    sitting.require_seat(None)
    if battle.is_sealed:
        raise Refusal("sealed", "Its campaign has confirmed this battle, or called it off.")
    if isinstance(order, TimedCommand) and order.made_at is not None:
        return append(sitting, *backdating.judge(sitting, order, _table(battle)))
    require_fresh(sitting.state, battle.seq, order)
    if isinstance(order, Command):
        seat = sitting.require_seat(order.seat(sitting.state))
        return give(sitting, seat, order)
    undoing = isinstance(order, Undo)
    entry = undo.entry_meant(sitting, order)
    state, flipped = (
        undo.take_back(sitting, entry, seq) if undoing else undo.put_back(sitting, entry)
    )
    events = [(Undone if undoing else Redone)(each, sitting.name) for each in flipped]
    seat = entry.seat if entry.seat in sitting.seats else sitting.seats[0]
    return append(sitting, seat, Record(seq, events), state)


def give(sitting: Sitting, seat: str, command: Command) -> Sitting:
    """The battle must be locked."""
    record = decide(sitting.state, command, _table(sitting.battle))
    return append(sitting, seat, record, evolve(sitting.state, record.events))


def mark_arranged(battle: Battle) -> None:
    """From now on its campaign says who plays it and who sees it, and its maker does not."""
    battle.is_arranged = True
    battle.save(update_fields=["is_arranged"])


def seal(battle: Battle, is_sealed: bool) -> None:
    """A sealed battle takes no more commands, since its campaign has counted it."""
    battle.is_sealed = is_sealed
    battle.save(update_fields=["is_sealed"])


def set_visibility(battle: Battle, visibility: VisibilityName) -> None:
    battle.visibility = visibility
    battle.save(update_fields=["visibility"])
    _announce(battle)


def lock(user: User, battle_id: str) -> Sitting:
    return Sitting(Battle.objects.select_for_update().get(pk=battle_id), user.pk)


def append(sitting: Sitting, seat: str, record: Record, state: State) -> Sitting:
    battle = sitting.battle
    save(battle, record.seq, state)
    entry = entry_for(battle, seat, sitting.user_id, record)
    entry.checkpoint = battle.state_json if record.seq % CHECKPOINT_EVERY == 0 else ""
    entry.save()
    sitting.state = state
    _announce(battle)
    return sitting.of(sitting.user_id)


def save(battle: Battle, seq: int, state: State) -> None:
    battle.seq, battle.state_json = seq, formats.write_state(battle.game, state)
    battle.title, battle.status = state.title, state.status
    battle.save()
    battle_saved.send(Battle, battle=battle, state=state)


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


def _announce(battle: Battle) -> None:
    transaction.on_commit(lambda: battle_changed.send(Battle, topic=battle.pk))


if not TYPE_CHECKING:  # or any misspelt name would pass

    def __getattr__(name: str) -> Any:
        """Scripts still find here the functions that `battles.compat` keeps for them."""
        if name in ("start_monkeys", "start_elite", "require_one_version"):
            return import_string(f"battles.compat.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
