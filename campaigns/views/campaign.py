"""A campaign's front page, and the sheets that a tournament's shares with it."""

from typing import Any, get_args

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.guests import visitor
from battles.monkeys.wording import SCENARIOS
from campaigns import answers, turns
from campaigns.access import CampaignAccess
from campaigns.answers import CampaignDetail
from campaigns.models import Fixture
from campaigns.offers import offers
from campaigns.pages import Overview
from campaigns.rules.house import Terrain
from campaigns.settings_sheet import settings_of
from campaigns.views.orders import show, stays_open, takes_orders, visit
from campaigns.views.records import HISTORIES
from campaigns.views.tournament import tournament_context
from campaigns.waiting import waiting_for
from core.links import link_to

ON_THE_HOME_PAGE = 6
MEMBERS_SHEETS = {
    "campaign": ("enroll", "members", "pair", "mission"),
    "tournament": ("enroll", "members"),
}
ORGANIZERS_SHEETS = {
    "campaign": ("settings", "invite", "deadline"),
    "tournament": ("settings", "invite", "swap"),
}


@takes_orders
def home(request: HttpRequest, id: str) -> HttpResponse:
    access, notice = visit(request, id)
    campaign, detail = access.campaign, answers.detail(access)
    context: dict[str, Any] = {"detail": detail, "scenarios": SCENARIOS}
    if campaign.is_tournament:
        context |= tournament_context(request, access, detail)
    else:
        context |= _campaign_context(request, access, detail)
    if access.is_organizer:
        context["way_back"] = turns.way_back_of(campaign)
        context["link"] = link_to(request, reverse("enlist", args=[campaign.invitation]))
    if stays_open(request, notice):
        context |= _sheet(request, access, context)
    name = "tournament/home" if campaign.is_tournament else "home"
    if "round" in request.GET and "sheet" not in context:
        return show(
            request, name, access, context, notice, query=f"round={context.get('round', 0)}"
        )
    return show(request, name, access, context, notice, "paint=1" * context.get("is_painting", 0))


def _campaign_context(
    request: HttpRequest, access: CampaignAccess, detail: CampaignDetail
) -> dict[str, Any]:
    overview, fixtures = Overview(detail, access), access.fixtures().order_by("-created")
    context: dict[str, Any] = {
        "overview": overview,
        "you": overview.you,
        "tile": next((t for t in overview.tiles if t.hex.name == request.GET.get("hex")), None),
        "coming": [answers.fixture(row) for row in fixtures.filter(status__in=Fixture.UNFINISHED)],
        "reports": [
            answers.fixture(row) for row in fixtures.filter(status="confirmed")[:ON_THE_HOME_PAGE]
        ],
        "is_painting": access.is_organizer
        and "paint" in request.GET
        and detail.status != "finished",
        "terrains": get_args(Terrain),
    }
    if access.member:
        waiting = waiting_for(access.campaign.members.filter(pk=access.member.pk))
        context["errands"] = [item for item in waiting if item.page != detail.page]
    for name in ("activity", "memorial"):
        rows, answer = HISTORIES[name]
        context[name] = list(map(answer, rows(access)[:ON_THE_HOME_PAGE]))
    return context


def _sheet(request: HttpRequest, access: CampaignAccess, page: dict[str, Any]) -> dict[str, Any]:
    campaign, name = access.campaign, request.GET.get("open")
    allowed = MEMBERS_SHEETS[campaign.kind] * bool(access.member)
    if name not in allowed + ORGANIZERS_SHEETS[campaign.kind] * access.is_organizer:
        name = "hex" if page.get("tile") else "score" if page.get("scoring") else None
    if name is None:
        return {}
    context: dict[str, Any] = {"sheet": {"template": f"campaigns/sheets/{name}.html"}}
    if name == "enroll":
        whose = request.GET.get("member") if access.is_organizer else None
        entrant = next((m for m in page["detail"].members if m.id == whose), page["you"])
        has_grant = entrant and entrant.place and not campaign.is_tournament
        purse = entrant.balance if has_grant else campaign.rules.total + campaign.back_pay
        context |= {
            "offers": offers(visitor(request), campaign),
            "entrant": entrant,
            "purse": purse,
        }
    if name == "settings":
        context["seen"] = settings_of(campaign)
    return context
