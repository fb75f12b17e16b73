from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from accounts.guests import actor, visitor
from battles import starting
from battles.access import usual_name
from battles.monkeys.game import MONKEYS
from battles.monkeys.lineup import Lineup, example_lineup, lineup_of, usual_rival
from battles.monkeys.rules.opening import NewMonkeysBattle
from battles.monkeys.wording import BATTLEFIELDS, LEVELS, SCENARIOS
from battles.views.lobby import set_up_page
from core.errors import Problem
from core.shapes import Reference, parse
from core.taps import Notice, tap_attempt
from roster import sources
from roster.examples import ALL_EXAMPLES
from roster.search import troop_choices
from rulebooks.starter import LATEST

OPPONENTS = {
    "computer": ("screen", "The computer", "Play now"),
    "friend": ("people", "A friend", "With their own troop"),
    "both": ("phone", "Both sides", "On this device"),
}


@require_http_methods(["GET", "HEAD", "POST"])
def new_battle(request: HttpRequest) -> HttpResponse:
    troops, form = troop_choices(visitor(request)), request.POST or request.GET
    offered = [id for group in troops.values() for id, _ in group]
    first, second = (*form.getlist("troops"), "", "")[:2]
    first = first or form.get("troop") or offered[0]
    second = second or _rival(request, first)
    if first not in offered and (other := _lineup(request, first)):  # archived, or someone else's
        troops["Your troops"].insert(0, (first, other.troop.name))
    context = {
        "form": form,
        "troops": troops,
        "sides": ((side, id, _lineup(request, id)) for side, id in (("a", first), ("b", second))),
        "opponents": OPPONENTS,
        "against": form["against"] if form.get("against") in OPPONENTS else "computer",
        "player": form.get("player", name := usual_name(visitor(request))),
        "levels": LEVELS,
        "level": form["computer.b"] if form.get("computer.b") in LEVELS else "recruit",
        "own_level": form.get("computer.a"),
        "scenarios": SCENARIOS,
        "battlefields": BATTLEFIELDS | {"empty": "Empty, to paint"},
    }
    return set_up_page(request, MONKEYS, context, partial(_as_a_page_means_it, form, name))


@require_http_methods(["GET", "HEAD", "POST"])
def learn(request: HttpRequest) -> HttpResponse:
    notice = None
    if request.method == "POST":
        try:
            setup, user = NewMonkeysBattle(lesson=True, player=""), actor(request)
            attempt = tap_attempt(request, user.pk)
            return redirect("battle", attempt.planned(lambda: starting.plan_start(user, setup)))
        except Problem as problem:
            notice = Notice.of(problem)
    status = notice.status if notice else 200
    return render(request, "monkeys/learn.html", {"notice": notice}, status=status)


def _rival(request: HttpRequest, troop: str) -> str:
    """The examples have one platoon each, so a bigger troop meets its own match."""
    lineup = _lineup(request, troop)
    return troop if lineup and len(lineup.troop.platoons) > 1 else usual_rival(troop)


def _lineup(request: HttpRequest, id: str) -> Lineup | None:
    if id in ALL_EXAMPLES:
        return example_lineup(id)
    try:
        return lineup_of(sources.named(request.user, parse(id, Reference)))
    except Problem:
        return None


def _as_a_page_means_it(form: QueryDict, name: str, setup: NewMonkeysBattle) -> NewMonkeysBattle:
    """The form also sends the fields that it hides. Its maker always takes a side, so that the
    battle's code can't give that one away."""
    match form.get("against"):
        case "friend":
            setup = replace(setup, troops=setup.troops[:1], computer={})
        case "both":
            setup = replace(setup, computer={})
        case "computer" if form.get("second"):
            levels = setup.computer.items()
            setup = replace(
                setup,
                troops=setup.troops[::-1],
                computer={"b" if side == "a" else "a": level for side, level in levels},
            )
    has_map = setup.map or setup.strict or bool(setup.computer)
    are_examples = all(troop in ALL_EXAMPLES for troop in setup.troops)
    return replace(
        setup,
        rulebook=setup.rulebook or (LATEST if are_examples else None),
        map=has_map,
        battlefield=setup.battlefield if has_map else None,
        player=setup.player or ("" if "player" in form else name),
        ready=False,
    )
