"""Self-play. A simulation runs in the background: ask for it until its `report` is there."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from battles.access import Sitting
from battles.api import answers as battle_answers
from core import rest
from core.openapi import IDEMPOTENCY_KEY, any_of, operation
from lab import simulations
from lab.models import Simulation
from lab.requests import NewSimulation
from lab.selfplay.balance import BalanceReport
from lab.selfplay.duel import DuelReport
from lab.simulations import simulation_to_read, simulations_of


class SimulationSummary(Struct):
    """`status` is `running`, `finished`, `cancelled` or `failed`. `played` of `games` are done."""

    id: str
    kind: str
    title: str
    status: str
    games: int
    played: int
    page: str
    created: datetime


class SimulationDetail(SimulationSummary):
    """One that is cancelled soon has a `report` of the games so far. A failed one has `error`."""

    report: Annotated[Any, Meta(extra_json_schema=any_of(None, DuelReport, BalanceReport))]
    error: str | None


def summary(it: Simulation) -> SimulationSummary:
    page = it.get_absolute_url()
    return SimulationSummary(
        it.pk, it.kind, it.title, it.status, it.games, it.played, page, it.created
    )


def detail(it: Simulation) -> SimulationDetail:
    return SimulationDetail(**asdict(summary(it)), report=it.report, error=it.error or None)


class SimulationsView(APIView):
    @operation("list_simulations", answers=rest.Page[SimulationSummary])
    def get(self, request: Request) -> Response:
        """The caller's, the newest first, on one page."""
        return Response(rest.Page(list(map(summary, simulations_of(caller(request).pk)))))

    @operation(
        "create_simulation",
        takes=NewSimulation,
        answers=SimulationDetail,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """The same request plays the same games."""
        user, new = caller(request), rest.body(request, NewSimulation)
        return rest.created(rest.attempt(request), lambda: detail(simulations.start(user, new)))


class SimulationView(APIView):
    @operation("get_simulation", answers=SimulationDetail)
    def get(self, request: Request, id: str) -> Response:
        return Response(detail(simulation_to_read(request.user, id)))


class CancelView(APIView):
    @operation("cancel_simulation", answers=SimulationDetail)
    def post(self, request: Request, id: str) -> Response:
        """One that has ended stays as it is."""
        simulations.cancel(simulation_to_read(request.user, id))
        return Response(detail(simulation_to_read(request.user, id)))


class ReplayView(APIView):
    @operation("replay_simulation", answers=battle_answers.BattleDetail)
    def post(self, request: Request, id: str) -> Response:
        """Keeps a duel's typical game as a battle of the caller's. Asked again, it is the same."""
        battle = simulations.replay_of(simulation_to_read(request.user, id))
        return Response(battle_answers.detail(Sitting(battle, request.user.pk)))
