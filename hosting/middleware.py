"""Answers for an outage, which say that nothing was saved only when that is known."""

from collections.abc import Callable
from typing import Any

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse

from core.middleware import View
from core.responses import problem_response
from hosting import database_file
from hosting.outages import outage_behind

WRITES = "bandolier.writes"
CHANGES_NOTHING = ("SELECT", "BEGIN", "SAVEPOINT", "RELEASE", "ROLLBACK")
RETRY_SECONDS = 5


class Writes:
    """Watches the queries of one request."""

    tried = committed = False

    def __call__(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if sql.startswith(CHANGES_NOTHING):
            return execute(sql, *args)
        self.tried = True
        result, cursor = execute(sql, *args), args[-1]["cursor"]
        # SQLite counts the rows of a statement that returns some only once they are fetched.
        if cursor.rowcount or cursor.description:
            transaction.on_commit(self._note_commit)
        return result

    def _note_commit(self) -> None:
        self.committed = True


def watch_writes(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.META[WRITES] = writes = Writes()
        database_file.require()
        with connection.execute_wrapper(writes):
            response = get_response(request)
        if writes.tried:
            database_file.require()
        return response

    return middleware


def outage_response(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if (outage := outage_behind(error)) is None:
        return None
    writes = request.META.get(WRITES, Writes())
    if request.method in ("GET", "HEAD"):
        advice = "Try again later."
    elif writes.committed or (writes.tried and not outage.rolled_back):
        advice = "Your change may or may not have been saved. Look before you try again."
    else:
        advice = "Nothing was saved. Try again later."
    response = problem_response(request, 503, outage.code, f"{outage.message} {advice}")
    response["Retry-After"] = RETRY_SECONDS
    return response
