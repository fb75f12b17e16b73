from urllib.parse import urlsplit

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.cookies import remember_sign_in
from accounts.guests import SignInNeeded, visitor
from accounts.models import User
from core.locks import user_gone
from core.middleware import CALLER, View
from core.responses import problem_response


def note_visit(get_response: View) -> View:
    """Once a day, makes the session last another year and marks its user as seen."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        today = timezone.localdate().isoformat()
        if not (session.accessed and SESSION_KEY in session):
            return response
        request.META.setdefault(CALLER, session[SESSION_KEY])
        if (session.modified or session.get("visited") != today) and (user := visitor(request)):
            session["visited"] = today
            user.mark_seen()
            if not user.is_guest:
                remember_sign_in(request, response, user)
        return response

    return middleware


class SignInMiddleware(MiddlewareMixin):
    """Sends a visitor to sign in, and then back to the page that their tap came from."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DatabaseError | ObjectDoesNotExist) and _is_gone(request, error):
            gone = user_gone()
            return problem_response(request, gone.status, gone.code, gone.message)
        if not isinstance(error, SignInNeeded):
            return None
        back, referrer = "/", request.headers.get("Referer", "")
        if url_has_allowed_host_and_scheme(referrer, request.get_host()):
            back = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
        response = redirect_to_login(back)
        return HttpResponseClientRedirect(response.url) if HtmxDetails(request) else response


def _is_gone(request: HttpRequest, error: Exception) -> bool:
    """Whether the request tripped over the deletion of its own user."""
    if isinstance(error, OperationalError) or (user := visitor(request)) is None:
        return False
    return not User.objects.filter(pk=user.pk).exists()
