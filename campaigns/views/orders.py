"""What every page of a campaign does: carry out a tapped order, then answer with its screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import replace

from accounts.guests import actor
from accounts.models import User
from campaigns import live, writer
from campaigns.access import CampaignAccess, campaign_to_act_in, campaign_to_read
from campaigns.orders import AnyOrder
from campaigns.orders.base import CampaignOrder
from campaigns.orders.tournament import Enter
from campaigns.reporting import report_in
from campaigns.settings_sheet import SaveSettings
from core.errors import Malformed, Problem, Refusal
from core.locks import Write
from core.shapes import parse, to_json
from core.taps import Notice, screen, tap_attempt, tapped

takes_orders = require_http_methods(["GET", "HEAD", "POST"])

Tap = CampaignOrder | SaveSettings


def visit(request: HttpRequest, id: str, battle: str = "") -> tuple[CampaignAccess, Notice | None]:
    """The campaign after any order that the request carries, and what to say of that."""
    if request.method != "POST":
        return campaign_to_read(request.user, id), None
    access = campaign_to_act_in(request.user, id)
    user, order = actor(request), None
    try:
        order = _tap_in(request, battle)
        opposite = order.opposite(access) if isinstance(order, CampaignOrder) else None
        done = tap_attempt(request, user.pk).planned(lambda: _plan(user, access, order))
        notice = Notice(done, undo=to_json(opposite) if opposite else "")
    except Problem as problem:
        again = order and problem.code == "confirm-needed" and replace(order, confirm=True)
        notice = Notice.of(problem, to_json(again) if again else "")
    return campaign_to_read(user, id), notice


def stays_open(request: HttpRequest, notice: Notice | None) -> bool:
    """A sheet closes once its tap has counted, unless it is one for many taps."""
    return notice is None or notice.is_refusal or "stay" in request.POST


def show(
    request: HttpRequest,
    name: str,
    access: CampaignAccess,
    context: dict[str, Any],
    notice: Notice | None = None,
    query: str = "",
) -> HttpResponse:
    """`query` is what the address keeps when no sheet is open."""
    campaign = access.campaign
    context |= {
        "access": access,
        "campaign": campaign,
        "book": campaign.book,
        "version": campaign.rulebook_id,
        "seq": live.seq_at(campaign.updated),
    }
    return screen(
        request,
        f"campaigns/{name}.html",
        context,
        notice,
        None if "sheet" in context else query,
        bool(query),
    )


@require_safe
def updates(request: HttpRequest, id: str) -> HttpResponse:
    """With `poll` it only says how far things are, for a page whose stream can't get through."""
    access = campaign_to_read(request.user, id)
    if "poll" in request.GET:
        return JsonResponse({"seq": live.seq_at(access.campaign.updated)})
    return live.page_stream(access)


def _tap_in(request: HttpRequest, battle: str) -> Tap:
    form = request.POST
    if battle and "winner" in form:
        return report_in(form, battle)
    if "walk-ins" in form:
        return _walk_ins(form["walk-ins"])
    order: Tap = tapped(form, AnyOrder | SaveSettings)
    return order


def _walk_ins(typed: Any) -> Enter:
    if not (names := [" ".join(line.split()) for line in typed.splitlines() if line.strip()]):
        raise Malformed("Type a name first.", path="/names")
    order: Enter = parse({"names": names}, Enter)
    return order


def _plan(user: User, access: CampaignAccess, order: Tap) -> Write[str]:
    campaign = access.campaign
    if isinstance(order, SaveSettings):
        return lambda: order.perform(user, campaign.pk)
    may_give = access.is_organizer or not order.is_organizers
    if may_give and not order.confirm and (question := order.question(access)):
        raise Refusal("confirm-needed", question)
    return writer.plan(user, campaign, order)
