"""A turn that has a deadline ends by itself, as a task."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone
from django_tasks import task

from campaigns import turns, writer
from campaigns.models import Campaign
from campaigns.rules.facts import Facts
from core import tasks

MOST_IDLE_TURNS = 3
"""Else a campaign that everyone has left would gather turns, and send news of them, for ever."""


@receiver(writer.campaign_saved)
def watch(campaign: Campaign, **kwargs: Any) -> None:
    if campaign.deadline is None or campaign.is_tournament:
        return
    in_time = campaign.deadline + timedelta(seconds=1)
    if not tasks.waiting_as(end_turn, campaign.pk).filter(run_after__lte=in_time).exists():
        seconds = (campaign.deadline - timezone.now()).total_seconds()
        tasks.enqueue(end_turn, campaign.pk, seconds=seconds)


@task(queue_name="slow")
@transaction.atomic
def end_turn(campaign_id: str) -> None:
    campaign = Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).first()
    if campaign is None or campaign.deadline is None:
        return
    if campaign.deadline > timezone.now():  # it was put off
        watch(campaign)
        return
    is_idle = _is_idle(campaign)
    news = turns.advance(campaign, facts := Facts())
    if is_idle and campaign.deadline:
        campaign.deadline = campaign.deadline_days = None
        news += f" No one has played for {MOST_IDLE_TURNS} turns, so it has no deadline."
    writer.announce(campaign, "next_turn", f"Time is up. {news}", facts=facts)
    writer.save(campaign)


def _is_idle(campaign: Campaign) -> bool:
    before = campaign.turn - MOST_IDLE_TURNS
    return not (
        campaign.happenings.filter(turn__gt=before).exclude(kind="next_turn").exists()
        or campaign.members.filter(done_with__gt=before).exists()
    )
