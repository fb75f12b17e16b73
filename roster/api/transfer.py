from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from msgspec.structs import asdict
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core import rest
from core.openapi import BINARY, IDEMPOTENCY_KEY, UPLOAD, operation, schema_of
from core.transfers import uploaded
from roster import answers, transfer
from roster.access import troop_to_read
from roster.api.troops import create
from roster.formats import FORMATS
from roster.loading import Roster, load
from roster.rules.file import TroopFile

EXPORTS: dict[str, Any] = {format.media_type: BINARY for format in FORMATS.values()}
EXPORTS["application/json"] = schema_of(TroopFile)


class ImportCheck(answers.Check):
    """`notices` tell of whatever in the upload was passed over or priced otherwise."""

    notices: list[str]
    file: TroopFile


class ImportedTroop(answers.TroopDetail):
    notices: list[str]


class ImportView(APIView):
    @operation(
        "import_troop",
        takes=UPLOAD,
        answers=ImportedTroop,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Any format that can be exported. A 400 lists `errors` by line, and saves nothing."""
        content = uploaded(request._request)
        found = transfer.read(content)

        def present(roster: Roster) -> ImportedTroop:
            return ImportedTroop(
                **asdict(answers.detail(roster, found.file)), notices=found.notices
            )

        return create(request, rest.attempt(request, content), found.troop, present)


class ImportCheckView(APIView):
    @operation("check_import", takes=UPLOAD, answers=ImportCheck)
    def post(self, request: Request) -> Response:
        """Shows what an import would read, as a troop file, and stores nothing."""
        found = transfer.read(uploaded(request._request))
        check = answers.check(found.troop, found.appraisal, found.file)
        return Response(ImportCheck(**asdict(check), notices=found.notices, file=found.file))


class ExportView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation(
        "export_troop",
        answers=EXPORTS,
        parameters=[OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=list(FORMATS))],
    )
    def get(self, request: Request, id: str, extension: str) -> HttpResponse:
        return transfer.download(load(troop_to_read(request.user, id)), extension)


class GameSystemView(APIView):
    permission_classes = [AllowAny]

    @operation("export_battlescribe_game_system", answers={"application/xml": BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        return transfer.download_data(id, "gst")


class CatalogueView(APIView):
    permission_classes = [AllowAny]

    @operation("export_battlescribe_catalogue", answers={"application/xml": BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        return transfer.download_data(id, "cat")
