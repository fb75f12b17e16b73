"""The battles in which a player is holding someone up."""

from collections.abc import Iterator

from django.db.models import QuerySet

from accounts.models import User
from battles.access import owned_or_joined
from battles.listing import Card, find_battles
from battles.models import Battle
from core.prepared import prepared
from core.waiting import Waiting

MAX_BATTLES = 50


@prepared
def _any_battle(owner_id: str, player_id: str, status: str) -> QuerySet[Battle]:
    return owned_or_joined(owner_id, player_id).filter(status=status).only("pk")[:1]


def waiting_in_battles(user: User) -> Iterator[Waiting]:
    """Of those last played. An archived one waits for no one."""
    if not _any_battle(user.pk, user.pk, "playing"):
        return
    for battle in find_battles(user).filter(status="playing", is_sealed=False)[:MAX_BATTLES]:
        card = Card(battle, user.pk)
        progress, page = card.progress, battle.get_absolute_url()
        duties = [progress.duties[seat] for seat in card.own if seat in progress.duties]
        deeds = [(duty.kind, duty.title) for duty in duties if card.rivals]
        if card.is_your_turn:
            deeds = [("turn", f"Your turn {card.company[0].lower()}{card.company[1:]}")]
        for kind, title in deeds[:1]:
            is_mailed = not progress.computers
            yield Waiting(kind, title, page, str(battle), battle.seq, is_mailed=is_mailed)
