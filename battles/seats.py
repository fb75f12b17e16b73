"""Taking a seat at a battle and leaving it. Each is an entry in the log."""

from django.db import transaction

from accounts.models import User
from battles.access import Invitation, Sitting
from battles.engine import Event, Record, SeatFreed, SeatTaken, evolve
from battles.writer import append, library_of, lock
from core.errors import Refusal
from core.shapes import unknown
from roster.rules.troop import Troop


@transaction.atomic
def join(user: User, invitation: Invitation, seat: str, name: str, troop: Troop | None) -> Sitting:
    """Takes a seat, brings a troop to an empty side, or both."""
    sitting = lock(user, invitation.battle.pk)
    battle, state = sitting.battle, sitting.state
    _require_known(sitting, seat)
    if seat in state.computer_seats:
        raise Refusal("seat-taken", f"The computer plays {state.seats[seat]}.")
    events: list[Event] = []
    holders = [player.user_id for player in sitting.players if player.seat == seat]
    # The maker brings a troop to a free side without claiming it, so another can still take it.
    if user.pk not in holders and not (troop and seat in sitting.seats):
        if holders and invitation.seat != seat:
            message = f"Someone else plays {state.seats[seat]}. To share it, ask for its seat code."
            raise Refusal("seat-taken", message)
        if battle.game.one_seat_each and (own := sitting.own_seats):
            raise Refusal("seat-taken", f"You already play {state.seats[own[0]]}.")
        battle.players.create(user=user, seat=seat, name=name.strip())
        events.append(SeatTaken(seat, name.strip()))
    if troop:
        if (bring_troop := battle.game.bring_troop) is None:
            raise Refusal("no-troops", f"{battle.game.name} is not played with troops.")
        opening = bring_troop(state, seat, troop, battle.rulebook_id, library_of(user))
        battle.rulebook_id = opening.version
        events += opening.events
    if events:
        append(sitting, seat, Record(battle.seq + 1, events), evolve(state, events))
    return Sitting(battle, user.pk)


@transaction.atomic
def leave(user: User, battle_id: str, seat: str) -> Sitting:
    """A player gives up their own seat. The maker can free any, and then plays it again."""
    sitting = lock(user, battle_id)
    _require_known(sitting, seat)
    if not sitting.is_maker:
        sitting.require_seat(seat)
    seated = (player for player in sitting.players if player.seat == seat)
    leaving = [player for player in seated if sitting.is_maker or player.user_id == user.pk]
    if not leaving:
        raise Refusal("seat-free", "No one has taken that seat.")
    events = [SeatFreed(seat, player.name) for player in leaving]
    sitting.battle.players.filter(pk__in=[player.pk for player in leaving]).delete()
    append(sitting, seat, Record(sitting.battle.seq + 1, events), sitting.state)
    return Sitting(sitting.battle, user.pk)


def _require_known(sitting: Sitting, seat: str) -> None:
    if seat not in sitting.state.seats:
        raise unknown("seat", seat, sitting.state.seats, "/seat")
