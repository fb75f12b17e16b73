from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import visitor
from battles.listing import Card, find_battles
from battles.monkeys.lineup import example_lineup, usual_rival
from campaigns.access import find_campaigns
from roster.examples import ALL_EXAMPLES
from roster.loading import load_many
from roster.search import find_troops
from rulebooks.starter import latest

RECENT = 3
BELT_LOOPS = 10
PARADE = [
    ["gibbon", "orangutan", "gorilla", "mandrill", "macaque"],
    ["tarsier", "lemur", "baboon", "chimpanzee", "capuchin", "marmoset"],
]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    unfinished_first = find_battles(user).alias(is_over=Q(status="finished") | Q(is_sealed=True))
    battles = unfinished_first.order_by("is_over", "-updated")[:RECENT]
    context = {
        "guests": settings.GUESTS,
        "book": latest(),
        "parade": PARADE,
        "belt": list(latest().ammo.values())[:BELT_LOOPS],
        "examples": {key: example_lineup(key) for key in ALL_EXAMPLES},
        "first_battle": [ALL_EXAMPLES[0], usual_rival(ALL_EXAMPLES[0])],
        "rosters": load_many(list(find_troops(user)[:RECENT])),
        "campaigns": list(find_campaigns(user).order_by("is_finished", "-updated")[:RECENT]),
        "cards": [Card(battle, request.user.pk) for battle in battles],
    }
    return render(request, "home.html", context)
