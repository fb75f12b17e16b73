from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.archive import file_name, readable_json
from accounts.models import User
from accounts.signals import exporting, leaving, merging
from campaigns import answers, writer
from campaigns.access import CampaignAccess
from campaigns.models import Enrollment, Member
from campaigns.orders.organizing import drop
from roster.models import Troop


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
        access = CampaignAccess(member.campaign, member)
        own = answers.services_of(member.campaign).filter(enrollment__member=member)
        data = {
            "campaign": answers.detail(access),
            "battles": [
                answers.fixture_detail(f) for f in access.fixtures() if member in f.players
            ],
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
