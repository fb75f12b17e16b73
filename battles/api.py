from datetime import datetime
from typing import Annotated, Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from battles import feeds, files, log, records, seats, starting, undo, writer
from battles.access import (
    Sitting,
    battle_to_manage,
    battle_to_play,
    battle_to_rearrange,
    battle_to_watch,
    battles_of,
)
from battles.elite.summary import Summary
from battles.games import GAMES, MONKEYS
from battles.models import Battle
from battles.monkeys.report import Report
from battles.monkeys.rules.muster import warnings
from battles.monkeys.rules.scenario import Verdict, verdict
from battles.starting import BattlePatch
from core import moments, rest
from core.errors import NotFound
from core.openapi import CURSOR, IDEMPOTENCY_KEY, UPLOAD, any_of, event_stream, operation
from core.transfers import uploaded

ANY_STATE = any_of(*(game.state for game in GAMES.values()))
ANY_COMMAND = {"application/json": any_of(*(game.commands for game in GAMES.values()))}


class BattleSummary(Struct):
    id: str
    game: str
    status: str
    seq: int
    title: str
    page: str
    visibility: str
    updated: datetime


class SeatAnswer(Struct):
    """`players` are those who have taken it. `yours` says whether the caller may act for it.

    `code` is the caller's own for this seat: whoever joins with it shares the seat.
    """

    id: str
    name: str
    players: list[str]
    yours: bool
    code: str | None


class BattleDetail(BattleSummary):
    """`code` lets others join, and is shown to players alone.

    `turn` is for a command's `expected_turn`. `verdict` is what the scenario has decided.
    """

    rulebook: str
    code: str | None
    seats: list[SeatAnswer]
    warnings: list[str]
    turn: str
    verdict: Verdict | None
    state: Annotated[Any, Meta(extra_json_schema=ANY_STATE)]


def summary(battle: Battle) -> BattleSummary:
    return BattleSummary(
        id=battle.pk,
        game=battle.game_key,
        status=battle.status,
        seq=battle.seq,
        title=battle.title,
        page=battle.get_absolute_url(),
        visibility=battle.visibility,
        updated=battle.updated,
    )


def detail(sitting: Sitting) -> BattleDetail:
    battle, state = sitting.battle, sitting.state
    return BattleDetail(
        **asdict(summary(battle)),
        rulebook=battle.rulebook_id,
        code=battle.code if sitting.is_player else None,
        seats=[
            SeatAnswer(
                id,
                name,
                [player.name for player in players],
                id in sitting.seats,
                next((p.code for p in players if p.user_id == sitting.user_id), None),
            )
            for id, name, players in sitting.seating
        ],
        turn=state.turn,
        verdict=verdict(state) if battle.game is MONKEYS else None,
        warnings=warnings(state) if battle.game is MONKEYS else [],
        state=state,
    )


class ServerTime(Struct):
    now: int


class TimeView(APIView):
    authentication_classes = []
    permission_classes = []

    @operation("get_time", answers=ServerTime)
    def get(self, request: Request) -> Response:
        """In milliseconds since 1970. A clock's `since` is by this time, not the client's own."""
        return Response(ServerTime(moments.now()))


class BattlesView(APIView):
    @operation("list_battles", answers=rest.Page[BattleSummary], parameters=[CURSOR])
    def get(self, request: Request) -> Response:
        """Those that the caller made or joined, the newest first."""
        battles = battles_of(caller(request))
        return rest.paged(request, battles, "-created", lambda rows: list(map(summary, rows)))

    @operation(
        "create_battle",
        takes=starting.NewBattle,
        answers=BattleDetail,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Its maker plays every seat that no one else takes."""
        user, wish = caller(request), rest.body(request, starting.NewBattle)
        return rest.created(rest.attempt(request), lambda: detail(starting.start(user, wish)))


class JoinView(APIView):
    @operation(
        "join_battle", takes=starting.Joining, answers=BattleDetail, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request) -> Response:
        """Takes a side or a hero, and may bring a troop to a side that has none."""
        user, joining = caller(request), rest.body(request, starting.Joining)
        invitation = starting.look_up(request, joining.code)
        id = rest.attempt(request).once(lambda: starting.join(user, invitation, joining).battle.pk)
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
        return Response(detail(battle_to_watch(request.user, id)))

    @operation("update_battle", takes=BattlePatch, answers=BattleDetail)
    def patch(self, request: Request, id: str) -> Response:
        sitting = battle_to_manage(request.user, id)
        writer.set_visibility(sitting.battle, rest.body(request, BattlePatch).visibility)
        return Response(detail(sitting))


class CommandsView(APIView):
    @operation(
        "give_command", takes=ANY_COMMAND, answers=BattleDetail, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request, id: str) -> Response:
        """A refusal is a 409 that says why, and changes nothing."""
        user = caller(request)
        order = rest.body(request, battle_to_play(user, id).battle.game.commands)
        sitting, _ = writer.play_once(rest.attempt(request), user, id, order)
        return Response(detail(sitting))


class LogView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("read_log", answers=rest.Page[log.LogEntry], parameters=[CURSOR])
    def get(self, request: Request, id: str) -> Response:
        """From the set-up on."""
        sitting = battle_to_watch(request.user, id)
        entries = sitting.entries
        return rest.paged(request, entries, "seq", lambda rows: log.told(sitting, rows))


class StreamView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation(
        "stream_log",
        answers=event_stream(feeds.StreamedEntry),
        parameters=[
            OpenApiParameter("Last-Event-ID", int, OpenApiParameter.HEADER),
            OpenApiParameter("after", int, description="In place of Last-Event-ID."),
        ],
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """One event for each entry after that seq, or without one for each new entry."""
        return feeds.entry_stream(request._request, battle_to_watch(request.user, id))


class BattleExportView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("export_battle", answers=files.BattleFile)
    def get(self, request: Request, id: str) -> HttpResponse:
        return records.download(battle_to_watch(request.user, id))


class BattleImportView(APIView):
    @operation(
        "import_battle",
        takes=UPLOAD,
        answers=BattleDetail,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Makes a private battle in which the caller plays every seat."""
        content = uploaded(request._request)
        user, saved = caller(request), files.read(content)
        return rest.created(
            rest.attempt(request, content), lambda: detail(files.restore(user, saved))
        )


class ReportView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("get_report", answers={"application/json": any_of(Report, Summary)})
    def get(self, request: Request, id: str) -> Response:
        """At any time, for the battle so far."""
        return Response(records.report_of(battle_to_watch(request.user, id)))


class StateView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("get_past_state", answers={"application/json": ANY_STATE})
    def get(self, request: Request, id: str, seq: int) -> Response:
        """The state after that entry, leaving out whatever is now undone."""
        battle = battle_to_watch(request.user, id).battle
        if seq > battle.seq:
            raise NotFound(f"The log ends at entry {battle.seq}.")
        return Response(undo.state_after(battle, seq))
