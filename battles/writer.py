"""The one writer of battles: it locks the row, decides, logs and commits."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.dispatch import Signal

from accounts.models import User
from battles import undo
from battles.access import Sitting, battle_to_watch
from battles.elite.rules.setting_up import set_up
from battles.elite.rules.state import EliteState
from battles.engine import (
    Command,
    Event,
    Record,
    Redo,
    Redone,
    State,
    Table,
    Undo,
    Undone,
    decide,
    evolve,
    require_fresh,
)
from battles.games import ELITE, MONKEYS, Game
from battles.models import Battle, Entry
from battles.monkeys.rules.muster import Injuries
from battles.monkeys.rules.setting_up import SetTable, deployment
from battles.monkeys.rules.state import SIDES, MonkeysState
from core import moments
from core.errors import Refusal
from core.idempotency import Attempt
from core.models import VisibilityName
from core.shapes import to_json
from roster.rules.moving import preview_move
from roster.rules.troop import Troop
from rulebooks.models import rulebook
from rulebooks.starter import starter_id

CHECKPOINT_EVERY = 25
"""Undo replays from the last stored state before its entry, and so about this many entries."""

battle_changed = Signal()
"""Sent with the battle's id as `topic`, once the change is committed."""


def roll_die() -> int:
    return secrets.randbelow(6) + 1


def start_monkeys(
    maker: User,
    troops: Sequence[Troop],
    setting: SetTable,
    visibility: VisibilityName = "private",
    injuries: Injuries | None = None,
) -> Sitting:
    version = troops[0].rulebook if troops else starter_id()
    require_one_version(troops, [troop.rulebook for troop in troops])
    book, empty = rulebook(version), MonkeysState()
    events = setting.decide(empty, Table(0, book, roll_die))
    for side, troop in zip(SIDES, troops, strict=False):
        events += deployment(evolve(empty, events), side, troop, book, injuries)
    return _start(maker, MONKEYS, version, visibility, events, evolve(empty, events))


def start_elite(
    maker: User,
    heroes: list[str],
    basic_weapon: str | None = None,
    board: tuple[int, int] | None = None,
    visibility: VisibilityName = "private",
) -> Sitting:
    events = set_up(heroes, basic_weapon, board)
    return _start(maker, ELITE, starter_id(), visibility, events, evolve(EliteState(), events))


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
    require_fresh(sitting.state, battle.seq, order)
    if isinstance(order, Command):
        seat = sitting.require_seat(order.seat(sitting.state))
        record = decide(sitting.state, order, Table(seq, battle.book, roll_die, moments.now()))
        return append(sitting, seat, record, evolve(sitting.state, record.events))
    undoing = isinstance(order, Undo)
    entry = undo.entry_meant(sitting, order)
    state = undo.flip(sitting, entry, seq if undoing else None)
    event = (Undone if undoing else Redone)(entry.seq, sitting.name)
    seat = entry.seat if entry.seat in sitting.seats else sitting.seats[0]
    return append(sitting, seat, Record(seq, [event]), state)


def mark_arranged(battle: Battle) -> None:
    battle.is_arranged = True
    battle.save(update_fields=["is_arranged"])


def seal(battle: Battle, is_sealed: bool) -> None:
    battle.is_sealed = is_sealed
    battle.save(update_fields=["is_sealed"])


def set_visibility(battle: Battle, visibility: VisibilityName) -> None:
    battle.visibility = visibility
    battle.save(update_fields=["visibility"])
    _announce(battle)


@transaction.atomic
def _start(
    maker: User, game: Game, version: str, visibility: str, events: list[Event], state: State
) -> Sitting:
    battle = Battle(owner=maker, game_key=game.key, rulebook_id=version, visibility=visibility)
    return append(Sitting(battle, maker.pk), "", Record(0, events), state)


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
    battle.seq, battle.state_json = seq, to_json(state)
    battle.title, battle.status = state.title, state.status
    battle.save()


def entry_for(battle: Battle, seat: str, author: str | None, record: Record) -> Entry:
    return Entry(
        battle=battle,
        seq=record.seq,
        seat=seat,
        author_id=author,
        command_json=to_json(record.command) if record.command else "",
        rolls=record.rolls,
        events_json=to_json(record.events),
        created=moments.to_datetime(record.time or moments.now()),
    )


def _announce(battle: Battle) -> None:
    transaction.on_commit(lambda: battle_changed.send(Battle, topic=battle.pk))


def require_one_version(troops: Sequence[Troop], versions: Sequence[str]) -> None:
    """Refuses with the moves that would bring the troops onto one of `versions`."""
    moves = [
        preview_move(troop, rulebook(troop.rulebook), rulebook(version), version)
        for version in versions
        for troop in troops
        if troop.rulebook != version
    ]
    if moves:
        move = moves[0]
        message = (
            f"A battle is fought on one rulebook, and {move.troop} is on {move.before.name} where "
            f"its opponent is on {move.after.name}."
        )
        raise Refusal("rulebook-mismatch", message, moves=moves)
