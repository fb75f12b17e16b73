"""The troops that a player could enroll, each with its price in this campaign."""

from dataclasses import dataclass

from accounts.models import User
from campaigns.models import Campaign
from roster import sources
from roster.examples import ALL_EXAMPLES
from roster.loading import load_each
from roster.rules.appraisal import appraise
from roster.rules.moving import moved
from roster.rules.troop import Troop
from roster.search import find_troops
from rulebooks.models import rulebook

MAX_OFFERED = 30


@dataclass
class Offer:
    id: str
    name: str
    price: float
    is_legal: bool


def offers(user: User | None, campaign: Campaign) -> dict[str, list[Offer]]:
    """Of their own, those that changed last."""

    def offer(id: str, troop: Troop) -> Offer:
        if troop.rulebook != campaign.rulebook_id:
            troop = moved(troop, rulebook(troop.rulebook), campaign.book, campaign.rulebook_id)
        appraisal = appraise(troop, campaign.book)
        is_legal = all(problem.code == "over-budget" for problem in appraisal.problems)
        return Offer(id, troop.name, appraisal.cost, is_legal)

    own = load_each(list(find_troops(user).filter(has_treasury=False)[:MAX_OFFERED]))
    return {
        "Your troops": [offer(roster.row.pk, roster.troop) for roster in own],
        "Examples": [offer(key, sources.example(key)) for key in ALL_EXAMPLES],
    }
