from typing import Any

from drf_spectacular.authentication import SessionScheme, TokenScheme
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from accounts.models import User, digest


class BearerAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        try:
            return User.objects.get(tokens__digest=digest(key), is_active=True), None
        except User.DoesNotExist:
            raise exceptions.AuthenticationFailed("That token is not known here.") from None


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
