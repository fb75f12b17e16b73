"""Edits to an enrolled troop are bought from its tribe's treasury."""

from collections.abc import Collection

from django.db.models import Sum
from msgspec.structs import replace

from campaigns import ledger, writer
from campaigns.access import CampaignAccess, unfinished
from campaigns.entries import is_locked
from campaigns.models import Enrollment, Member, Service
from campaigns.orders.tribes import veterans
from campaigns.rules.names import names_in
from campaigns.rules.results import worth
from core.errors import Refusal
from core.words import counted
from roster import models as roster_models
from roster.loading import Roster, Treasury
from roster.rules.troop import Troop
from roster.treasurer import Treasurer
from rulebooks.catalogue import scrap


class CampaignTreasurer(Treasurer):
    def may_read(self, troop: roster_models.Troop, user_id: str | None) -> bool:
        owner = Member.objects.filter(enrollments__troop=troop).select_related("campaign").first()
        if owner is None:
            return False
        reader = owner.campaign.members.filter(user=user_id or "").first()
        may_read = reader is not None or owner.campaign.is_public
        return may_read and CampaignAccess(owner.campaign, reader).may_see_list(owner.pk)

    def fund(self, rosters: list[Roster]) -> None:
        by_id = {roster.row.pk: roster for roster in rosters}
        enrolled = Enrollment.objects.filter(troop__in=by_id).select_related("member__campaign")
        for enrollment in enrolled.annotate(balance=Sum("member__ledger__amount")):
            campaign, balance = enrollment.member.campaign, scrap(float(enrollment.balance or 0))
            treasury = Treasury(campaign.name, campaign.get_absolute_url(), balance)
            (roster := by_id[str(enrollment.troop_id)]).fund(treasury)
            if kept := enrollment.kept_names:
                roster.call_names = names_in(roster.troop, kept, roster.book)
        wounds = (
            Service.objects.filter(enrollment__troop__in=by_id).exclude(injuries=[]).order_by("id")
        )
        for troop, primate, keys in wounds.values_list("enrollment__troop", "primate", "injuries"):
            roster = by_id[troop]
            injuries = map(roster.book.injuries.__getitem__, keys)
            roster.injuries.setdefault(primate, []).extend(i for i in injuries if i.is_lasting)

    def campaigns_of(self, troops: Collection[str]) -> dict[str, str]:
        enrolled = Enrollment.objects.filter(troop__in=troops)
        return dict(enrolled.values_list("troop", "member__campaign__name"))

    def remembered(self, troop: roster_models.Troop) -> Collection[str]:
        return set(
            Service.objects.filter(enrollment__troop=troop).values_list("primate", flat=True)
        )

    def charge(self, before: Roster, after: Roster, summary: str) -> None:
        # An order that changes both also takes the member before the enrollment.
        Member.objects.select_for_update(no_key=True, of=["self"]).get(
            enrollments__troop=before.row
        )
        enrollment = Enrollment.objects.select_related("member__campaign").get(troop=before.row)
        _settle_edit(enrollment, before, after, summary)
        self.fund([after])
        writer.touch(enrollment.member.campaign_id)


def _settle_edit(enrollment: Enrollment, before: Roster, after: Roster, summary: str) -> None:
    campaign, old, new = enrollment.member.campaign, before.troop, after.troop
    if new.rulebook != old.rulebook or replace(new, budget=old.budget) == old:
        raise Refusal("in-campaign", f"{campaign} sets this troop's rulebook and budget.")
    enrolled = Enrollment.objects.filter(pk=enrollment.pk)
    enrolled.update(name=new.name)
    if _substance(new) == _substance(old):
        return
    if campaign.is_finished or enrollment.member.has_dropped:
        raise Refusal("in-campaign", f"Its part in {campaign} is over. Copy it to make changes.")
    if is_locked(enrollment):
        raise Refusal("list-locked", f"Lists are locked in {campaign}. Copy it to make changes.")
    if (fixture := unfinished(enrollment)) and fixture.status != "offered":
        raise Refusal("in-battle", f"Only names and notes can change until {fixture} is confirmed.")
    served = veterans(enrollment)
    species = {primate.id: primate.species for primate in old.primates}
    if any(p.id in served and species.get(p.id, p.species) != p.species for p in new.primates):
        raise Refusal("veteran", "A primate that has fought keeps its species. Recruit another.")
    limit, known = campaign.rules.recruits, set(enrollment.roll)
    had, has = (sum(unit.id not in known for unit in troop.units) for troop in (old, new))
    if campaign.turn and limit is not None and has > max(limit, had):
        raise Refusal("no-recruits", f"A troop takes up to {counted(limit, 'recruit')} a turn.")
    price = worth(new, served, after.book) - worth(old, served, before.book)
    ledger.charge(enrollment.member, round(price, 4), f"{new.name}: {summary}")
    enrolled.update(is_approved=False)


def _substance(troop: Troop) -> object:
    """All that counts in a battle, which is all but names and notes."""
    return [
        [
            (
                squad.kind,
                [replace(primate, name="", notes="") for primate in squad.primates],
                [replace(vehicle, name="") for vehicle in squad.vehicles],
            )
            for squad in platoon.squads
        ]
        for platoon in troop.platoons
    ]
