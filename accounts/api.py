from datetime import datetime
from itertools import chain
from typing import Annotated, TypeVar

from django.conf import settings
from django.contrib.auth import login, logout
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpResponse
from django.urls import reverse
from msgspec import Meta, Struct, structs
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import archive, forms, handover, limits, registration, resets, tokens
from accounts.authentication import caller
from accounts.deletion import delete_user
from accounts.guests import create_guest, visitor, with_password
from accounts.merging import absorb, losses
from accounts.models import Token, User
from accounts.quota import Quota, quota_of
from accounts.tokens import IssuedToken, NewToken, OwnToken, TokenChange
from core import rest
from core.errors import Forbidden, Malformed, Problem, Refusal, TooFast
from core.links import link_to
from core.openapi import BINARY, CURSOR, operation
from core.shapes import Shape

F = TypeVar("F", bound=BaseForm)
Text = Annotated[str, Meta(max_length=1000)]

_FIELDS = {
    "password1": "password",
    "password2": "password",
    "old_password": "password",
    "new_password1": "new_password",
    "new_password2": "new_password",
}


def _problem(form: BaseForm) -> Problem:
    found = form.errors.as_data()
    for error in chain(*found.values()):
        if isinstance(error.__cause__, TooFast):
            return error.__cause__
    field, errors = next(iter(found.items()))
    path, code = f"/{_FIELDS.get(field, field)}", errors[0].code
    message = " ".join(message for error in errors for message in error.messages)
    if code == "invalid_login":
        raise AuthenticationFailed(message)
    if code == "unique":
        return Refusal("username-taken", message, path=path)
    if code == "password_incorrect":
        return Forbidden(message, path=path)
    return Malformed(f"{path}: {message}", path=path)


def _checked(form: F) -> F:
    if not form.is_valid():
        raise _problem(form)
    return form


def _twice(field: str, password: str) -> dict[str, str]:
    return {f"{field}1": password, f"{field}2": password}


def _keep_browser(request: Request, user: User) -> None:
    """A session ends with its user or its password, and the caller's own should carry on."""
    if request.user.is_authenticated and request.auth is None:
        login(request._request, user)


class NewGuest(Struct):
    token: str


class GuestsView(APIView):
    authentication_classes = []
    permission_classes = []

    @operation("create_guest", answers=NewGuest, status=201)
    def post(self, request: Request) -> Response:
        """The token is shown this once, and owns everything that is made with it."""
        if not settings.GUESTS:
            raise Forbidden("This site allows no guests. POST /api/v1/sign-in/ gives a token.")
        limits.new_guest(request)
        with transaction.atomic():
            return Response(NewGuest(Token.issue(create_guest())), status=201)


class Credentials(NewToken, kw_only=True):
    username: Text
    password: Text


class SignIn(Credentials, kw_only=True):
    """With `ask`, a guest who would lose a place in a campaign gets a 409 `confirm-needed`."""

    ask: bool = False


class SignUp(Credentials, kw_only=True):
    email: Text = ""
    invitation: Text = ""


class SignUpView(APIView):
    permission_classes = [AllowAny]

    @operation("sign_up", takes=SignUp, answers=IssuedToken, status=201)
    def post(self, request: Request) -> Response:
        """A guest who calls it becomes the account. `invitation` is the last part of its link."""
        body = rest.body(request, SignUp)
        data = structs.asdict(body) | _twice("password", body.password)
        form = registration.sign_up_form(visitor(request), body.invitation, data)
        if not (user := registration.sign_up(request, form, body.invitation)):
            raise _problem(form)
        _keep_browser(request, user)
        return Response(tokens.issue(user, body), status=201)


class SignInView(APIView):
    permission_classes = [AllowAny]

    @operation("sign_in", takes=SignIn, answers=IssuedToken, status=201)
    def post(self, request: Request) -> Response:
        """Makes a new token. A guest who calls it brings all their things to the account."""
        body = rest.body(request, SignIn)
        user = _checked(forms.SignInForm(request._request, structs.asdict(body))).get_user()
        if body.ask and (lost := losses(visitor(request), user)):
            raise Refusal("confirm-needed", " ".join(lost))
        absorb(visitor(request), user)
        _keep_browser(request, user)
        user.mark_seen()
        return Response(tokens.issue(user, body), status=201)


class SignOutView(APIView):
    @operation("sign_out", status=204)
    def post(self, request: Request) -> Response:
        """Revokes the token that it is called with, or ends the browser's session."""
        if isinstance(request.auth, Token):
            request.auth.delete()
        else:
            logout(request._request)
        return Response(status=204)


class Me(Struct, omit_defaults=True):
    id: str
    guest: bool
    username: str = ""
    email: str = ""

    @classmethod
    def of(cls, user: User) -> "Me":
        return cls(user.id, user.is_guest, "" if user.is_guest else user.username, user.email)


class MeView(APIView):
    @operation("get_me", answers=Me)
    def get(self, request: Request) -> Response:
        return Response(Me.of(caller(request)))


