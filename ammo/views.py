from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ammo.descriptions import ammo_cards
from rulebooks.starter import starter


@require_safe
def armory(request: HttpRequest) -> HttpResponse:
    book = starter()
    return render(request, "ammo/armory.html", {"book": book, "cards": ammo_cards(book)})
