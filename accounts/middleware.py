from urllib.parse import urlsplit

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.guests import SignInNeeded, visitor
from core.middleware import View


def note_visit(get_response: View) -> View:
    """Once a day, makes the session last another year and marks its user as seen."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        today = timezone.localdate().isoformat()
        is_due = session.accessed and SESSION_KEY in session and session.get("visited") != today
        if is_due and (user := visitor(request)):
            session["visited"] = today
            user.mark_seen()
        return response

    return middleware


class SignInMiddleware(MiddlewareMixin):
    """Sends a visitor to sign in, and then back to the page that their tap came from."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, SignInNeeded):
            return None
        back, referrer = "/", request.headers.get("Referer", "")
        if url_has_allowed_host_and_scheme(referrer, request.get_host()):
            back = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
        response = redirect_to_login(back)
        return HttpResponseClientRedirect(response.url) if HtmxDetails(request) else response
