"""Playing a battle: what can be done, doing it, and hearing what others do."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from battles import computer, writer
from battles.access import (
    battle_to_play,
    battle_to_watch,
)
from battles.api.answers import (
    ANY_COMMAND,
    BattleDetail,
    HintAnswer,
    OptionAnswer,
    detail,
)
from battles.live import feeds
from battles.options import legal_commands
from core import moments, rest
from core.openapi import IDEMPOTENCY_KEY, event_stream, operation


class OptionsView(APIView):
    @operation("list_options", answers=rest.Page[OptionAnswer])
    def get(self, request: Request, id: str) -> Response:
        """What the caller's seats may do now, on one page. Corrections by hand are left out."""
        sitting = battle_to_watch(request.user, id)
        battle, state = sitting.battle, sitting.state
        options = battle.game.options(state, [] if battle.is_sealed else sitting.seats, battle.book)
        return Response(rest.Page(list(legal_commands(options, state, battle.book, moments.now()))))


class HintView(APIView):
    @operation("get_hint", answers=HintAnswer)
    def get(self, request: Request, id: str) -> Response:
        """What a veteran would do next in the caller's place. It needs a map."""
        return Response(computer.hint(battle_to_play(request.user, id)))


class CommandsView(APIView):
    @operation(
        "give_command",
        takes={"application/json": ANY_COMMAND},
        answers=BattleDetail,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, id: str) -> Response:
        """A refusal is a 409 that says why, and changes nothing."""
        sitting = battle_to_play(user := caller(request), id)
        order = rest.body(request, sitting.battle.game.commands)
        sitting, _ = writer.play_once(rest.attempt(request), user, id, order, sitting)
        return Response(detail(sitting))


class StreamView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation(
        "stream_log",
        answers=event_stream(feeds.StreamedEntry),
        parameters=[
            OpenApiParameter(
                "Last-Event-ID",
                int,
                OpenApiParameter.HEADER,
                description="The last `seq` that was heard.",
            ),
            OpenApiParameter("after", int, description="In place of Last-Event-ID."),
        ],
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """One event for each entry after that seq, or without one for each new entry."""
        return feeds.entry_stream(request._request, battle_to_watch(request.user, id))


class ServerTime(Struct):
    now: int


class TimeView(APIView):
    authentication_classes = []
    permission_classes = []

    @operation("get_time", answers=ServerTime)
    def get(self, request: Request) -> Response:
        """In milliseconds since 1970. A clock's `since` is by this time, not the client's own."""
        return Response(ServerTime(moments.now()))
