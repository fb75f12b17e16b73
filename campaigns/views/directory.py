"""Finding a campaign, founding one and joining one."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.guests import actor, visitor
from campaigns import writer
from campaigns.access import campaign_inviting, find_campaigns
from core.errors import Malformed, Problem, Refusal
from core.taps import Notice, tap_attempt, tapped
from rulebooks.access import latest_first, shelf_of
from rulebooks.starter import LATEST

PAGE_SIZE = 24


@require_http_methods(["GET", "HEAD", "POST"])
def campaigns(request: HttpRequest) -> HttpResponse:
    notice = None
    if request.method == "POST":
        try:
            new, user = tapped(request.POST, writer.NewCampaign), actor(request)
            new.rulebook = new.rulebook or LATEST
            attempt = tap_attempt(request, user.pk)
            return redirect("campaign", attempt.once(lambda: writer.create(user, new).campaign.pk))
        except Problem as problem:
            notice = Notice.of(problem)
    public = find_campaigns(None, "public").order_by("-updated")
    context = {
        "own": find_campaigns(visitor(request)).order_by("-updated"),
        "page": Paginator(public, PAGE_SIZE).get_page(request.GET.get("page")),
        "shelf": latest_first(shelf_of(request.user.pk)),
        "notice": notice,
    }
    status = notice.status if notice else 200
    return render(request, "campaigns/campaigns.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def enlist(request: HttpRequest, invitation: str) -> HttpResponse:
    """Opening the link only asks, since chat apps open links unbidden."""
    campaign, notice = campaign_inviting(invitation), None
    if request.method == "POST":
        try:
            wish = tapped(request.POST, writer.Enlisting)
            writer.join(actor(request), wish)
        except (Malformed, Refusal) as problem:
            notice = Notice.of(problem)
    if request.user.pk and campaign.members.filter(user=request.user.pk).exists():
        return redirect(campaign)
    context, status = {"campaign": campaign, "notice": notice}, notice.status if notice else 200
    return render(request, "campaigns/join.html", context, status=status)
