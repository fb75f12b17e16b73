from typing import Any

from drf_spectacular.authentication import SessionScheme, TokenScheme
from rest_framework import authentication, exceptions
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.models import Token, User, digest
from core.middleware import CALLER

# Routes that take a POST only because the question needs a body.
QUESTIONS = {
    "api/v1/troops/check/",
    "api/v1/troops/import/check/",
    "api/v1/troops/<id:id>/advice/",
    "api/v1/lab/",
    "api/v1/battles/<id:id>/preview/",
    "api/v1/battles/<id:id>/measure/",
}


class BearerAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        """Read-only is held here and not by a permission class, which a view can replace."""
        found = super().authenticate(request)
        if found:
            request.META[CALLER] = found[0].pk
        if found and found[1].read_only and not _only_reads(request):
            raise exceptions.PermissionDenied("This token is read-only.")
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        try:
            token = Token.objects.select_related("user").get(
                digest=digest(key), user__is_active=True
            )
        except Token.DoesNotExist:
            raise exceptions.AuthenticationFailed("That token is not known here.") from None
        token.user.mark_seen()
        return token.user, token


def _only_reads(request: Request) -> bool:
    route = request.resolver_match and request.resolver_match.route
    return request.method in SAFE_METHODS or (request.method == "POST" and route in QUESTIONS)


class BrowserAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        # Given its own request, the framework would parse the body that our views read as JSON.
        super().enforce_csrf(request._request)


class BearerScheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.BearerAuthentication"
    name = "bearer"
    priority = 1


class BrowserScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.BrowserAuthentication"


def caller(request: Request) -> User:
    """The user of a route that needs one."""
    if not isinstance(request.user, User):
        raise exceptions.NotAuthenticated
    return request.user


def may_hold_keys(request: Request) -> bool:
    """A code or an invitation lets its holder act, which a read-only token may not."""
    return not (isinstance(request.auth, Token) and request.auth.read_only)
