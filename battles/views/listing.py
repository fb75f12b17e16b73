"""The list of a player's battles."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import visitor
from battles.access import battles_of
from battles.games import GAMES
from battles.pages import pages_of

PAGE_SIZE = 100


@require_safe
def battles(request: HttpRequest) -> HttpResponse:
    found = battles_of(visitor(request)).order_by("-updated")
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    links = [link for game in GAMES.values() if (link := pages_of(game).start_link)]
    return render(request, "battles/battles.html", {"page": page, "start_links": links})
