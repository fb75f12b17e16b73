from collections.abc import Iterator
from typing import Any

from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.archive import file_name, readable_json
from accounts.models import User
from accounts.quota import length_of
from accounts.signals import clashing, exporting, leaving, measuring, merging
from battles.models import Battle
from battles.writer import battle_saved
from campaigns import answers, writer
from campaigns.access import CampaignAccess
from campaigns.entries import Stake, stake_of
from campaigns.models import Campaign, Enrollment, Fixture, Happening, Hex, Member
from campaigns.orders.members import drop
from campaigns.orders.tribes import set_free
from campaigns.rules.facts import Facts
from roster.saving import ROW_BYTES


@receiver(pre_delete, sender=Enrollment)
def release_troop(instance: Enrollment, **kwargs: Any) -> None:
    """A troop outlasts its campaign, as an ordinary list."""
    set_free(instance)


@receiver(merging)
def move_memberships(guest: User, into: User, **kwargs: Any) -> None:
    """In a campaign that has both, the one with more at stake goes on, else the account's own."""
    for member in guest.memberships.order_by("campaign"):
        campaign = writer.lock(member.campaign_id)
        if other := campaign.members.filter(user=into).first():
            is_organizer = member.is_organizer or other.is_organizer
            member, other = sorted((other, member), key=stake_of, reverse=True)
            stake = stake_of(other)
            _cut_loose(other, campaign)
            if stake >= Stake.TROOPS and not campaign.is_finished:
                news = f"{other} turned out to be {member}, and so dropped out."
                writer.announce(campaign, "drop_out", news, facts=Facts(member=other.pk))
            elif stake <= Stake.ENTRY and (campaign.is_tournament or not _has_a_record(other)):
                other.delete()
            member.is_organizer = is_organizer
        member.user = into
        member.save()
        writer.save(campaign)


@receiver(clashing)
def warn_of_two_tribes(guest: User, into: User, **kwargs: Any) -> Iterator[str]:
    for own in guest.memberships.filter(campaign__is_finished=False).select_related("campaign"):
        other = into.memberships.filter(campaign=own.campaign_id).first()
        if other and stake_of(lost := min(own, other, key=stake_of)) >= Stake.TROOPS:
            yield (
                f"In {own.campaign} you play both as {own} and as {other}. You can have only one "
                f"place there, so {lost} would drop out for good."
            )


@receiver(battle_saved)
def notice_an_ending(battle: Battle, was: str, **kwargs: Any) -> None:
    if battle.is_arranged and "finished" in (was, battle.status):
        for id in Fixture.objects.filter(battle=battle).values_list("campaign", flat=True):
            writer.touch(id)


@receiver(exporting)
def export_campaigns(user: User, **kwargs: Any) -> Iterator[tuple[str, bytes]]:
    for member in user.memberships.select_related("campaign"):
        access = CampaignAccess(member.campaign, member)
        own = answers.services_of(member.campaign).filter(enrollment__member=member)
        own_battles = access.fixtures().filter(
            Q(first__member=member) | Q(second__member=member) | Q(team=member)
        )
        data = {
            "campaign": answers.detail(access, with_keys=False),
            "battles": [
                answers.fixture_detail(f)
                for f in own_battles.distinct().defer(None).defer("lists").order_by("created")
            ],
            "ledger": list(map(answers.entry, member.ledger.order_by("id"))),
            "service": list(map(answers.service, own.order_by("id"))),
        }
        name = file_name("campaigns", member.campaign.name, member.campaign_id)
        yield name, readable_json(data)


@receiver(measuring)
def measure_campaigns(user_id: str, **kwargs: Any) -> int:
    """The history of those that they organize, and the lists of the battles that they fight."""
    run = Campaign.objects.filter(members__user=user_id, members__is_organizer=True)
    own = Q(first__member__user=user_id) | Q(second__member__user=user_id)
    fought = Fixture.objects.filter(own).annotate(text=Cast("lists", TextField()))
    news = Happening.objects.filter(campaign__in=run).annotate(data=Cast("facts", TextField()))
    return (
        length_of(news, "text", "data", each=2 * ROW_BYTES)
        + length_of(Hex.objects.filter(campaign__in=run), each=ROW_BYTES)
        + length_of(fought, "text")
    )


@receiver(leaving)
def leave_campaigns(user: User, **kwargs: Any) -> None:
    """A campaign with no one else goes too. One with no other organizer passes to its eldest."""
    for member in user.memberships.order_by("campaign"):
        campaign = writer.lock(member.campaign_id)
        others = campaign.members.exclude(user=None).exclude(pk=member.pk)
        if (heir := others.order_by("-is_organizer", "has_dropped", "created").first()) is None:
            campaign.delete()
            continue
        _cut_loose(member, campaign)
        Member.objects.filter(pk=heir.pk).update(is_organizer=True)
        writer.announce(
            campaign, "drop_out", f"{member} left the site.", facts=Facts(member=member.pk)
        )
        writer.save(campaign)


def _has_a_record(member: Member) -> bool:
    return member.missions.exists() or member.ledger.exists()


def _cut_loose(member: Member, campaign: Campaign) -> None:
    """Final standings stay as they are."""
    if not campaign.is_finished:
        drop(member)
    Member.objects.filter(pk=member.pk).update(user=None, is_organizer=False)
