from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from accounts.guests import actor
from campaigns.models import Campaign
from campaigns.views.orders import show
from core.errors import Problem
from core.links import site_of
from core.shapes import Reference, Shape
from core.taps import Notice, tap_attempt, tapped
from webhooks import writer
from webhooks.messages import STYLES

DELIVERIES_SHOWN = 10


class Add(writer.NewWebhook, tag_field="type", tag="add"):
    pass


class Try(Shape, tag_field="type", tag="try"):
    webhook: Reference


class Remove(Shape, tag_field="type", tag="remove"):
    webhook: Reference


@require_http_methods(["GET", "HEAD", "POST"])
def webhooks(request: HttpRequest, id: str) -> HttpResponse:
    access, notice = writer.campaign_to_hook(request.user, id), None
    if request.method == "POST":
        try:
            attempt = tap_attempt(request, actor(request).pk)
            notice = Notice(attempt.once(lambda: _carry_out(request, access.campaign)))
        except Problem as problem:
            notice = Notice.of(problem)
    hooks = [
        (hook, STYLES[hook.style], hook.deliveries.defer("body")[:DELIVERIES_SHOWN])
        for hook in access.campaign.webhooks.all()
    ]
    return show(request, "webhooks", access, {"hooks": hooks, "styles": STYLES}, notice)


def _carry_out(request: HttpRequest, campaign: Campaign) -> str:
    tap = tapped(request.POST, Add | Try | Remove)
    if isinstance(tap, Add):
        return f"News will go to {writer.add(campaign, tap, site_of(request))}."
    webhook = writer.webhook_of(campaign, tap.webhook)
    if isinstance(tap, Try):
        writer.send_test(webhook)
        return "A test is on its way."
    writer.remove(webhook)
    return f"No more news goes to {webhook}."
