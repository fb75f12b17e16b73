from accounts.models import User
from battles.waiting import waiting_in_battles
from campaigns.waiting import waiting_in_campaigns
from core.waiting import Waiting


def waiting_for(user: User | None) -> list[Waiting]:
    """It is worked out from how things stand, so it can't be out of date."""
    return [*waiting_in_battles(user), *waiting_in_campaigns(user)] if user else []
