"""Taking a seat at a battle and leaving it. Each is an entry in the log."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from battles.access import Invitation, Sitting
from battles.engine import Event, Record, SeatFreed, SeatTaken, evolve
from battles.models import Battle, Entry, Player, new_code
from battles.writer import announce, append, battle_saved, entry_for, library_of, lock, plan_append
from core.errors import NotFound, Refusal
from core.locks import Write
from core.shapes import unknown
from roster.rules.troop import Troop

BATTLES_AT_ONCE = 20


@transaction.atomic
def join(user: User, invitation: Invitation, seat: str, name: str, troop: Troop | None) -> Sitting:
    return plan_join(lock(user, invitation.battle.pk), user, invitation, seat, name, troop)()


def plan_join(
    sitting: Sitting, user: User, invitation: Invitation, seat: str, name: str, troop: Troop | None
) -> Write[Sitting]:
    """Takes a seat, brings a troop to an empty side, or both."""
    battle, state, player = sitting.battle, sitting.state, None
    if invitation.battle.code != battle.code:
        raise NotFound("That code has just been replaced. Ask for the new one.")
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
        if not sitting.may_take_a_seat:
            raise Refusal("seat-taken", f"You already play {state.seats[sitting.own_seats[0]]}.")
        player = Player(battle_id=battle.pk, user=user, seat=seat, name=name.strip())
        events.append(SeatTaken(seat, name.strip()))
    if troop:
        if (bring_troop := battle.game.bring_troop) is None:
            raise Refusal("no-troops", f"{battle.game.name} is not played with troops.")
        opening = bring_troop(state, seat, troop, battle.rulebook_id, library_of(user))
        battle.rulebook_id = opening.version
        events += opening.events
    if not events:
        return lambda: sitting
    log_it = plan_append(sitting, seat, Record(battle.seq + 1, events), evolve(state, events))

    def write() -> Sitting:
        log_it()
        if player:
            player.save()
        return Sitting(battle, user.pk)

    return write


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
    if any(player.user_id != user.pk for player in leaving):
        sitting.battle.code = new_code()  # or they could come straight back
        sitting.battle.save(update_fields=["code"])
    append(sitting, seat, Record(sitting.battle.seq + 1, events), sitting.state)
    return Sitting(sitting.battle, user.pk)


def share(by: User, battle_id: str, user: User, seat: str, name: str, is_shared: bool) -> None:
    """Lets a player sit in their opponent's seat as well, or no longer. Within a transaction."""
    sitting = lock(by, battle_id)
    held = sitting.battle.players.filter(user=user, seat=seat)
    if held.exists() != is_shared:
        if is_shared:
            sitting.battle.players.create(user=user, seat=seat)
        else:
            held.delete()
        event = (SeatTaken if is_shared else SeatFreed)(seat, name)
        append(sitting, seat, Record(sitting.battle.seq + 1, [event]), sitting.state)


@transaction.atomic
def abandon(user: User, battles: QuerySet[Battle]) -> None:
    """A battle passes from its maker to whoever sat down first, and goes only if no one did."""
    ids = list(battles.select_for_update().order_by("pk").values_list("pk", flat=True))
    others = Player.objects.filter(battle=OuterRef("pk")).exclude(user=user)
    rows = Battle.objects.filter(pk__in=ids)
    rows.filter(~Exists(others), owner=user).only("pk").delete()
    heir = Subquery(others.order_by("id").values("user")[:1])
    rows.filter(owner=user).update(owner=heir, archived=False)
    own, freed = Player.objects.filter(battle__in=ids, user=user), defaultdict(list)
    for player in own.order_by("id"):
        freed[player.battle_id].append(SeatFreed(player.seat, player.name))
    own.delete()
    rows.filter(pk__in=freed).update(seq=F("seq") + 1, updated=timezone.now())
    entries = []
    for battle in rows.filter(pk__in=freed).iterator(BATTLES_AT_ONCE):
        events = freed[battle.pk]
        entries.append(entry_for(battle, events[0].seat, None, Record(battle.seq, events)))
        battle_saved.send(Battle, battle=battle, state=battle.read_state(), was=battle.status)
        announce(battle)
        battle.state_json = ""  # its entry would keep it in memory
    Entry.objects.bulk_create(entries)


def _require_known(sitting: Sitting, seat: str) -> None:
    if seat not in sitting.state.seats:
        raise unknown("seat", seat, sitting.state.seats, "/seat")
