"""Finding a campaign, founding one and joining one."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.guests import actor, visitor
from campaigns import writer
from campaigns.access import campaign_inviting, find_campaigns
from core.errors import Malformed, Problem, Refusal
from core.taps import Notice, tap_attempt, tapped
from roster.sources import rulebook_named
from rulebooks.access import latest_first, shelf_of
from rulebooks.starter import LATEST

PAGE_SIZE = 24


@require_http_methods(["GET", "HEAD", "POST"])
def campaigns(request: HttpRequest) -> HttpResponse:
    notice = None
    if request.method == "POST":
        try:
            new, user = _new_campaign(request.POST), actor(request)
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


def _new_campaign(form: QueryDict) -> writer.NewCampaign:
    new: writer.NewCampaign = tapped(form, writer.NewCampaign)
    new.rulebook, new.features = new.rulebook or LATEST, True
    if form.get("style") == "league":
        new.map = 0, 0
    if form.get("style") == "tournament":
        new.kind = "tournament"
        new.rules.total = round(rulebook_named(new.rulebook)[1].troop.scrap_per_platoon)
    return new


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
    walk_ins, status = campaign.members.filter(is_walk_in=True), notice.status if notice else 200
    context = {"campaign": campaign, "walk_ins": walk_ins, "notice": notice}
    return render(request, "campaigns/join.html", context, status=status)
