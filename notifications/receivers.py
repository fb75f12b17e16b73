from typing import Any

from django.conf import settings
from django.db.models import Q
from django.dispatch import receiver

from battles.engine import State
from battles.models import Battle
from battles.writer import battle_saved
from campaigns.models import Campaign
from campaigns.writer import campaign_saved
from notifications.models import Subscription
from notifications.reminders import look_soon


@receiver(battle_saved)
def look_after_a_move(battle: Battle, state: State, **kwargs: Any) -> None:
    if not state.computer_seats:
        _look(Q(user=battle.owner_id) | Q(user__in=battle.players.values("user")))


@receiver(campaign_saved)
def look_after_an_order(campaign: Campaign, **kwargs: Any) -> None:
    _look(Q(user__in=campaign.members.values("user")))


def _look(concerned: Q) -> None:
    if settings.SENDS_MAIL:
        for id in (
            Subscription.objects.filter(concerned).exclude(verified="").values_list("pk", flat=True)
        ):
            look_soon(id)
