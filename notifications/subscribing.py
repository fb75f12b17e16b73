"""Asking for mail, proving that the address is one's own, and stopping it."""

from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django_tasks import task

from accounts import limits
from accounts.models import User, digest, folded
from core import tasks
from core.errors import Forbidden, NotFound, Refusal
from core.links import site_of
from core.rates import count, network
from notifications import mail, reminders
from notifications.models import Subscription

LINK_LASTS = timedelta(days=3)
Status = Literal["off", "unverified", "on"]


def status_of(user: User) -> Status:
    subscription = Subscription.objects.filter(user=user).select_related("user").first()
    return "off" if subscription is None else "on" if subscription.is_on else "unverified"


def obstacle(user: User) -> str:
    """Why this user can't have mail, if they can't."""
    if not settings.SENDS_MAIL:
        return "This site sends no mail."
    if user.is_guest:
        return "Mail is for those who have an account. Sign up first."
    return "" if user.email else "Give your account a mail address first."


def subscribe(request: HttpRequest, user: User) -> None:
    """Until the link that this mails is opened, nothing else is sent."""
    if reason := obstacle(user):
        raise Refusal("no-mail", reason) if settings.SENDS_MAIL else Forbidden(reason)
    if status_of(user) != "on":
        rates = limits.LINKS.of(folded(user.email)), limits.LINKS_ASKED_FOR.of(network(request))
        count(request, *rates)
        with transaction.atomic():
            Subscription.objects.update_or_create(user=user, defaults={"site": site_of(request)})
            tasks.enqueue(send_verification, user.pk, user.email)


def unsubscribe(user_id: str) -> None:
    Subscription.objects.filter(user=user_id).delete()


@task(queue_name="slow")
def send_verification(user_id: str, address: str) -> None:
    asked = Subscription.objects.filter(user=user_id, user__email=address).select_related("user")
    if subscription := asked.first():
        token = signing.dumps([user_id, digest(address)], salt="verify-mail")
        mail.send(subscription, "verify", {"path": reverse("verify-mail", args=[token])})


def to_verify(token: str) -> Subscription:
    try:
        user_id, address = signing.loads(token, salt="verify-mail", max_age=LINK_LASTS)
    except signing.BadSignature:
        raise _spent() from None
    subscription = Subscription.objects.filter(user=user_id).select_related("user").first()
    if subscription is None or digest(subscription.user.email) != address:
        raise _spent()
    return subscription


@transaction.atomic
def verify(subscription: Subscription) -> None:
    Subscription.objects.filter(pk=subscription.pk).update(verified=subscription.user.email)
    reminders.look_soon(subscription.pk)


def _spent() -> NotFound:
    return NotFound("That link has expired, or is for another address. Ask for a new one.")
