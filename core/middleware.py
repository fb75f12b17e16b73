from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from core.errors import Problem
from core.files import MAX_BYTES, MAX_EXPORT_BYTES, too_big
from core.rates import REFUSAL
from core.responses import BYTES, problem_response

View = Callable[[HttpRequest], HttpResponse]

CALLER = "bandolier.caller"
"""Where in a request's environment its user's id is left, for the server to see."""
MULTIPART_WRAPPING = 64 * 1024


def largest_body(path: str, content_type: str) -> int:
    if not content_type.lower().startswith("multipart/form-data"):
        return MAX_BYTES
    takes_exports = path.endswith(("troops/import/", "troops/import/check/", "battles/import/"))
    return (MAX_EXPORT_BYTES if takes_exports else MAX_BYTES) + MULTIPART_WRAPPING


def keep_method(get_response: View) -> View:
    """Clients follow a 301, as for a missing slash or to HTTPS, with a GET in place of a POST, and
    take its answer for success. They follow a 308 with the same request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_change = request.method not in ("GET", "HEAD")
        if response.status_code == 301 and is_change:
            message = f"Nothing was done. Send this request to {response['Location']}"
            problem = problem_response(request, 308, "moved", message)
            response.status_code, response.content = 308, problem.content
            response["Content-Type"] = problem["Content-Type"]
            response["Content-Length"] = len(problem.content)
        return response

    return middleware


class ProblemMiddleware:
    """Answers any Problem that a view raises, and refuses an oversized body unread."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        limit = largest_body(request.path, request.content_type or "")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            return _answer(request, too_big())
        response = self.get_response(request)
        if too_fast := request.META.get(REFUSAL):
            response.status_code, response["Retry-After"] = too_fast.status, too_fast.seconds
        if "Content-Disposition" in response and request.META.get("HTTP_ACCEPT") == BYTES:
            response["Content-Type"] = BYTES
        if "Cache-Control" not in response:
            # The Back button must never show a troop or a battle as it used to be.
            patch_cache_control(response, no_store=True)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer(request, error) if isinstance(error, Problem) else None


def _answer(request: HttpRequest, problem: Problem) -> HttpResponse:
    message = problem.message if request.path.startswith("/api/") else problem.plain
    return problem_response(request, problem.status, problem.code, message, **problem.details)
