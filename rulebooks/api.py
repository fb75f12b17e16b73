from datetime import datetime

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from core import rest
from core.files import notices_of
from core.openapi import BINARY, CURSOR, IDEMPOTENCY_KEY, UPLOAD, operation, schema_of
from core.shapes import Name, Shape
from core.transfers import uploaded
from rulebooks import files, reference, writer
from rulebooks.access import draft_to_edit, drafts_of, shelf_of, version_to_read
from rulebooks.catalogue import Rulebook
from rulebooks.checks import loose_ends, warnings
from rulebooks.differences import Difference, differences
from rulebooks.edits import DraftEdit
from rulebooks.models import Draft, as_published
from rulebooks.views.rulebooks import download


class RulebookSummary(Struct):
    id: str
    name: str
    edition: int
    page: str


class DraftDetail(Struct):
    """`changes` are since the version `base`. With any `problems` it can't be published."""

    id: str
    base: str
    revision: int
    discarded: bool
    updated: datetime
    page: str
    changes: list[Difference]
    problems: list[str]
    warnings: list[str]
    rulebook: Rulebook


class Fork(Shape):
    name: Name | None = None


class DraftPatch(Shape):
    discarded: bool


class Publishing(Shape):
    expected_revision: int | None = None


def summary(id: str) -> RulebookSummary:
    book = version_to_read(id)
    return RulebookSummary(id, book.name, book.edition, reverse("rulebook", args=[id]))


def detail(draft: Draft) -> DraftDetail:
    book = draft.book
    return DraftDetail(
        id=draft.pk,
        base=draft.base_id,
        revision=draft.revision,
        discarded=draft.discarded,
        updated=draft.updated,
        page=draft.get_absolute_url(),
        changes=list(differences(as_published(draft.base_id), book)),
        problems=[fault.message for fault in loose_ends(book)],
        warnings=list(warnings(book)),
        rulebook=book,
    )


class RulebooksView(APIView):
    @operation("list_rulebooks", answers=rest.Page[RulebookSummary])
    def get(self, request: Request) -> Response:
        """The starter, then the versions that the caller has published, imported or built on."""
        return Response(rest.Page([summary(id) for id in shelf_of(caller(request).pk)]))


class ImportedRulebook(RulebookSummary, kw_only=True):
    """`notices` say what a file that is not Unicode was read as."""

    notices: list[str]


class ImportView(APIView):
    @operation(
        "import_rulebook",
        takes=UPLOAD,
        answers=ImportedRulebook,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """JSON or TOML. The same content has the same id on every site."""
        content = uploaded(request._request)
        user, book = caller(request), files.read(content)
        attempt = rest.attempt(request, content)
        notices = notices_of(content)
        return rest.created(
            attempt,
            lambda: ImportedRulebook(
                **asdict(summary(writer.store(user.pk, book))), notices=notices
            ),
        )


class ExportView(APIView):
    permission_classes = [AllowAny]

    @operation(
        "export_rulebook",
        answers={"application/json": schema_of(Rulebook), "application/toml": BINARY},
        parameters=[
            OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=["json", "toml"])
        ],
    )
    def get(self, request: Request, id: str, extension: str) -> HttpResponse:
        return download(id, extension)


class ReferenceView(APIView):
    permission_classes = [AllowAny]

    @operation(
        "search_rules",
        answers=rest.Page[reference.Article],
        parameters=[
            OpenApiParameter(
                "q",
                str,
                description="Words in any form, a topic, a game, a standing or a rule's number. "
                "The first 200 characters count, and the best match comes first.",
            )
        ],
    )
    def get(self, request: Request, id: str) -> Response:
        """The rules with this version's figures, and its entries, on one page."""
        words = request.query_params.get("q", "")
        return Response(rest.Page(reference.search(version_to_read(id), words)))


class KeepView(APIView):
    @operation("keep_rulebook", answers=RulebookSummary)
    def post(self, request: Request, id: str) -> Response:
        """Adds a version that was shared by link to the caller's list."""
        kept = summary(id)
        writer.shelve(caller(request).pk, id)
        return Response(kept)


class ForkView(APIView):
    @operation(
        "fork_rulebook", takes=Fork, answers=DraftDetail, status=201, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request, id: str) -> Response:
        user, name = caller(request), rest.body(request, Fork).name
        return rest.created(rest.attempt(request), lambda: detail(writer.fork(user, id, name)))


class DraftsView(APIView):
    @operation("list_drafts", answers=rest.Page[DraftDetail], parameters=[CURSOR])
    def get(self, request: Request) -> Response:
        drafts = drafts_of(caller(request).pk)
        return rest.paged(request, drafts, "-updated", lambda rows: list(map(detail, rows)))


class DraftView(APIView):
    @operation("get_draft", answers=DraftDetail)
    def get(self, request: Request, id: str) -> Response:
        return Response(detail(draft_to_edit(request.user, id)))

    @operation("update_draft", takes=DraftPatch, answers=DraftDetail)
    def patch(self, request: Request, id: str) -> Response:
        draft = draft_to_edit(request.user, id)
        writer.discard(draft, rest.body(request, DraftPatch).discarded)
        return Response(detail(draft))


class DraftEditsView(APIView):
    @operation("edit_draft", takes=DraftEdit, answers=DraftDetail, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, id: str) -> Response:
        draft = draft_to_edit(request.user, id)
        edit = rest.body(request, DraftEdit)
        rest.attempt(request).once(lambda: writer.edit(id, edit))
        draft.refresh_from_db()
        return Response(detail(draft))


class PublishView(APIView):
    @operation(
        "publish_draft",
        takes=Publishing,
        answers=RulebookSummary,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, id: str) -> Response:
        """Makes a version that never changes. The draft goes on from it."""
        draft_to_edit(request.user, id)
        seen = rest.body(request, Publishing).expected_revision
        return rest.created(rest.attempt(request), lambda: summary(writer.publish(id, seen)))
