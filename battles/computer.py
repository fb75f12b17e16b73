"""The computer takes its seats' turns as tasks, one command to a task. It thinks with no lock held,
and a thought is dropped if the battle has moved on meanwhile."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import transaction
from django.dispatch import receiver
from django_tasks import task

from battles import writer
from battles.access import Sitting
from battles.engine import State
from battles.models import Battle
from battles.options import Decision
from core import tasks
from core.errors import OverQuota, Refusal
from core.locks import Overtaken

MAX_BATTLES_AT_ONCE = 10
"""Of one maker's, in which the computer has a move to make."""


@receiver(writer.battle_saved)
def wake(battle: Battle, state: State, **kwargs: Any) -> None:
    seats = list(state.computer_seats)
    if not seats or next(iter(battle.game.options(state, seats, battle.book)), None) is None:
        return
    if not battle.entries.exists():  # it is being made, or imported
        _require_share(battle.owner_id)
    tasks.enqueue(answer, battle.owner_id, battle.pk, battle.seq, seconds=settings.COMPUTER_PAUSE)


@task(queue_name="live")
def answer(maker_id: str, battle_id: str, seq: int) -> None:
    """Every change queues a task of its own, so one for an earlier `seq` has nothing to do."""
    unchanged = Battle.objects.filter(pk=battle_id, seq=seq, is_sealed=False)
    if (battle := unchanged.first()) is None or battle.game.computer is None:
        return
    sitting = Sitting(battle, None)
    for seat in sitting.state.computer_seats:
        if decision := battle.game.computer(sitting.state, seat, battle.book):
            with suppress(Overtaken, OverQuota):
                transaction.atomic(writer.plan_give(sitting, seat, decision.command))()
            return


def hint(sitting: Sitting) -> Decision:
    """What the computer would do in this player's place."""
    battle = sitting.battle
    sitting.require_seat(None)
    if battle.game.computer is None:
        raise Refusal("no-hint", f"The computer doesn't play {battle.game.name}.")
    for seat in sitting.seats:
        if decision := battle.game.computer(sitting.state, seat, battle.book):
            return decision
    raise Refusal("no-hint", "There is nothing for you to do just now.")


def _require_share(maker_id: str) -> None:
    waiting = tasks.waiting_for(maker_id, answer.queue_name).values("args_kwargs__args__1")
    if waiting.order_by().distinct().count() >= MAX_BATTLES_AT_ONCE:
        message = (
            f"The computer is busy in {MAX_BATTLES_AT_ONCE} of your battles. Try again when it has "
            "caught up."
        )
        raise Refusal("computer-busy", message)
