"""Each line of activity is queued with the order that made it, and posted by a task."""

import socket
from http import HTTPStatus
from typing import Any

import httpx
import standardwebhooks
from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django_tasks import task

from campaigns import answers
from campaigns.models import Happening
from campaigns.writer import happened, touch
from core import tasks
from core.shapes import to_json
from webhooks import transport
from webhooks.messages import WRITERS, News
from webhooks.models import Delivery, Webhook

RETRY_SECONDS = (5, 60, 5 * 60, 30 * 60, 2 * 3600, 6 * 3600)
KEPT = 100
"""For each webhook. An older one is forgotten, even if it still waits."""


@receiver(happened)
def queue_for_each(happening: Happening, **kwargs: Any) -> None:
    for webhook in happening.campaign.webhooks.all():
        queue(webhook, happening)


def queue(webhook: Webhook, happening: Happening) -> Delivery:
    campaign, battle = happening.campaign, happening.fixture_id
    page = reverse("fixture", args=[campaign.pk, battle]) if battle else campaign.get_absolute_url()
    news = News(answers.summary(campaign), answers.happening(happening), webhook.site + page)
    body = to_json(WRITERS[webhook.style](news))
    delivery = webhook.deliveries.create(kind=happening.kind, body=body)
    Delivery.objects.filter(pk__in=webhook.deliveries.values("pk")[KEPT:]).delete()
    tasks.enqueue(deliver, campaign.pk, delivery.pk, 0)
    return delivery


@task(queue_name="slow")
def deliver(campaign_id: str, delivery_id: str, attempts: int) -> None:
    """`attempts` is how many came before, so that a task that runs twice forks no retries."""
    rows = Delivery.objects.filter(pk=delivery_id, status="waiting", attempts=attempts)
    if (delivery := rows.select_related("webhook").first()) is None:
        return
    status, result = _attempt(delivery)
    status = "failed" if status == "waiting" and attempts == len(RETRY_SECONDS) else status
    body = delivery.body * (status == "waiting")
    with transaction.atomic():
        if delivery.kind == "test":  # whoever sent it is watching the page
            touch(campaign_id)
        if rows.update(status=status, result=result, body=body, attempts=attempts + 1) and body:
            wait = RETRY_SECONDS[attempts]
            tasks.enqueue(deliver, campaign_id, delivery_id, attempts + 1, seconds=wait)


def _attempt(delivery: Delivery) -> tuple[str, str]:
    """Its status now, and why. Nothing that the receiver wrote is kept."""
    webhook, now = delivery.webhook, timezone.now()
    headers = {"Content-Type": "application/json", "User-Agent": "Bandolier"}
    if webhook.style == "standard":
        signature = standardwebhooks.Webhook(webhook.secret).sign(delivery.pk, now, delivery.body)
        headers |= {
            "webhook-id": delivery.pk,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": signature,
        }
    try:
        status = transport.post(webhook.url, delivery.body.encode(), headers)
    except transport.NotPublic:
        return "failed", "That address is not on the public internet, so nothing was sent."
    except (socket.gaierror, UnicodeError):
        return "waiting", "No server has that name."
    except (TimeoutError, httpx.TimeoutException):
        return "waiting", f"It gave no answer in {transport.SECONDS} seconds."
    except (httpx.HTTPError, OSError):
        return "waiting", "The connection failed, or its certificate is not to be trusted."
    if httpx.codes.is_redirect(status):
        return "failed", f"It answered {status}, a redirect, which is not followed."
    if httpx.codes.is_success(status):
        return "sent", f"It answered {status}."
    return "failed" if status == HTTPStatus.GONE else "waiting", f"It answered {status}."
