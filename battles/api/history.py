"""Looking back on a battle: its log, its report, its past states and its file."""

from django.http import HttpResponse
from msgspec.structs import asdict
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from battles import files, log
from battles.access import (
    battle_to_watch,
)
from battles.api.answers import ANY_REPORT, ANY_STATE, BattleDetail, detail
from battles.revising import state_after
from core import rest
from core.errors import NotFound
from core.files import notices_of
from core.openapi import CURSOR, IDEMPOTENCY_KEY, UPLOAD, in_path, operation
from core.transfers import uploaded


class LogView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("read_log", answers=rest.Page[log.LogEntry], parameters=[CURSOR])
    def get(self, request: Request, id: str) -> Response:
        """From the set-up on."""
        sitting = battle_to_watch(request.user, id)
        entries = sitting.entries
        return rest.paged(request, entries, "seq", lambda rows: log.narrated(sitting, rows))


class BattleExportView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("export_battle", answers=files.BattleFile)
    def get(self, request: Request, id: str) -> HttpResponse:
        return files.download(battle_to_watch(request.user, id))


class ImportedBattle(BattleDetail, kw_only=True):
    """`notices` say what a file that is not Unicode was read as."""

    notices: list[str]


class BattleImportView(APIView):
    @operation(
        "import_battle",
        takes=UPLOAD,
        answers=ImportedBattle,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Makes a private battle in which the caller plays every seat."""
        content = uploaded(request._request)
        user, saved = caller(request), files.read(content)
        notices = notices_of(content)
        return rest.created_as_planned(
            rest.attempt(request, content),
            lambda: files.plan_restore(user, saved),
            lambda id: ImportedBattle(**asdict(detail(battle_to_watch(user, id))), notices=notices),
        )


class ReportView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("get_report", answers={"application/json": ANY_REPORT})
    def get(self, request: Request, id: str) -> Response:
        """At any time, for the battle so far."""
        return Response(log.report_of(battle_to_watch(request.user, id)))


class StateView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation(
        "get_past_state",
        answers={"application/json": ANY_STATE},
        parameters=[in_path("seq", int, "A log entry's number; 0 is the set-up.")],
    )
    def get(self, request: Request, id: str, seq: int) -> Response:
        """The state after that entry, leaving out whatever is now undone."""
        battle = battle_to_watch(request.user, id).battle
        if seq > battle.seq:
            raise NotFound(f"The log ends at entry {battle.seq}.")
        return Response(state_after(battle, seq))
