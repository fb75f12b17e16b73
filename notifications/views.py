from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import actor
from notifications import mail, subscribing

takes_a_form = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    """The badge and the list, for a page that has been open a while."""
    return render(request, "notifications/parts.html#both")


@takes_a_form
@login_required
def reminders(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    if request.method == "POST":
        if "stop" in request.POST:
            subscribing.unsubscribe(user.pk)
        else:
            subscribing.subscribe(request, user)
            messages.info(request, f"A link is on its way to {user.email}.")
        return redirect("reminders")
    context = {"status": subscribing.status_of(user), "obstacle": subscribing.obstacle(user)}
    return render(request, "notifications/reminders.html", context)


@takes_a_form
def verify(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link only asks, since mail filters open links unbidden."""
    subscription = subscribing.to_verify(token)
    if is_done := request.method == "POST":
        subscribing.verify(subscription)
    context = {"account": subscription.user, "is_done": is_done}
    return render(request, "notifications/verify.html", context)


@csrf_exempt
@takes_a_form
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no cookie, as RFC 8058 has it."""
    user_id = mail.user_stopping(token)
    if is_done := request.method == "POST":
        subscribing.unsubscribe(user_id)
    return render(request, "notifications/stop.html", {"is_done": is_done})
