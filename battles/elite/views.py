from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from battles.access import battle_to_play
from battles.elite import cards
from battles.elite.game import ELITE
from battles.elite.rules.state import MOST_HEROES
from battles.views.lobby import set_up_page

BOARD_SIZES = ((10, 8), (16, 12), (24, 20))


@require_http_methods(["GET", "HEAD", "POST"])
def new_mission(request: HttpRequest) -> HttpResponse:
    context = {
        "heroes": [*request.POST.getlist("heroes"), *[""] * MOST_HEROES][:MOST_HEROES],
        "boards": {f"{width} {height}": f"{width} by {height}" for width, height in BOARD_SIZES},
    }
    return set_up_page(request, ELITE, context)


@require_POST
def forget_card(request: HttpRequest, id: str, hero: str) -> HttpResponse:
    sitting = battle_to_play(request.user, id)
    cards.forget(sitting.user_id, request.POST.get("card", ""))
    return redirect(f"{sitting.battle.get_absolute_url()}?hero={hero}")
