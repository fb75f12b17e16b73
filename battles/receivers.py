from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts.archive import file_name
from accounts.models import User
from accounts.signals import exporting, leaving, merging
from battles import files, seats, writer
from battles.access import Sitting, battles_of
from battles.models import Entry, Player


@receiver(merging)
def move_battles(guest: User, into: User, **kwargs: Any) -> None:
    guest.battles.update(owner=into)
    already_there = Player.objects.filter(
        user=into, battle=OuterRef("battle"), seat=OuterRef("seat")
    )
    guest.seats.exclude(Exists(already_there)).update(user=into)
    Entry.objects.filter(author=guest).update(author=into)


@receiver(exporting)
def export_battles(user: User, **kwargs: Any) -> dict[str, bytes]:
    return {
        file_name("battles", battle.title, battle.pk): files.write(Sitting(battle, user.pk))
        for battle in battles_of(user)
    }


@receiver(leaving)
def leave_battles(user: User, **kwargs: Any) -> None:
    """A battle passes from its maker to whoever sat down first, and goes only if no one did."""
    for id in battles_of(user).order_by("pk").values_list("pk", flat=True):
        sitting = writer.lock(user, id)
        if sitting.is_maker:
            others = [player.user_id for player in sitting.players if player.user_id != user.pk]
            if not others:
                sitting.battle.delete()
                continue
            sitting.battle.owner_id = others[0]
            sitting.battle.save(update_fields=["owner"])
        for seat in sitting.own_seats:
            seats.leave(user, id, seat)
