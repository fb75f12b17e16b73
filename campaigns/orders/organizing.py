"""Running a campaign: its settings, its links and corrections."""

from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta

from campaigns import ledger
from campaigns.models import Campaign
from campaigns.orders.base import OrderContext, OrganizersOrder
from campaigns.records import tribes
from campaigns.rules.goals import CampaignGoal
from campaigns.rules.house import HouseRules
from campaigns.wording import ending_of
from core.errors import Malformed
from core.ids import new_id
from core.shapes import Name, Notes, Reference
from core.words import signed


class DescribeCampaign(OrganizersOrder, tag="describe"):
    """What is left out stays as it is."""

    name: Name | None = None
    notes: Notes | None = None
    visibility: Literal["private", "public"] | None = None

    is_news: ClassVar[bool] = False
    outlasts_the_end: ClassVar[bool] = True

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        campaign.name = (self.name or campaign.name).strip()
        campaign.notes = campaign.notes if self.notes is None else self.notes.strip()
        if self.visibility:
            campaign.is_public = self.visibility == "public"
        return "Saved."


class SetHouseRules(OrganizersOrder, tag="set_rules", kw_only=True):
    """All of them at once. A new `total` is made good to every tribe."""

    rules: HouseRules

    def perform(self, context: OrderContext) -> str:
        change = self.rules.total - context.campaign.rules.total
        reason = f"A tribe's total is now {self.rules.total}"
        ledger.enter_all("grant", ((member, change, reason) for member in tribes(context.campaign)))
        context.campaign.house_rules = msgspec.to_builtins(self.rules)
        return f"{context.member} changed the house rules."


class RenewLinks(OrganizersOrder, tag="renew_links"):
    """The old invitation and the old address of the feed stop working."""

    is_news: ClassVar[bool] = False
    outlasts_the_end: ClassVar[bool] = True

    def perform(self, context: OrderContext) -> str:
        context.campaign.invitation, context.campaign.feed_key = new_id(), new_id()
        return "The old links no longer work."


class Correct(OrganizersOrder, tag="correct", kw_only=True):
    member: Reference
    amount: Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
    reason: Name

    def perform(self, context: OrderContext) -> str:
        member, reason = context.find_member(self.member), self.reason.strip()
        if not round(self.amount, 4):
            raise Malformed("A correction needs an amount other than 0.", path="/amount")
        ledger.enter(member, self.amount, "correction", f"{reason} (by {context.member})")
        context.facts.member, context.facts.amount = member.pk, round(self.amount, 4)
        amount = signed(self.amount)
        return f"{context.member} corrected the treasury of {member} by {amount}: {reason}"


class SetGoal(OrganizersOrder, tag="set_goal", kw_only=True):
    goal: CampaignGoal

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        if (last := self.goal.last_turn) and last < campaign.turn:
            raise Malformed(f"It is already {campaign.turn_name}.", path="/goal/last_turn")
        require_fitting_goal(campaign, self.goal)
        campaign.ending = msgspec.to_builtins(self.goal)
        return f"The {campaign.kind} ends {ending_of(campaign) or 'when an organizer ends it'}."


def require_fitting_goal(campaign: Campaign, goal: CampaignGoal) -> None:
    if campaign.is_tournament and (goal.points or goal.hexes):
        raise Malformed(
            "A tournament ends with its last round, and has no other goal.", path="/goal"
        )
