from collections.abc import Callable
from io import BytesIO

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from core.errors import Problem, TooBig
from core.rates import REFUSAL
from core.responses import problem_response

MULTIPART_ALLOWANCE = 64 * 1024


class ProblemMiddleware:
    """Answers any Problem that a view raises, and refuses an oversized body unread."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.encoding:
            # Django would decode with any of Python's codecs, and some make unusable text.
            request.encoding = "utf-8"
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if request.content_type == "multipart/form-data":
            limit += MULTIPART_ALLOWANCE
        if "HTTP_TRANSFER_ENCODING" in request.META:
            _read_chunks(request, limit + 1)
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            return _answer(request, TooBig("That is too big: the limit is 2 MB."))
        response = self.get_response(request)
        if too_fast := request.META.get(REFUSAL):
            response.status_code, response["Retry-After"] = too_fast.status, too_fast.seconds
        if "Cache-Control" not in response:
            # The Back button must never show a troop or a battle as it used to be.
            patch_cache_control(response, no_store=True)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer(request, error) if isinstance(error, Problem) else None


def _read_chunks(request: HttpRequest, most: int) -> None:
    """Django takes a body that has no Content-Length for an empty one."""
    body = request.META["wsgi.input"].read(most)
    request.META["CONTENT_LENGTH"], request._stream = str(len(body)), BytesIO(body)


def _answer(request: HttpRequest, problem: Problem) -> HttpResponse:
    return problem_response(
        request, problem.status, problem.code, problem.message, **problem.details
    )
