"""A user's own pages."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import archive, forms, handover, tokens
from accounts.deletion import delete_user
from accounts.guests import actor, with_password
from accounts.quota import MEGABYTE, quota_of
from core.errors import Malformed
from core.links import link_to
from core.taps import Notice, tap_attempt, tapped


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    quota = quota_of(actor(request).pk)
    used, most = (round((size or 0) / MEGABYTE, 1) for size in (quota.used, quota.most))
    context = {
        "sign_up": settings.SIGN_UP,
        "sends_mail": settings.SENDS_MAIL,
        "used": used,
        "most": most,
    }
    return render(request, "accounts/account.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def recovery(request: HttpRequest) -> HttpResponse:
    context = {}
    if request.method == "POST":
        secret = handover.renew_recovery(actor(request))
        link = link_to(request, reverse("arrive", args=[secret]))
        context = {"link": link, "code": handover.grouped(secret)}
    return render(request, "accounts/recovery.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = forms.ChangePasswordForm(request, with_password(actor(request)), request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.info(request, "Your password is changed.")
        return redirect("account")
    return render(request, "accounts/password.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def change_mail(request: HttpRequest) -> HttpResponse:
    user = with_password(actor(request))
    form = forms.MailForm(request, user, request.POST or None, initial={"email": user.email})
    if form.is_valid():
        form.save()
        messages.info(request, f"Your mail address is {'saved' if user.email else 'removed'}.")
        return redirect("account")
    return render(request, "accounts/mail.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def token_list(request: HttpRequest) -> HttpResponse:
    user, notice, secrets = actor(request), None, {}

    def issue() -> str:
        """The receipt keeps its id, and never its secret."""
        issued = tokens.issue(user, tapped(request.POST, tokens.NewToken))
        secrets[issued.id] = issued.token
        return issued.id

    context: dict[str, object] = {"tokens": user.tokens.order_by("-created")}
    if request.method == "POST":
        try:
            context |= {
                "is_made": True,
                "secret": secrets.get(tap_attempt(request, user.pk).once(issue)),
            }
        except Malformed as problem:
            context["problem"] = notice = Notice.of(problem)
    return render(request, "accounts/tokens.html", context, status=notice.status if notice else 200)


@require_POST
@login_required(redirect_field_name=None)
def change_token(request: HttpRequest, id: str) -> HttpResponse:
    user = actor(request)
    if "revoke" in request.POST:
        tokens.owned(user, id).delete()
        messages.info(request, "The token is revoked.")
    else:
        given = tapped(request.POST, tokens.NewToken)
        tokens.change(user, id, tokens.TokenChange(given.name, given.read_only))
        messages.info(request, "The token is saved.")
    return redirect("tokens")


@require_safe
@login_required
def export(request: HttpRequest) -> HttpResponse:
    return archive.download(actor(request))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = forms.DeletionForm(request, actor(request), request.POST or None)
    if form.is_valid():
        delete_user(form.user)
        logout(request)
        messages.info(request, "Your account is deleted.")
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
