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
from roster.formats.review import Doubt, Review
from roster.loading import Roster, load
from roster.rules.file import TroopFile

EXPORTS: dict[str, Any] = {format.media_type: BINARY for format in FORMATS.values()}
EXPORTS["application/json"] = schema_of(TroopFile)
REVIEW = [
    OpenApiParameter(
        "guess", bool, description="Takes a misspelled name for the nearest, with a notice."
    ),
    OpenApiParameter(
        "answer",
        str,
        many=True,
        description="Settles a doubt: its `id`, `=`, and a key of its `choices`.",
    ),
]


class ImportCheck(answers.Check):
    """`notices` tell of whatever in the upload was guessed, passed over or priced otherwise.

    `doubts` are the guesses that an `answer` can settle.
    """

    notices: list[str]
    doubts: list[Doubt]
    file: TroopFile


class ImportedTroop(answers.TroopDetail):
    notices: list[str]


class ImportView(APIView):
    @operation(
        "import_troop",
        takes=UPLOAD,
        answers=ImportedTroop,
        status=201,
        parameters=[IDEMPOTENCY_KEY, *REVIEW],
    )
    def post(self, request: Request) -> Response:
        """An export, a typed list, a sheet or a roster. A 400 lists `errors` by line."""
        content = uploaded(request._request)
        found = transfer.read(content, review=_review(request))
        content += request.query_params.urlencode().encode()

        def present(roster: Roster) -> ImportedTroop:
            return ImportedTroop(
                **asdict(answers.detail(roster, found.file)), notices=found.notices
            )

        return create(request, rest.attempt(request, content), found.troop, present)


class ImportCheckView(APIView):
    @operation("check_import", takes=UPLOAD, answers=ImportCheck, parameters=REVIEW)
    def post(self, request: Request) -> Response:
        """Shows what an import would read, as a troop file, and stores nothing."""
        found = transfer.read(uploaded(request._request), review=(review := _review(request)))
        doubts = list(review.doubts.values())
        check = answers.check(found.troop, found.appraisal, found.file)
        return Response(
            ImportCheck(**asdict(check), notices=found.notices, doubts=doubts, file=found.file)
        )


def _review(request: Request) -> Review:
    asked = request.query_params
    return Review.asked_for(asked.getlist("answer"), takes_guesses=asked.get("guess") == "true")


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
