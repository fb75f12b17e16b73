"""The one writer of battles: it locks the row, decides, logs and commits."""

import secrets
from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from battles import undo
from battles.access import Sitting
from battles.elite.rules import EliteState, set_up
from battles.engine import (
    Command,
    Event,
    Record,
    Redo,
    Redone,
    SeatFreed,
    SeatTaken,
    State,
    Table,
    Undo,
    Undone,
    decide,
    evolve,
)
from battles.games import ELITE, MONKEYS, Game
from battles.models import Battle, to_json
from battles.monkeys.rules.muster import deploy
from battles.monkeys.rules.state import SIDES, MonkeysState
from core.errors import Refusal
from core.models import VisibilityName
from core.shapes import unknown
from roster.rules.moving import preview_move
from roster.rules.troop import Troop
from rulebooks.models import rulebook
from rulebooks.starter import starter_id

CHECKPOINT_EVERY = 25
"""Undo replays from the last stored state before its entry, and so about this many entries."""


def roll_die() -> int:
    return secrets.randbelow(6) + 1


def start_monkeys(
    maker: User, troops: Sequence[Troop], visibility: VisibilityName = "private"
) -> Sitting:
    version = troops[0].rulebook if troops else starter_id()
    _require_one_version(troops, [troop.rulebook for troop in troops])
    state, events = MonkeysState(), list[Event]()
    for side, troop in zip(SIDES, troops, strict=False):
        events.append(deploy(state, side, troop, rulebook(version)))
        state = evolve(state, events[-1:])
    return _start(maker, MONKEYS, version, visibility, events, state)


def start_elite(
    maker: User,
    heroes: list[str],
    basic_weapon: str | None = None,
    visibility: VisibilityName = "private",
) -> Sitting:
    events = set_up(heroes, basic_weapon)
    return _start(maker, ELITE, starter_id(), visibility, events, evolve(EliteState(), events))


@transaction.atomic
def play(user: User, battle_id: str, order: Command | Undo | Redo) -> Sitting:
    sitting = _lock(user, battle_id)
    battle, seq = sitting.battle, sitting.battle.seq + 1
    sitting.require_seat(None)
    if order.expected_seq not in (None, battle.seq):
        raise Refusal("stale", "The game has moved on since you last saw it. Look, then try again.")
    if isinstance(order, Command):
        seat = sitting.require_seat(order.seat(sitting.state))
        record = decide(sitting.state, order, Table(seq, battle.book, roll_die))
        return _log(sitting, seat, record, evolve(sitting.state, record.events))
    undoing = isinstance(order, Undo)
    entry = undo.entry_meant(sitting, order.seq, undoing=undoing)
    state = undo.flip(sitting, entry, seq if undoing else None)
    event = Undone(entry.seq) if undoing else Redone(entry.seq)
    return _log(sitting, entry.seat, Record(seq, [event]), state)


@transaction.atomic
def join(user: User, battle_id: str, seat: str, name: str, troop: Troop | None) -> Sitting:
    """Takes a seat, brings a troop to an empty side, or both."""
    sitting = _lock(user, battle_id)
    battle, state = sitting.battle, sitting.state
    if seat not in state.seats:
        raise unknown("seat", seat, state.seats, "/seat")
    events: list[Event] = []
    holders = [player.user_id for player in sitting.players if player.seat == seat]
    # The maker brings a troop to a free side without claiming it, so another can still take it.
    if user.pk not in holders and not (troop and seat in sitting.seats):
        if holders and not battle.game.shares_seats:
            raise Refusal("seat-taken", f"Someone else plays {state.seats[seat]}.")
        if battle.game.shares_seats and not sitting.is_maker and sitting.seats:
            raise Refusal("seat-taken", f"You already play {state.seats[sitting.seats[0]]}.")
        battle.players.create(user=user, seat=seat, name=name.strip())
        events.append(SeatTaken(seat, name.strip()))
    if troop:
        if not isinstance(state, MonkeysState):
            raise Refusal("no-troops", f"{battle.game.name} is not played with troops.")
        if not state.platoons:
            battle.rulebook_id = troop.rulebook
        _require_one_version([troop], [battle.rulebook_id])
        events.append(deploy(state, seat, troop, battle.book))
    if events:
        _log(sitting, seat, Record(battle.seq + 1, events), evolve(state, events))
    return Sitting(battle, user.pk)


@transaction.atomic
def leave(user: User, battle_id: str, seat: str) -> Sitting:
    """A player gives up their own seat. The maker can free any, and then plays it again."""
    sitting = _lock(user, battle_id)
    if seat not in sitting.state.seats:
        raise unknown("seat", seat, sitting.state.seats, "/seat")
    if not sitting.is_maker:
        sitting.require_seat(seat)
    seated = (player for player in sitting.players if player.seat == seat)
    leaving = [player for player in seated if sitting.is_maker or player.user_id == user.pk]
    if not leaving:
        raise Refusal("seat-free", "No one has taken that seat.")
    events = [SeatFreed(seat, player.name) for player in leaving]
    sitting.battle.players.filter(pk__in=[player.pk for player in leaving]).delete()
    _log(sitting, seat, Record(sitting.battle.seq + 1, events), sitting.state)
    return Sitting(sitting.battle, user.pk)


def set_visibility(battle: Battle, visibility: VisibilityName) -> None:
    battle.visibility = visibility
    battle.save(update_fields=["visibility"])


@transaction.atomic
def _start(
    maker: User, game: Game, version: str, visibility: str, events: list[Event], state: State
) -> Sitting:
    battle = Battle(owner=maker, game_key=game.key, rulebook_id=version, visibility=visibility)
    return _log(Sitting(battle, maker.pk), "", Record(0, events), state)


def _lock(user: User, battle_id: str) -> Sitting:
    return Sitting(Battle.objects.select_for_update().get(pk=battle_id), user.pk)


def _log(sitting: Sitting, seat: str, record: Record, state: State) -> Sitting:
    battle = sitting.battle
    battle.seq, battle.state_json = record.seq, to_json(state)
    battle.title, battle.status = state.title, state.status
    battle.save()
    battle.entries.create(
        seq=record.seq,
        seat=seat,
        author_id=sitting.user_id,
        command_json=to_json(record.command) if record.command else "",
        rolls=record.rolls,
        events_json=to_json(record.events),
        checkpoint=battle.state_json if record.seq % CHECKPOINT_EVERY == 0 else "",
    )
    sitting.state = state
    return sitting


def _require_one_version(troops: Sequence[Troop], versions: Sequence[str]) -> None:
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
