import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from core.responses import problem_response
from hosting.middleware import outage_response


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except (DatabaseError, InterfaceError):
        return HttpResponse("The database does not answer.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        message = "That is too big: the limit is 2 MB, in at most 1,000 fields and 100 files."
        return problem_response(request, 413, "too-big", message)
    message = "That request can't be read, or it names a host that this site doesn't serve."
    # Django takes a session that it fails to save for one that has ended.
    outage = outage_response(request, exception)
    return outage or problem_response(request, 400, "malformed", message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That form has expired, or cookies are blocked. Reload the page and try again."
    return problem_response(request, 403, "forbidden", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem_response(request, 404, "not-found", "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something went wrong on the server. Reload to see where things stand."
    outage = outage_response(request, sys.exception())
    return outage or problem_response(request, 500, "server-error", message)
