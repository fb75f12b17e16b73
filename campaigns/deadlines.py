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
    news = turns.advance(campaign, facts := Facts())
    writer.announce(campaign, "next_turn", f"Time is up. {news}", facts=facts)
    writer.save(campaign)
