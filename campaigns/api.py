from collections.abc import Callable
from typing import Annotated, Any, Literal

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, may_hold_keys
from campaigns import answers, writer
from campaigns.access import SHELVES, campaign_to_act_in, campaign_to_read, find_campaigns
from campaigns.answers import CampaignDetail, CampaignSummary
from campaigns.export import standings_file
from campaigns.orders import AnyOrder
from campaigns.records import injuries_of
from core import rest
from core.openapi import BINARY, CURSOR, IDEMPOTENCY_KEY, in_path, operation, schema_of
from core.openapi.fields import describe
from core.shapes import Reference, Shape, field_types, parse
from roster.answers import TroopDetail
from roster.answers import detail as troop_detail
from roster.loading import load

Turn = Annotated[int, Meta(ge=0, le=1_000_000)]


class OrderAnswer(CampaignDetail):
    """`done` says what the order did."""

    done: str


class EnrolledTroop(Struct):
    """`injuries` are by primate. `troop` is null once it is disbanded or its player has gone,
    and for a rival's list before a tournament starts."""

    id: str
    name: str
    member: str
    injuries: dict[str, list[str]]
    troop: TroopDetail | None


class BattleFilter(Shape):
    status: Literal["offered", "playing", "reported", "confirmed", "cancelled"] | None = None
    turn: Turn | None = None
    member: Reference | None = None


class LedgerFilter(Shape):
    member: Reference | None = None
    kind: Literal["grant", "troop", "income", "purse", "correction", "reversal"] | None = None
    turn: Turn | None = None


class ActivityFilter(Shape):
    kind: Reference | None = None
    turn: Turn | None = None
    after: Annotated[int, Meta(ge=0, le=2**53)] | None = None


class ServiceFilter(Shape):
    troop: Reference | None = None
    primate: Reference | None = None
    died: bool | None = None


def filters(shape: type[Shape]) -> list[OpenApiParameter]:
    return [
        CURSOR,
        *(
            OpenApiParameter(name, schema_of(kind), description=describe(shape, name))
            for name, kind in field_types(shape).items()
        ),
    ]


def asked(request: Request, shape: type[Shape]) -> dict[str, Any]:
    given = {name: value for name, value in request.query_params.items() if name != "cursor"}
    found = asdict(parse(given, shape, strict=False))
    return {name: value for name, value in found.items() if value is not None}


def paged(
    request: Request, rows: QuerySet[Any], answer: Callable[[Any], Any], order: str = "-id"
) -> Response:
    return rest.paged(request, rows, order, lambda page: list(map(answer, page)))


