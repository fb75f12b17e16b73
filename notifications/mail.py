"""Plain-text mail. Each has a link that stops them all, which a mail program can press."""

from typing import Any

from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from core.errors import NotFound
from core.words import shortened
from notifications.models import Subscription

SUBJECT_LENGTH = 120
_signer = signing.Signer(salt="stop-mail")


def send(subscription: Subscription, name: str, context: dict[str, Any]) -> None:
    """The template's first line is the subject. A failure is raised, and the task tried again."""
    site = subscription.site
    stop = site + reverse("stop-mail", args=[_signer.sign(subscription.pk)])
    context |= {"user": subscription.user, "site": site, "stop": stop}
    subject, body = render_to_string(f"notifications/{name}.txt", context).split("\n", 1)
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject, to = shortened(subject, SUBJECT_LENGTH), [subscription.user.email]
    EmailMessage(subject, body, to=to, headers=headers).send()


def user_stopping(token: str) -> str:
    try:
        return _signer.unsign(token)
    except signing.BadSignature:
        raise NotFound(
            "That link is not whole. You can also stop mail from your account."
        ) from None
