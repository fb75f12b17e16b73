from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

View = Callable[[HttpRequest], HttpResponse]


def renew_session(get_response: View) -> View:
    """Makes a session last a year from the last visit, at the cost of one write a day."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        today = timezone.localdate().isoformat()
        if session.accessed and SESSION_KEY in session and session.get("visited") != today:
            session["visited"] = today
        return response

    return middleware
