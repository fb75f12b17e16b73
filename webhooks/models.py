import base64
import secrets
from urllib.parse import urlsplit

from django.db import models

from campaigns.models import Campaign
from core.models import Identified


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(24)).decode()}"


class Webhook(Identified):
    """Where a campaign's activity is posted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks")
    url = models.TextField()
    style = models.CharField(max_length=10)
    secret = models.CharField(max_length=64, default=new_secret)
    site = models.TextField(help_text="The address that its maker knows this site by, for links.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        """Whoever knows a chat's whole address can post in it, so only its end is ever shown."""
        parts = urlsplit(self.url)
        return (
            f"{parts.hostname}/…{parts.path[-4:]}" if len(parts.path) > 8 else str(parts.hostname)
        )


class Delivery(Identified):
    """One message. Its id is the `webhook-id`, which is the same in every attempt."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    kind = models.CharField(max_length=20)
    body = models.TextField(help_text="Until it is sent, or given up.")
    status = models.CharField(max_length=10, default="waiting")
    attempts = models.PositiveSmallIntegerField(default=0)
    result = models.TextField(blank=True, help_text="Of the last attempt.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"{self.kind} to {self.webhook}"
