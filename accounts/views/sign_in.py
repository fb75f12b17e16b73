"""The pages that let someone in."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from accounts import forms, handover, limits, merging, registration, resets
from accounts.guests import actor, visitor
from accounts.models import User
from core.errors import NotFound
from core.links import link_to
from core.taps import Notice


@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest, secret: str = "") -> HttpResponse:
    current = visitor(request)
    if current and not current.is_guest:
        return redirect("account")
    form = registration.sign_up_form(current, secret, request.POST or None)
    if user := registration.sign_up(request, form, secret):
        login(request, user)
        back = request.GET.get("next", "")
        is_safe = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        return redirect(back if is_safe else "account")
    return render(request, "accounts/sign_up.html", {"form": form})


class SignInView(LoginView):
    form_class = forms.SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sign_up=settings.SIGN_UP, guests=settings.GUESTS, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if ticket := request.POST.get("ticket"):
            return self._enter(merging.user_with_ticket(visitor(request), ticket))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        guest, user = visitor(self.request), form.get_user()
        if guest and (losses := merging.losses(guest, user)):
            ticket, back = merging.ticket_for(guest, user), self.get_redirect_url()
            context = {"losses": losses, "ticket": ticket, "next": back}
            return render(self.request, "accounts/merge.html", context)
        return self._enter(user)

    def _enter(self, user: User) -> HttpResponse:
        merging.absorb(visitor(self.request), user)
        login(self.request, user)
        return redirect(self.get_success_url())


@require_http_methods(["GET", "HEAD", "POST"])
def forgotten(request: HttpRequest) -> HttpResponse:
    form = forms.ForgottenForm(request, request.POST or None)
    if form.is_valid():
        resets.mail_link(request, form)
        messages.info(request, "If an account has that address, a link is on its way.")
        return redirect("sign-in")
    context = {"form": form, "no_mail": "" if settings.SENDS_MAIL else resets.NO_MAIL}
    return render(request, "accounts/forgotten.html", context)


class ResetView(PasswordResetConfirmView):
    form_class = forms.NewPasswordForm
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("sign-in")

    def get_user(self, uidb64: str) -> User:
        return resets.user_named(uidb64)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if not self.validlink:
            raise resets.spent()
        return super().get_context_data(**kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        messages.info(self.request, "Your password is set. Sign in with it.")
        return super().form_valid(form)


@require_http_methods(["GET", "HEAD", "POST"])
def carry(request: HttpRequest) -> HttpResponse:
    """Shows this device's code, or takes another's."""
    context: dict[str, Any] = {"minutes": handover.LINK_LASTS.seconds // 60}
    if "code" in request.POST:
        secret = handover.as_offered(request.POST["code"])
        try:
            with limits.arriving(request):
                handover.offered(secret)
            return redirect("arrive", secret)
        except NotFound as problem:
            context["notice"] = Notice.of(problem)
    elif request.method == "POST":
        secret, _ = handover.offer(actor(request))
        link = link_to(request, reverse("arrive", args=[secret]))
        context |= {"link": link, "code": handover.grouped(secret)}
    return render(
        request, "accounts/carry.html", context, status=404 if "notice" in context else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
def arrive(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link only asks, since scanners and chat apps open links unbidden."""
    with limits.arriving(request):
        user = handover.offered(secret)
    if request.method != "POST":
        losses = merging.losses(visitor(request), user)
        context = {"is_same": user.pk == request.user.pk, "losses": losses}
        return render(request, "accounts/arrive.html", context)
    login(request, handover.accept(secret, visitor(request)))
    messages.info(request, "Your troops and games are now on this device too.")
    return redirect("home")