class PasswordChange(Shape):
    password: Text
    new_password: Text


class PasswordView(APIView):
    @operation("change_password", takes=PasswordChange, status=204)
    def post(self, request: Request) -> Response:
        """Signs other browsers out. Tokens go on working."""
        user, body = with_password(caller(request)), rest.body(request, PasswordChange)
        data = {"old_password": body.password} | _twice("new_password", body.new_password)
        _checked(forms.ChangePasswordForm(request, user, data)).save()
        _keep_browser(request, user)
        return Response(status=204)


class MailChange(Shape):
    password: Text
    email: Text


class MailView(APIView):
    @operation("change_mail_address", takes=MailChange, answers=Me)
    def post(self, request: Request) -> Response:
        """An empty `email` removes the address."""
        user, body = with_password(caller(request)), rest.body(request, MailChange)
        _checked(forms.MailForm(request, user, structs.asdict(body))).save()
        return Response(Me.of(user))


class ExportView(APIView):
    @operation("export_account", answers={"application/zip": BINARY})
    def get(self, request: Request) -> HttpResponse:
        return archive.download(caller(request))


class AccountDeletion(Shape):
    password: Text = ""
    confirm: bool = False


class DeleteView(APIView):
    @operation("delete_account", takes=AccountDeletion, status=204)
    def post(self, request: Request) -> Response:
        """An account gives its `password`, and a guest `confirm`. It can't be undone."""
        user, body = caller(request), rest.body(request, AccountDeletion)
        _checked(forms.DeletionForm(request, user, structs.asdict(body)))
        delete_user(user)
        return Response(status=204)


class ForgottenPassword(Shape):
    email: Text


class ForgottenView(APIView):
    permission_classes = [AllowAny]

    @operation("mail_reset_link", takes=ForgottenPassword, status=204)
    def post(self, request: Request) -> Response:
        """Answers the same whether or not an account has that address."""
        body = rest.body(request, ForgottenPassword)
        form = _checked(forms.ForgottenForm(request, structs.asdict(body)))
        resets.mail_link(request._request, form)
        return Response(status=204)


class PasswordReset(Shape):
    uid: Text
    token: Text
    new_password: Text


class ResetView(APIView):
    permission_classes = [AllowAny]

    @operation("reset_password", takes=PasswordReset, status=204)
    def post(self, request: Request) -> Response:
        """`uid` and `token` are the last two parts of a reset link."""
        body = rest.body(request, PasswordReset)
        user = resets.user_named(body.uid)
        if not default_token_generator.check_token(user, body.token):
            raise resets.spent()
        _checked(forms.NewPasswordForm(user, _twice("new_password", body.new_password))).save()
        return Response(status=204)


class HandoverLink(Struct):
    """`code` can be typed at /carry/ in place of opening the link."""

    link: str
    expires: datetime
    code: str


class HandoverView(APIView):
    @operation("make_handover_link", answers=HandoverLink, status=201)
    def post(self, request: Request) -> Response:
        """A secret link that signs one browser in as the caller. It replaces any earlier one."""
        user = caller(request)
        if user.is_staff and request.auth:
            raise Forbidden("That link would open the admin, which a token may not. Sign in there.")
        secret, expires = handover.offer(user)
        link = link_to(request, reverse("arrive", args=[secret]))
        return Response(HandoverLink(link.url, expires, handover.grouped(secret)), status=201)


class RecoveryCode(Struct):
    link: str
    code: str


class RecoveryView(APIView):
    @operation("make_recovery_code", answers=RecoveryCode, status=201)
    def post(self, request: Request) -> Response:
        """For a guest: as a handover link, but it lasts until they sign up or make another."""
        secret = handover.renew_recovery(caller(request))
        link = link_to(request, reverse("arrive", args=[secret]))
        return Response(RecoveryCode(link.url, handover.grouped(secret)), status=201)


class QuotaView(APIView):
    @operation("get_quota", answers=Quota)
    def get(self, request: Request) -> Response:
        return Response(quota_of(caller(request).pk))


class TokensView(APIView):
    @operation("list_tokens", answers=rest.Page[OwnToken], parameters=[CURSOR])
    def get(self, request: Request) -> Response:
        rows = caller(request).tokens.all()
        return rest.paged(request, rows, "-created", lambda page: list(map(OwnToken.of, page)))

    @operation("create_token", takes=NewToken, answers=IssuedToken, status=201)
    def post(self, request: Request) -> Response:
        """The token is shown this once."""
        return Response(tokens.issue(caller(request), rest.body(request, NewToken)), status=201)


class TokenView(APIView):
    @operation("update_token", takes=TokenChange, answers=OwnToken)
    def patch(self, request: Request, id: str) -> Response:
        token = tokens.change(caller(request), id, rest.body(request, TokenChange))
        return Response(OwnToken.of(token))

    @operation("revoke_token", status=204)
    def delete(self, request: Request, id: str) -> Response:
        tokens.owned(caller(request), id).delete()
        return Response(status=204)
