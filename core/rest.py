"""Django REST framework, fitted to structs and problem JSON."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import Model, QuerySet
from django.http import HttpResponse, RawPostDataException
from rest_framework import exceptions, negotiation, pagination, renderers
from rest_framework.request import Request
from rest_framework.response import Response

from core.errors import Malformed, NotFound
from core.idempotency import Attempt
from core.locks import Write
from core.responses import problem_response
from core.shapes import decode_json, parse, to_json

T = TypeVar("T")
M = TypeVar("M", bound=Model)

LONGEST_KEPT_ANSWER = 256 * 1024
"""A retry of one that is longer gets the same thing as it now stands."""

_CODES = {400: "malformed", 401: "unauthenticated", 403: "forbidden", 404: "not-found"}
_NO_TOKEN = (
    "Send the header “Authorization: Bearer TOKEN”. "
    "POST /api/v1/guests/ or /api/v1/sign-in/ gives a token."
)


class Page(msgspec.Struct, Generic[T]):
    results: list[T]
    next: str | None = None


class JSONRenderer(renderers.BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None
    ) -> bytes:
        # A response is in a cycle with its view, and would keep a whole battle for the collector.
        renderer_context["response"].data = None
        return b"" if data is None else msgspec.json.encode(data)


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """Each route has one form of answer, whatever the Accept header asks for."""

    def select_renderer(
        self,
        request: Request,
        renderers: Iterable[renderers.BaseRenderer],
        format_suffix: str | None = None,
    ) -> tuple[renderers.BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def exception_handler(error: Exception, context: Mapping[str, Any]) -> HttpResponse | None:
    """Answers the framework's own errors. Ours pass on to ProblemMiddleware."""
    request = context["request"]
    if isinstance(error, NotFound) and not request.user.is_authenticated:
        error = exceptions.NotAuthenticated()
    if not isinstance(error, exceptions.APIException):
        return None
    code = _CODES.get(error.status_code, error.default_code.replace("_", "-"))
    message = _NO_TOKEN if isinstance(error, exceptions.NotAuthenticated) else str(error.detail)
    response = problem_response(request, error.status_code, code, message)
    if error.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def body(request: Request, shape: Any) -> Any:
    """The body as a `shape`. It is JSON whatever its Content-Type, so `curl -d` just works."""
    return parse(decode_json(_sent(request).removeprefix(b"\xef\xbb\xbf") or b"{}"), shape)


def attempt(request: Request, content: bytes | None = None) -> Attempt:
    key = request.headers.get("Idempotency-Key", "")
    sent = _sent(request) if content is None else content
    return Attempt(str(request.user.pk), request.path, key, sent)


def _sent(request: Request) -> bytes:
    try:
        return request.body
    except RawPostDataException:
        # A browser's CSRF check has read it as a multipart form.
        raise Malformed("This route takes JSON, not a form.") from None


def created(attempt: Attempt, create: Callable[[], object]) -> Response:
    answer = attempt.once(lambda: to_json(create()))
    return Response(msgspec.Raw(answer), status=201)


def created_as_planned(
    attempt: Attempt, plan: Callable[[], Write[str]], present: Callable[[str], object]
) -> Response:
    """For something big. The write gives its id, and it is presented with no lock held."""
    answer = attempt.planned(plan)
    if not answer.startswith("{"):
        answer = to_json(present(answer))
        if len(answer) <= LONGEST_KEPT_ANSWER:
            attempt.answer_with(answer)
    return Response(msgspec.Raw(answer), status=201)


def paged(
    request: Request, rows: QuerySet[M], order: str, present: Callable[[list[M]], list[T]]
) -> Response:
    paginator = pagination.CursorPagination()
    paginator.ordering = order
    paginator.page_size = 50
    try:
        page = paginator.paginate_queryset(rows, request) or []
    except (exceptions.NotFound, ValidationError, ValueError, OverflowError, DataError):
        raise Malformed("That cursor is not one from a `next` address.", path="?cursor") from None
    return Response(Page(present(page), paginator.get_next_link()))
