"""How a problem reads to each kind of client."""

from http import HTTPStatus

import msgspec
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails

from core.errors import LineError

PROBLEM_JSON = "application/problem+json"
BYTES = "application/octet-stream"


class ProblemDetails(msgspec.Struct):
    """RFC 9457. `code` is stable, and `detail` is fit to show to a player."""

    title: str
    status: int
    code: str
    detail: str
    type: str = "about:blank"
    path: str | msgspec.UnsetType = msgspec.UNSET
    nearest: str | msgspec.UnsetType = msgspec.UNSET
    errors: list[LineError] | msgspec.UnsetType = msgspec.UNSET
    rule: str | msgspec.UnsetType = msgspec.UNSET
    may_overrule: bool | msgspec.UnsetType = msgspec.UNSET


def problem_response(
    request: HttpRequest, status: int, code: str, message: str, **details: object
) -> HttpResponse:
    title = HTTPStatus(status).phrase
    if request.path.startswith("/api/") or HtmxDetails(request):
        body = msgspec.to_builtins(ProblemDetails(title, status, code, message)) | details
        return HttpResponse(msgspec.json.encode(body), PROBLEM_JSON, status)
    # Rendered without the request, so that it works when the session or the database doesn't.
    page = render_to_string("core/problem.html", {"status": status, "message": message})
    return HttpResponse(page, status=status)
