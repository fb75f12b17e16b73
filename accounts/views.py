from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts import handover
from accounts.guests import actor, visitor
from core.links import link_to


@require_http_methods(["GET", "HEAD", "POST"])
def carry(request: HttpRequest) -> HttpResponse:
    link = None
    if request.method == "POST":
        secret, _ = handover.offer(actor(request))
        link = link_to(request, reverse("arrive", args=[secret]))
    minutes = handover.LINK_LASTS.seconds // 60
    return render(request, "accounts/carry.html", {"link": link, "minutes": minutes})


@require_http_methods(["GET", "HEAD", "POST"])
def arrive(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link only asks, since scanners and chat apps open links unbidden."""
    if request.method != "POST":
        is_same = handover.offered(secret).user_id == request.user.pk
        context = {"is_same": is_same, "is_known": request.user.is_authenticated}
        return render(request, "accounts/arrive.html", context)
    login(request, handover.accept(secret, visitor(request)))
    messages.info(request, "Your troops and games are now on this device too.")
    return redirect("home")
