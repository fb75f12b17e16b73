from typing import Any

from django.dispatch import receiver

from accounts.archive import readable_json
from accounts.merging import move_named
from accounts.models import User
from accounts.signals import exporting, merging
from battles.elite.cards import cards_of


@receiver(merging)
def move_cards(guest: User, into: User, **kwargs: Any) -> None:
    move_named(guest.cards.all(), into)


@receiver(exporting)
def export_cards(user: User, **kwargs: Any) -> list[tuple[str, bytes]]:
    return [("cards.json", readable_json(cards_of(user.pk)))]
