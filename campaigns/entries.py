"""Room in a campaign, and a player's place in a tournament."""

from campaigns import ledger
from campaigns.models import Campaign, Enrollment, Fixture, Member
from core.errors import Refusal

MOST_MEMBERS = 72
"""A tournament of 64, and those who run it."""
ON_PAPER = "A list on paper"


def require_room_for_member(campaign: Campaign) -> None:
    if campaign.members.count() >= MOST_MEMBERS:
        raise Refusal("too-many", f"A {campaign.kind} has up to {MOST_MEMBERS} members.")


def enter(member: Member) -> Enrollment:
    """With the scrap for a list, which may stay on paper."""
    ledger.enter(member, member.campaign.rules.total, "grant", "A list's total")
    return member.enrollments.create(name=ON_PAPER)


def is_locked(entry: Enrollment) -> bool:
    """A list is, from its player's first round. So one who enters late has time to bring theirs."""
    campaign = entry.member.campaign
    if not (campaign.is_tournament and campaign.turn):
        return False
    games = Fixture.objects.filter(first=entry) | Fixture.objects.filter(second=entry)
    return games.exists() or entry.member.byes.exists()
