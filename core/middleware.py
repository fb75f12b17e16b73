from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from core.errors import Problem, TooBig
from core.responses import problem_response

MULTIPART_ALLOWANCE = 64 * 1024


class ProblemMiddleware:
    """Answers any Problem that a view raises, and refuses an oversized body unread."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if request.content_type == "multipart/form-data":
            limit += MULTIPART_ALLOWANCE
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > limit:
            return _answer(request, TooBig("That is too big: the limit is 2 MB."))
        response = self.get_response(request)
        if "Cache-Control" not in response:
            # The Back button must never show a troop or a battle as it used to be.
            patch_cache_control(response, no_store=True)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer(request, error) if isinstance(error, Problem) else None


def _answer(request: HttpRequest, problem: Problem) -> HttpResponse:
    return problem_response(
        request, problem.status, problem.code, problem.message, **problem.details
    )
