"""A tournament's round, on a phone and on the big screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import answers, rounds
from campaigns.access import CampaignAccess, campaign_to_read
from campaigns.answers import CampaignDetail
from campaigns.views.orders import show
from core.errors import NotFound
from core.links import link_to
from core.shapes import whole_number


def tournament_context(
    request: HttpRequest, access: CampaignAccess, detail: CampaignDetail
) -> dict[str, Any]:
    """Of this round, or of an earlier one that the address names."""
    campaign, query = access.campaign, request.GET
    turn = min(whole_number(query.get("round", "")) or campaign.turn, campaign.turn)
    players = [member for member in detail.members if member.place]
    rows = list(rounds.tables(campaign, turn))
    tables, seated = list(map(answers.fixture, rows)), {m.pk for row in rows for m in row.players}
    you = next((m for m in players if m.id == detail.you and not m.dropped), None)
    own = next((row for row in rows if you and access.member in row.players), None)
    is_now = turn == campaign.turn and detail.status == "running"
    may_score = access.is_organizer and not campaign.is_finished
    return {
        "you": you,
        "players": players,
        "round": turn,
        "rounds": range(1, campaign.turn + 1),
        "is_now": is_now,
        "is_last": campaign.goal.is_reached(campaign.turn, ()),
        "tables": tables,
        "playing": sum(not table.outcome for table in tables),
        "own_table": answers.fixture_detail(access.fixture(own.pk)) if own and is_now else None,
        "byes": [member for member in players if turn in member.byes],
        "unpaired": [
            m for m in players if is_now and not (m.dropped or m.id in seated or turn in m.byes)
        ],
        "scoring": next((t for t in tables if may_score and t.id == query.get("table")), None),
        "may_score": may_score,
    }


@require_safe
def big_screen(request: HttpRequest, id: str) -> HttpResponse:
    access = campaign_to_read(request.user, id)
    if not access.campaign.is_tournament:
        raise NotFound("Only a tournament has a big screen.")
    detail = answers.detail(access)
    context = tournament_context(request, access, detail) | {"detail": detail}
    if access.is_organizer:
        context["link"] = link_to(request, reverse("enlist", args=[access.campaign.invitation]))
    return show(request, "tournament/screen", access, context)
