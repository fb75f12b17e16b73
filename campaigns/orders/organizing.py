"""Running a campaign: its settings, its turns, its members and corrections."""

from typing import Annotated, ClassVar, Literal

import msgspec
from django.db.models import Count, Q, QuerySet, Sum
from msgspec import Meta

from campaigns import ledger
from campaigns.access import active_organizers
from campaigns.models import Campaign, Enrollment, Fixture, Member
from campaigns.orders.base import CampaignOrder, OrderContext, OrganizersOrder
from campaigns.orders.fighting import cancel
from campaigns.rules.house import FEWEST_TROOPS, HouseRules
from campaigns.territory import hand_to
from core.errors import Malformed, Refusal
from core.ids import new_id
from core.shapes import Name, Notes, Reference
from core.words import counted, listed, signed
from roster.loading import unit_ids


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


class NextTurn(OrganizersOrder, tag="next_turn"):
    """Starts the campaign, or pays income and starts its next turn. `turn` is the one to end."""

    turn: int | None = None

    def perform(self, context: OrderContext) -> str:
        campaign = context.campaign
        if self.turn not in (None, campaign.turn):
            raise Refusal("stale", f"Turn {campaign.turn} has already begun.")
        if campaign.turn:
            self._end(campaign)
        else:
            self._require_tribes(campaign)
        troops = Enrollment.objects.filter(member__campaign=campaign, troop__isnull=False)
        rolls = unit_ids(troops.values("troop"))
        changed = [t for t in troops.only("troop", "roll") if set(t.roll) != set(rolls[t.troop_id])]
        for troop in changed:
            troop.roll = rolls[troop.troop_id]
        Enrollment.objects.bulk_update(changed, ["roll"])
        troops.update(moves_made=0)
        campaign.turn += 1
        return f"Turn {campaign.turn} begins."

    def _end(self, campaign: Campaign) -> None:
        waiting = campaign.fixtures.filter(status__in=Fixture.UNFINISHED).count()
        if waiting:
            battles = counted(waiting, "unfinished battle")
            self.require_confirmation(f"{battles} would carry over into the next turn.")
        playing, lines = tribes(campaign).filter(has_dropped=False).order_by("created"), []
        for member in playing.annotate(land=Sum("hexes__income", default=0)):
            land = member.land
            reason = f"Income for turn {campaign.turn}" + f", {land} of it from hexes" * bool(land)
            lines.append((member, campaign.rules.income + land, reason))
        ledger.enter_all("income", lines)

    def _require_tribes(self, campaign: Campaign) -> None:
        troops = Count("enrollments", filter=Q(enrollments__is_disbanded=False))
        sizes = campaign.members.filter(has_dropped=False).annotate(troops=troops)
        short = [
            m.name for m in sizes if m.troops < FEWEST_TROOPS and (m.troops or not m.is_organizer)
        ]
        if short:
            warning = f"{listed(short)} can't move or fight without a tribe of two or more troops."
            self.require_confirmation(warning)


class FinishCampaign(OrganizersOrder, tag="finish"):
    """With `finished` false, it opens again."""

    finished: bool = True

    outlasts_the_end: ClassVar[bool] = True

    def perform(self, context: OrderContext) -> str:
        waiting = context.campaign.fixtures.filter(status__in=Fixture.UNFINISHED).count()
        if waiting and self.finished:
            self.require_confirmation(f"{counted(waiting, 'unfinished battle')} would not count.")
        context.campaign.is_finished = context.facts.on = self.finished
        return "The campaign is over." if self.finished else "The campaign is open again."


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


class SetOrganizer(OrganizersOrder, tag="set_organizer", kw_only=True):
    member: Reference
    organizer: bool = True

    outlasts_the_end: ClassVar[bool] = True

    def perform(self, context: OrderContext) -> str:
        member = context.find_member(self.member)
        others = context.campaign.members.filter(is_organizer=True).exclude(pk=member.pk)
        if self.organizer and member.has_dropped:
            raise Refusal("dropped-out", f"{member} has dropped out. Bring them back first.")
        if not self.organizer and not others.exists():
            raise Refusal("last-organizer", "Make someone else an organizer first.")
        if self.organizer and member.user_id is None:
            raise Refusal("dropped-out", f"{member} has no account any more.")
        Member.objects.filter(pk=member.pk).update(is_organizer=self.organizer)
        context.facts.member, context.facts.on = member.pk, self.organizer
        return f"{member} is {'now' if self.organizer else 'no longer'} an organizer."


class DropOut(CampaignOrder, tag="drop_out"):
    """The caller, or for an organizer any `member`. Their record and their treasury are kept.

    An organizer stops being one, unless there is no other.
    """

    member: Reference | None = None

    def perform(self, context: OrderContext) -> str:
        member = context.find_member(self.member)
        context.require_voice(member)
        if member.has_dropped:
            raise Refusal("dropped-out", f"{member} has already dropped out.")
        self.require_confirmation(
            f"The troops of {member} leave the map, its hexes fall free, and its battles that have "
            "no result yet are called off."
        )
        drop(member)
        context.facts.member = member.pk
        return f"{member} dropped out."


class Reinstate(OrganizersOrder, tag="reinstate", kw_only=True):
    member: Reference

    def perform(self, context: OrderContext) -> str:
        member = context.find_member(self.member)
        if member.user_id is None or not member.has_dropped:
            raise Refusal("not-dropped", f"{member} can't be brought back.")
        Member.objects.filter(pk=member.pk).update(has_dropped=False)
        context.facts.member = member.pk
        return f"{member} is back."


def tribes(campaign: Campaign) -> QuerySet[Member]:
    """The members who have enrolled a troop, and so were granted their scrap."""
    return campaign.members.filter(pk__in=Enrollment.objects.values("member"))


def drop(member: Member) -> None:
    others = active_organizers(member.campaign).exclude(pk=member.pk)
    is_needed = member.is_organizer and not others.exists()
    Member.objects.filter(pk=member.pk).update(has_dropped=True, is_organizer=is_needed)
    member.enrollments.update(hex=None)
    member.hexes.update(holder=None)
    own = Fixture.objects.filter(Q(first__member=member) | Q(second__member=member))
    for fixture in own.filter(status__in=("offered", "playing")):
        if not (fixture.battle and fixture.battle.status == "finished"):
            hand_to(fixture.hex, next(other for other in fixture.players if other != member))
            cancel(fixture)
