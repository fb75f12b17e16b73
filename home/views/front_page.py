from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import visitor
from battles.access import battles_of
from roster import sources
from roster.examples import ALL_EXAMPLES
from roster.loading import load_many
from roster.rules.appraisal import appraise
from roster.rules.troop import Troop, carried
from roster.search import find_troops
from rulebooks.starter import LATEST, latest

RECENT = 3
BELT_LOOPS = 10


@dataclass
class Example:
    key: str
    matchup: list[str]
    troop: Troop
    cost: float
    ammo: list[str]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    context = {
        "guests": settings.GUESTS,
        "book": latest(),
        "belt": list(latest().ammo.values())[:BELT_LOOPS],
        "examples": _examples(),
        "rosters": load_many(list(find_troops(user)[:RECENT])),
        "battles": battles_of(user).order_by("-updated")[:RECENT],
    }
    return render(request, "home.html", context)


@cache
def _examples() -> list[Example]:
    book, examples = latest(), []
    for index, key in enumerate(ALL_EXAMPLES):
        troop, opponent = sources.example(key, LATEST), ALL_EXAMPLES[index ^ 1]
        weapons = [weapon for unit in troop.units for _, weapon in carried(unit)]
        bought = {ammo for weapon in weapons for ammo in (weapon.ammo, *weapon.spares)}
        ammo = [k for k, a in book.ammo.items() if k in bought and "abundant" not in a.effects]
        examples.append(Example(key, [key, opponent], troop, appraise(troop, book).cost, ammo))
    return examples
