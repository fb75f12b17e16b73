from collections.abc import Callable
from typing import Any, get_args

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from accounts.guests import actor, visitor
from accounts.models import User
from battles.monkeys.wording import SCENARIOS
from campaigns import answers, writer
from campaigns.access import CampaignAccess, campaign_to_act_in, campaign_to_read
from campaigns.models import Campaign, Fixture
from campaigns.orders import AnyOrder
from campaigns.orders.base import CampaignOrder
from campaigns.pages import Overview, muster_roll
from campaigns.reporting import fates, report_in, sides_of
from campaigns.rules.house import Terrain
from campaigns.settings_sheet import SaveSettings, settings_of
from core.errors import Problem
from core.links import link_to
from core.locks import Write
from core.shapes import to_json
from core.taps import Notice, screen, tap_attempt, tapped
from roster.loading import load
from roster.search import troop_choices

PAGE_SIZE = 50
ON_THE_HOME_PAGE = 6
MEMBERS_SHEETS = ("enroll", "pair", "mission", "members")
ORGANIZERS_SHEETS = ("settings", "invite")

HISTORIES: dict[str, tuple[Callable[[CampaignAccess], QuerySet[Any]], Callable[[Any], object]]] = {
    "battles": (lambda access: access.fixtures().order_by("-created"), answers.fixture),
    "ledger": (lambda access: answers.ledger_of(access.campaign).order_by("-id"), answers.entry),
    "activity": (lambda access: access.campaign.happenings.order_by("-id"), answers.happening),
    "memorial": (
        lambda access: answers.services_of(access.campaign).filter(died=True).order_by("-id"),
        answers.service,
    ),
}

takes_orders = require_http_methods(["GET", "HEAD", "POST"])


@takes_orders
def home(request: HttpRequest, id: str) -> HttpResponse:
    access, notice = _visit(request, id)
    detail, query = answers.detail(access), request.GET
    overview, fixtures = Overview(detail, access), access.fixtures().order_by("-created")
    context: dict[str, Any] = {
        "detail": detail,
        "overview": overview,
        "coming": [answers.fixture(row) for row in fixtures.filter(status__in=Fixture.UNFINISHED)],
        "reports": [
            answers.fixture(row) for row in fixtures.filter(status="confirmed")[:ON_THE_HOME_PAGE]
        ],
        "is_painting": access.is_organizer and "paint" in query,
        "terrains": get_args(Terrain),
        "scenarios": SCENARIOS,
    }
    for name in ("activity", "memorial"):
        rows, answer = HISTORIES[name]
        context[name] = list(map(answer, rows(access)[:ON_THE_HOME_PAGE]))
    is_done = notice and not notice.is_refusal and "stay" not in request.POST
    allowed = MEMBERS_SHEETS * bool(access.member) + ORGANIZERS_SHEETS * access.is_organizer
    tile = next((tile for tile in overview.tiles if tile.hex.name == query.get("hex")), None)
    if not is_done and (tile or query.get("open") in allowed):
        context["sheet"] = {"template": f"campaigns/sheets/{'hex' if tile else query['open']}.html"}
        context |= {"tile": tile, "troops": troop_choices(visitor(request), has_treasury=False)}
        if access.is_organizer:
            context["seen"] = settings_of(access.campaign)
            context["link"] = link_to(request, reverse("enlist", args=[access.campaign.invitation]))
    return _screen(request, "home", access, context, notice, keeps_query=context["is_painting"])


@takes_orders
def troop(request: HttpRequest, id: str, troop: str) -> HttpResponse:
    access, notice = _visit(request, id)
    enrollment = access.enrollment(troop)
    roster = load(enrollment.troop) if enrollment.troop else None
    fallen = answers.services_of(access.campaign).filter(enrollment=enrollment, died=True)
    context = {
        "enrollment": enrollment,
        "roster": roster,
        "squads": muster_roll(roster.troop, enrollment) if roster else [],
        "memorial": list(map(answers.service, fallen.order_by("-id"))),
        "is_own": access.is_(enrollment.member_id),
    }
    return _screen(request, "troop", access, context, notice)


@takes_orders
def fixture(request: HttpRequest, id: str, battle: str) -> HttpResponse:
    access, notice = _visit(request, id, battle)
    row, book = access.fixture(battle), access.campaign.book
    detail = answers.fixture_detail(row)
    is_open = row.status in Fixture.UNFINISHED and not access.campaign.is_finished
    context: dict[str, Any] = {
        "fixture": row,
        "detail": detail,
        "sides": sides_of(row, detail, book),
        "may_act": is_open and any(map(access.speaks_for, detail.members)),
        "may_confirm": is_open
        and detail.version
        and (access.is_organizer or any(map(access.speaks_for, detail.confirmers))),
        "scenario": SCENARIOS.get(row.scenario),  # type: ignore[call-overload]
    }
    if (
        "report" in request.GET
        and context["may_act"]
        and row.sides
        and (not notice or notice.is_refusal)
    ):
        context |= {"sheet": {"template": "campaigns/sheets/report.html"}, "fates": fates(book)}
    return _screen(request, "fixture", access, context, notice)


@takes_orders
def history(request: HttpRequest, id: str, name: str) -> HttpResponse:
    access, notice = _visit(request, id)
    rows, answer = HISTORIES[name]
    found, detail = rows(access), answers.detail(access)
    member = next((m for m in detail.members if m.id == request.GET.get("member")), None)
    if member and name == "ledger":
        found = found.filter(member=member.id)
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "name": name,
        "page": page,
        "rows": list(map(answer, page)),
        "detail": detail,
        "member": member,
    }
    return _screen(request, "history", access, context, notice, keeps_query=True)


def _visit(request: HttpRequest, id: str, battle: str = "") -> tuple[CampaignAccess, Notice | None]:
    """The campaign after any order that the request carries, and what to say of that."""
    if request.method != "POST":
        return campaign_to_read(request.user, id), None
    campaign = campaign_to_act_in(request.user, id).campaign
    user, order = actor(request), None
    try:
        is_report = battle and "winner" in request.POST
        taps = AnyOrder | SaveSettings
        order = report_in(request.POST, battle) if is_report else tapped(request.POST, taps)
        notice = Notice(tap_attempt(request, user.pk).planned(lambda: _plan(user, campaign, order)))
    except Problem as problem:
        again = order and problem.code == "confirm-needed" and replace(order, confirm=True)
        notice = Notice.of(problem, to_json(again) if again else "")
    return campaign_to_read(user, id), notice


def _plan(user: User, campaign: Campaign, order: CampaignOrder | SaveSettings) -> Write[str]:
    if isinstance(order, SaveSettings):
        return lambda: order.perform(user, campaign.pk)
    return writer.plan(user, campaign, order)


def _screen(
    request: HttpRequest,
    name: str,
    access: CampaignAccess,
    context: dict[str, Any],
    notice: Notice | None,
    keeps_query: bool = False,
) -> HttpResponse:
    campaign = access.campaign
    context |= {
        "access": access,
        "campaign": campaign,
        "book": campaign.book,
        "version": campaign.rulebook_id,
    }
    return screen(request, f"campaigns/{name}.html", context, notice, keeps_query=keeps_query)
