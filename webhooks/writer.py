"""Adding, trying and removing a campaign's webhooks, which is for its organizers."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated

import httpx
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.utils import timezone
from msgspec import Meta

from accounts.models import User
from campaigns import writer as campaign_writer
from campaigns.access import CampaignAccess, campaign_to_read
from campaigns.models import Campaign, Happening
from core.errors import Forbidden, Malformed, NotFound, Refusal
from core.shapes import Shape
from webhooks import deliveries, transport
from webhooks.messages import Style
from webhooks.models import Delivery, Webhook

MOST_WEBHOOKS = 5


class NewWebhook(Shape):
    """`url` gets a POST for each line of activity. `style` says how it is written."""

    url: Annotated[str, Meta(max_length=1000)]
    style: Style = "standard"


def campaign_to_hook(user: User | AnonymousUser, id: str) -> CampaignAccess:
    if not (access := campaign_to_read(user, id)).is_organizer:
        raise Forbidden("Only an organizer sees a campaign's webhooks.")
    return access


def webhook_of(campaign: Campaign, id: str) -> Webhook:
    if found := campaign.webhooks.filter(pk=id).first():
        return found
    raise NotFound("This campaign has no such webhook.")


@transaction.atomic
def add(campaign: Campaign, new: NewWebhook, site: str) -> Webhook:
    url = _checked(new.url.strip())
    webhooks = campaign_writer.lock(campaign.pk).webhooks
    if webhooks.filter(url=url).exists():
        raise Refusal(
            "webhook-exists", "That address already gets this campaign's news.", path="/url"
        )
    if webhooks.count() >= MOST_WEBHOOKS:
        raise Refusal("too-many", f"A campaign has up to {MOST_WEBHOOKS} webhooks.")
    return webhooks.create(url=url, style=new.style, site=site)


@transaction.atomic
def remove(webhook: Webhook) -> None:
    """Under the campaign's lock, so that no news is being queued for it."""
    campaign_writer.lock(webhook.campaign_id)
    webhook.delete()


@transaction.atomic
def send_test(webhook: Webhook) -> Delivery:
    campaign = campaign_writer.lock(webhook.campaign_id)
    if webhook_of(campaign, webhook.pk).deliveries.filter(kind="test", attempts=0).exists():
        raise Refusal("test-waiting", "A test is already on its way.")
    text = "This is a test. News will come here."
    test = Happening(
        0, campaign=campaign, turn=campaign.turn, kind="test", text=text, created=timezone.now()
    )
    return deliveries.queue(webhook, test)


def _checked(url: str) -> str:
    """A name is looked up only as it is posted to, since it can change."""
    try:
        URLValidator(["https", "http"])(url)
        host = httpx.URL(url).host
    except (ValidationError, httpx.InvalidURL, UnicodeError):
        raise Malformed(
            "/url must be a web address that starts with https://.", path="/url"
        ) from None
    with suppress(ValueError):
        if not transport.is_allowed(ip_address(host)):
            raise Refusal("not-public", "That address is not on the public internet.", path="/url")
    return url
