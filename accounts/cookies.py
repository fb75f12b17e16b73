"""Browsers share a host's cookies among all its ports, so ours are named for this site."""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from accounts.models import User, folded

MAX_OTHER_SESSIONS = 3
MAX_KNOWN_USERS = 10
KNOWN = f"{settings.SESSION_COOKIE_NAME}-known"


class SessionMiddleware(middleware.SessionMiddleware):
    """Takes over a session whose cookie is from 0.1.0, or from before a restore changed our name.

    Such a cookie may be another site's, and so is never changed.
    """

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            return
        cookies = request.COOKIES.items()
        keys = [key for name, key in cookies if _is_a_sessions(name) and key.isalnum()]
        if key := next(filter(request.session.exists, keys[:MAX_OTHER_SESSIONS]), None):
            request.session = self.SessionStore(key)
            request.session.modified = True


class MessageStorage(CookieStorage):
    cookie_name = f"{settings.SESSION_COOKIE_NAME}-messages"


def has_signed_in_as(request: HttpRequest, username: str) -> bool:
    return _mark(username) in _known(request)


def remember_sign_in(request: HttpRequest, response: HttpResponse, user: User) -> None:
    marks = list(dict.fromkeys([_mark(user.username), *_known(request)]))[:MAX_KNOWN_USERS]
    response.set_signed_cookie(
        KNOWN,
        ".".join(marks),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _is_a_sessions(name: str) -> bool:
    return name == "sessionid" or (name.startswith("bandolier-") and name.count("-") == 1)


def _known(request: HttpRequest) -> list[str]:
    return list(filter(None, (request.get_signed_cookie(KNOWN, "") or "").split(".")))


def _mark(username: str) -> str:
    return folded(username)[:24]
