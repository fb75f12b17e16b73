"""What a campaign keeps: its troops, its histories and its standings."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import answers
from campaigns.access import CampaignAccess, campaign_to_read
from campaigns.entries import is_locked
from campaigns.export import standings_file
from campaigns.pages import muster_roll
from campaigns.views.orders import show, takes_orders, visit
from roster.loading import load

PAGE_SIZE = 50

HISTORIES: dict[str, tuple[Callable[[CampaignAccess], QuerySet[Any]], Callable[[Any], object]]] = {
    "battles": (lambda access: access.fixtures().order_by("-created"), answers.fixture),
    "ledger": (lambda access: answers.ledger_of(access).order_by("-id"), answers.entry),
    "activity": (lambda access: access.campaign.happenings.order_by("-id"), answers.happening),
    "memorial": (
        lambda access: answers.services_of(access.campaign).filter(died=True).order_by("-id"),
        answers.service,
    ),
}


@takes_orders
def troop(request: HttpRequest, id: str, troop: str) -> HttpResponse:
    access, notice = visit(request, id)
    enrollment = access.enrollment(troop)
    is_shown = access.may_see_list(enrollment.member_id)
    roster = load(enrollment.troop) if enrollment.troop and is_shown else None
    fallen = answers.services_of(access.campaign).filter(enrollment=enrollment, died=True)
    context = {
        "enrollment": enrollment,
        "roster": roster,
        "squads": muster_roll(roster.troop, enrollment, with_records=True) if roster else [],
        "memorial": list(map(answers.service, fallen.order_by("-id"))),
        "is_own": access.is_(enrollment.member_id),
        "may_edit": roster
        and roster.row.owner_id == request.user.pk
        and access.is_active
        and not (access.campaign.is_finished or is_locked(enrollment)),
    }
    return show(request, "troop", access, context, notice)


@takes_orders
def history(request: HttpRequest, id: str, name: str) -> HttpResponse:
    access, notice = visit(request, id)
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
    return show(request, "history", access, context, notice, request.GET.urlencode())


@require_safe
def export(request: HttpRequest, id: str) -> HttpResponse:
    return standings_file(campaign_to_read(request.user, id))
