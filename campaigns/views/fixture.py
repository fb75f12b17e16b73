"""One battle of a campaign, or one table of a tournament."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse

from battles.monkeys.pages.ground import Ground
from battles.monkeys.wording import SCENARIOS
from campaigns import answers
from campaigns.models import Fixture
from campaigns.reporting import ReportForm, sides_of
from campaigns.rules.battlefields import DENSITIES, PUBLISHED
from campaigns.territory import battlefield_of
from campaigns.views.orders import show, stays_open, takes_orders, visit
from core.errors import Refusal


@takes_orders
def fixture(request: HttpRequest, id: str, battle: str) -> HttpResponse:
    access, notice = visit(request, id, battle)
    row, campaign = access.fixture(battle), access.campaign
    detail = answers.fixture_detail(row)
    is_open = row.status in Fixture.UNFINISHED and not campaign.is_finished
    may_act = is_open and any(map(access.speaks_for, detail.members))
    may_answer = access.is_organizer or any(map(access.speaks_for, detail.confirmers))
    context: dict[str, Any] = {
        "fixture": row,
        "detail": detail,
        "may_act": may_act,
        "may_confirm": is_open and detail.version and may_answer,
        "may_withdraw": may_act
        and row.status == "reported"
        and access.speaks_for(row.reporter_id or ""),
        "scenario": SCENARIOS.get(row.scenario),  # type: ignore[call-overload]
    }
    if row.table:
        return show(request, "tournament/table", access, context, notice)
    context["sides"] = sides_of(row, detail, campaign.book)
    if row.hex and is_open and not (detail.version or row.battle_id):
        terrain = row.hex.terrain
        context |= {"density": DENSITIES[terrain], "is_published": terrain in PUBLISHED}
        with suppress(Refusal):  # a rulebook's board may be one that can't be drawn
            context["ground"] = Ground(battlefield_of(row.hex, campaign), is_deploying=False)
    if "report" in request.GET and may_act and row.sides and stays_open(request, notice):
        context["sheet"] = {"template": "campaigns/sheets/report.html"}
        context["report"] = ReportForm(row, detail, campaign.book)
    return show(request, "fixture", access, context, notice)