class CampaignsView(APIView):
    @operation(
        "list_campaigns",
        answers=rest.Page[CampaignSummary],
        parameters=[
            CURSOR,
            OpenApiParameter(
                "shelf", str, enum=SHELVES, description="The caller's own, or all that are public."
            ),
            OpenApiParameter("q", str, description="Part of its name."),
        ],
    )
    def get(self, request: Request) -> Response:
        query = request.query_params
        found = find_campaigns(caller(request), query.get("shelf", "mine"), query.get("q", ""))
        return paged(request, found, answers.summary, "-created")

    @operation(
        "create_campaign",
        takes=writer.NewCampaign,
        answers=CampaignDetail,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Its maker is its first organizer, and may play too."""
        user, body = caller(request), rest.body(request, writer.NewCampaign)
        return rest.created(
            rest.attempt(request), lambda: answers.detail(writer.create(user, body))
        )


class EnlistView(APIView):
    @operation("join_campaign", takes=writer.Enlisting, answers=CampaignDetail)
    def post(self, request: Request) -> Response:
        """Joining twice is the same as joining once."""
        access = writer.join(caller(request), rest.body(request, writer.Enlisting))
        return Response(answers.detail(access))


class OrdersView(APIView):
    @operation("give_order", takes=AnyOrder, answers=OrderAnswer, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, id: str) -> Response:
        """`confirm` answers a 409 `confirm-needed`."""
        user = caller(request)
        campaign = campaign_to_act_in(user, id).campaign
        order = rest.body(request, AnyOrder)
        done = rest.attempt(request).planned(lambda: writer.plan(user, campaign, order))
        return Response(
            OrderAnswer(**asdict(answers.detail(campaign_to_read(user, id))), done=done)
        )


class Reading(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]


class CampaignView(Reading):
    @operation("get_campaign", answers=CampaignDetail)
    def get(self, request: Request, id: str) -> Response:
        return Response(answers.detail(campaign_to_read(request.user, id), may_hold_keys(request)))


class ExportView(Reading):
    @operation("export_standings", answers={"text/csv": BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        """For a tournament, with each player's rounds."""
        return standings_file(campaign_to_read(request.user, id))


class EnrolledTroopView(Reading):
    @operation(
        "get_campaign_troop",
        answers=EnrolledTroop,
        parameters=[in_path("troop", str, "The `id` of one of a member's `troops`.")],
    )
    def get(self, request: Request, id: str, troop: str) -> Response:
        row = (access := campaign_to_read(request.user, id)).enrollment(troop)
        is_shown = access.may_see_list(row.member_id)
        listed = troop_detail(load(row.troop)) if row.troop and is_shown else None
        return Response(EnrolledTroop(row.pk, row.name, row.member_id, injuries_of(row), listed))


class FixturesView(Reading):
    @operation(
        "list_campaign_battles",
        answers=rest.Page[answers.FixtureAnswer],
        parameters=filters(BattleFilter),
    )
    def get(self, request: Request, id: str) -> Response:
        found, wanted = campaign_to_read(request.user, id).fixtures(), asked(request, BattleFilter)
        if member := wanted.pop("member", None):
            found = found.filter(
                Q(first__member=member) | Q(second__member=member) | Q(team=member)
            ).distinct()
        return paged(request, found.filter(**wanted), answers.fixture, "-created")


class FixtureView(Reading):
    @operation(
        "get_campaign_battle",
        answers=answers.FixtureDetail,
        parameters=[in_path("battle", str, "Its id in the campaign, not its `tracker`.")],
    )
    def get(self, request: Request, id: str, battle: str) -> Response:
        return Response(answers.fixture_detail(campaign_to_read(request.user, id).fixture(battle)))


class LedgerView(Reading):
    @operation(
        "read_ledger", answers=rest.Page[answers.LedgerAnswer], parameters=filters(LedgerFilter)
    )
    def get(self, request: Request, id: str) -> Response:
        found = answers.ledger_of(campaign_to_read(request.user, id))
        return paged(request, found.filter(**asked(request, LedgerFilter)), answers.entry)


class ActivityView(Reading):
    @operation(
        "read_activity",
        answers=rest.Page[answers.HappeningAnswer],
        parameters=filters(ActivityFilter),
    )
    def get(self, request: Request, id: str) -> Response:
        """The newest first. With `after`, only what came after that `id`, the oldest first."""
        found = campaign_to_read(request.user, id).campaign.happenings.all()
        wanted, order = asked(request, ActivityFilter), "-id"
        if "after" in wanted:
            found, order = found.filter(id__gt=wanted.pop("after")), "id"
        return paged(request, found.filter(**wanted), answers.happening, order)


class ServiceView(Reading):
    @operation(
        "read_service_records",
        answers=rest.Page[answers.ServiceAnswer],
        parameters=filters(ServiceFilter),
    )
    def get(self, request: Request, id: str) -> Response:
        """With `died=true`, it is the memorial."""
        found = answers.services_of(campaign_to_read(request.user, id).campaign)
        wanted = asked(request, ServiceFilter)
        if troop := wanted.pop("troop", None):
            wanted["enrollment"] = troop
        return paged(request, found.filter(**wanted), answers.service)
