"""Making a battle, finding it, joining it and leaving it."""

from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, may_hold_keys
from battles import seats, starting
from battles.access import (
    battle_to_delete,
    battle_to_play,
    battle_to_rearrange,
    battle_to_watch,
)
from battles.api.answers import BattleDetail, ListedBattle, detail, in_a_list
from battles.games import any_setup
from battles.listing import SHELVES, BattlePatch, Card, amend, find_battles
from battles.models import Battle
from core import rest
from core.openapi import CURSOR, IDEMPOTENCY_KEY, operation

SHELF = OpenApiParameter(
    "shelf", str, enum=list(SHELVES), default="mine", description="`mine` leaves out the archived."
)


class BattlesView(APIView):
    @operation("list_battles", answers=rest.Page[ListedBattle], parameters=[SHELF, CURSOR])
    def get(self, request: Request) -> Response:
        """Those that the caller made or joined, the newest first."""
        user, shelf = caller(request), request.query_params.get("shelf", "mine")
        return rest.paged(
            request,
            find_battles(user, shelf),
            "-created",
            lambda rows: [in_a_list(Card(row, user.pk), shelf == "archived") for row in rows],
        )

    @operation(
        "create_battle",
        takes=any_setup(),
        answers=BattleDetail,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Its maker plays every seat that no one else takes."""
        user, setup = caller(request), rest.body(request, any_setup())
        return rest.created_as_planned(
            rest.attempt(request),
            lambda: starting.plan_start(user, setup),
            lambda id: detail(battle_to_watch(user, id)),
        )


class JoinView(APIView):
    @operation(
        "join_battle", takes=starting.Joining, answers=BattleDetail, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request) -> Response:
        """Takes a side or a hero, and may bring a troop to a side that has none."""
        user, joining = caller(request), rest.body(request, starting.Joining)
        invitation = starting.look_up(request, joining.code)
        id = rest.attempt(request).planned(lambda: starting.plan_join(user, invitation, joining))
        return Response(detail(battle_to_watch(user, id)))


class LeaveView(APIView):
    @operation("leave_seat", takes=starting.Leaving, status=204, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, id: str) -> Response:
        """Gives up the caller's seat. The battle's maker can free anyone's."""
        user = caller(request)
        seat = rest.body(request, starting.Leaving).seat

        def leave() -> str:
            return seats.leave(user, battle_to_rearrange(user, id).battle.pk, seat).battle.pk

        rest.attempt(request).once(leave)
        return Response(status=204)


class BattleView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("get_battle", answers=BattleDetail)
    def get(self, request: Request, id: str) -> Response:
        return Response(detail(battle_to_watch(request.user, id), may_hold_keys(request)))

    @operation("update_battle", takes=BattlePatch, answers=BattleDetail)
    def patch(self, request: Request, id: str) -> Response:
        battle_to_play(request.user, id)
        return Response(detail(amend(caller(request), id, rest.body(request, BattlePatch))))

    @operation("delete_battle", status=204)
    def delete(self, request: Request, id: str) -> Response:
        """By its maker, for good. If others have seats in it, it passes to the first of them."""
        battle_to_delete(request.user, id)
        seats.abandon(caller(request), Battle.objects.filter(pk=id))
        return Response(status=204)
