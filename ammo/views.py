from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ammo.descriptions import ammo_cards
from rulebooks.access import version_to_read
from rulebooks.starter import LATEST, resolved


@require_safe
def armory(request: HttpRequest) -> HttpResponse:
    version = resolved(request.GET.get("rulebook") or LATEST)
    book = version_to_read(version)
    context = {"version": version, "book": book, "cards": ammo_cards(book)}
    return render(request, "ammo/armory.html", context)
