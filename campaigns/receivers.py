from typing import Any

from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.archive import file_name, readable_json
from accounts.models import User
from accounts.signals import exporting, leaving, merging
from campaigns import answers, writer
from campaigns.access import Visit
from campaigns.models import Campaign, Enrollment, Member
from campaigns.orders.organizing import drop
from campaigns.treasury import fund, settle_edit
from roster.access import reader_in_question
from roster.loading import Roster, treasuries_wanted
from roster.models import Troop
from roster.writer import troop_changing


@receiver(troop_changing)
def charge_edit(before: Roster, after: Roster, summary: str, **kwargs: Any) -> None:
    enrollment = Enrollment.objects.select_related("member__campaign").get(troop=before.row)
    settle_edit(enrollment, before, after, summary)
    fund([after])


@receiver(treasuries_wanted)
def fund_troops(rosters: list[Roster], **kwargs: Any) -> None:
    fund(rosters)


@receiver(reader_in_question)
def may_read(troop: Troop, user_id: str | None, **kwargs: Any) -> bool:
    campaigns = Campaign.objects.filter(members__enrollments__troop=troop)
    return campaigns.filter(Q(is_public=True) | Q(members__user=user_id or "")).exists()


@receiver(pre_delete, sender=Enrollment)
def release_troop(instance: Enrollment, **kwargs: Any) -> None:
    """A troop outlasts its campaign, as an ordinary list."""
    Troop.objects.filter(pk=instance.troop_id or "").update(has_treasury=False, budget=None)


@receiver(merging)
def move_memberships(guest: User, into: User, **kwargs: Any) -> None:
    """In a campaign that has both, the one with a tribe goes on, and else the account's own."""
    for member in guest.memberships.all():
        campaign = writer.lock(member.campaign_id)
        if other := campaign.members.filter(user=into).first():
            is_organizer = member.is_organizer or other.is_organizer
            if other.enrollments.exists() or not member.enrollments.exists():
                member, other = other, member
            _cut_loose(other)
            if other.enrollments.exists():
                news = f"{other} turned out to be {member}, and so dropped out."
                writer.announce(campaign, "drop_out", news)
            elif not other.missions.exists() and not other.ledger.exists():
                other.delete()
            member.is_organizer = is_organizer
        member.user = into
        member.save()


@receiver(exporting)
def export_campaigns(user: User, **kwargs: Any) -> dict[str, bytes]:
    files = {}
    for member in user.memberships.select_related("campaign"):
        visit = Visit(member.campaign, member)
        own = answers.services_of(member.campaign).filter(enrollment__member=member)
        data = {
            "campaign": answers.detail(visit),
            "battles": [answers.fixture_detail(f) for f in visit.fixtures() if member in f.players],
            "ledger": list(map(answers.entry, member.ledger.order_by("id"))),
            "service": list(map(answers.service, own.order_by("id"))),
        }
        name = file_name("campaigns", member.campaign.name, member.campaign_id)
        files[name] = readable_json(data)
    return files


@receiver(leaving)
def leave_campaigns(user: User, **kwargs: Any) -> None:
    """A campaign with no one else goes too. One with no other organizer passes to its eldest."""
    for member in user.memberships.all():
        campaign = writer.lock(member.campaign_id)
        others = campaign.members.exclude(user=None).exclude(pk=member.pk)
        if (heir := others.order_by("-is_organizer", "has_dropped", "created").first()) is None:
            campaign.delete()
            continue
        _cut_loose(member)
        Member.objects.filter(pk=heir.pk).update(is_organizer=True)
        writer.announce(campaign, "drop_out", f"{member} left the site.")


def _cut_loose(member: Member) -> None:
    drop(member)
    Member.objects.filter(pk=member.pk).update(user=None, is_organizer=False)
