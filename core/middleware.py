from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from core.errors import Problem
from core.files import MAX_BYTES, too_big
from core.rates import REFUSAL
from core.responses import problem_response

View = Callable[[HttpRequest], HttpResponse]

LARGEST_BODY = MAX_BYTES + 64 * 1024
"""A file at the limit, in its multipart wrapping."""


class ProblemMiddleware:
    """Answers any Problem that a view raises, and refuses an oversized body unread."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_upload = request.content_type == "multipart/form-data"
        limit = LARGEST_BODY if is_upload else MAX_BYTES
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            return _answer(request, too_big())
        response = self.get_response(request)
        if too_fast := request.META.get(REFUSAL):
            response.status_code, response["Retry-After"] = too_fast.status, too_fast.seconds
        if "Cache-Control" not in response:
            # The Back button must never show a troop or a battle as it used to be.
            patch_cache_control(response, no_store=True)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer(request, error) if isinstance(error, Problem) else None


def _answer(request: HttpRequest, problem: Problem) -> HttpResponse:
    message = problem.message if request.path.startswith("/api/") else problem.plain
    return problem_response(request, problem.status, problem.code, message, **problem.details)
