"""Who is in a campaign, under what name, and who runs it."""

from typing import ClassVar

from django.db.models import Q

from campaigns.access import active_organizers
from campaigns.models import Campaign, Fixture, Member
from campaigns.orders.base import CampaignOrder, OrderContext, OrganizersOrder
from campaigns.orders.fighting import cancel
from campaigns.territory import hand_to
from core.errors import Refusal
from core.shapes import Name, Reference


class RenameMember(CampaignOrder, tag="rename_member", kw_only=True):
    """The caller, or for an organizer any `member`."""

    name: Name
    member: Reference | None = None

    outlasts_the_end: ClassVar[bool] = True

    def perform(self, context: OrderContext) -> str:
        member, name = context.find_member(self.member), self.name.strip()
        context.require_voice(member)
        if name == member.name:
            raise Refusal("name-taken", f"{member} already has that name.", path="/name")
        require_free_name(context.campaign, name, but=member)
        Member.objects.filter(pk=member.pk).update(name=name)
        context.facts.member = member.pk
        return f"{member} is now called {name}."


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
            raise Refusal("dropped-out", f"{member} has no account here.")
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
            f"{member} plays no more rounds. If they have a game with no result yet, it is called "
            "off, and their opponent gets a bye."
            if context.campaign.is_tournament
            else f"The troops of {member} leave the map, its hexes fall free, and its battles that "
            "have no result yet are called off."
        )
        drop(member)
        context.facts.member = member.pk
        return f"{member} dropped out."


class Reinstate(OrganizersOrder, tag="reinstate", kw_only=True):
    member: Reference

    def perform(self, context: OrderContext) -> str:
        member = context.find_member(self.member)
        if not (member.has_dropped and (member.user_id or member.is_walk_in)):
            raise Refusal("not-dropped", f"{member} can't be brought back.")
        Member.objects.filter(pk=member.pk).update(has_dropped=False)
        context.facts.member = member.pk
        return f"{member} is back."


def require_free_name(campaign: Campaign, name: str, but: Member | None = None) -> None:
    if any(m.name.casefold() == name.casefold() and m != but for m in campaign.members.all()):
        raise Refusal("name-taken", f"Someone here is already called {name}.", path="/name")


def drop(member: Member) -> None:
    others = active_organizers(member.campaign).exclude(pk=member.pk)
    is_needed = member.is_organizer and not others.exists()
    Member.objects.filter(pk=member.pk).update(has_dropped=True, is_organizer=is_needed)
    member.enrollments.update(hex=None)
    member.hexes.update(holder=None)
    forfeit_battles(member)


def drop_the_departed(campaign: Campaign) -> None:
    """As it opens again: those whose accounts went while it was over."""
    for member in campaign.members.filter(user=None, is_walk_in=False, has_dropped=False):
        drop(member)


def forfeit_battles(member: Member) -> None:
    """Those that have no result yet."""
    own = Fixture.objects.filter(Q(first__member=member) | Q(second__member=member))
    for fixture in own.filter(status__in=("offered", "playing")):
        if not (fixture.battle and fixture.battle.status == "finished"):
            (rival,) = (other for other in fixture.players if other != member)
            hand_to(fixture.hex, rival)
            if fixture.table:
                rival.byes.get_or_create(turn=fixture.turn)
            cancel(fixture)
