"""Room in a campaign, and a player's place in a tournament."""

from enum import IntEnum

from campaigns import ledger
from campaigns.models import Campaign, Enrollment, Fixture, Member
from core.errors import Refusal

MOST_MEMBERS = 72
"""A tournament of 64, and those who run it."""
ON_PAPER = "A list on paper"


class Stake(IntEnum):
    """What a member would lose with their place."""

    NOTHING = 0
    ENTRY = 1
    TROOPS = 2
    GAMES = 3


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


def stake_of(member: Member) -> Stake:
    if (entry := member.enrollments.first()) is None:
        return Stake.NOTHING
    if is_locked(entry):
        return Stake.GAMES
    return Stake.ENTRY if member.campaign.is_tournament and not entry.troop_id else Stake.TROOPS
