"""Starting self-play from a troop or a rulebook, and reading what came of it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import actor, visitor
from battles.monkeys.wording import BATTLEFIELDS
from core.errors import Problem
from core.taps import Notice, screen, tap_attempt, tapped
from lab import simulations
from lab.requests import NewBalance, NewDuel
from lab.selfplay.balance import BalanceReport
from lab.simulations import simulation_to_read, simulations_of
from roster.access import troop_to_read
from roster.examples import ALL_EXAMPLES, example_file
from roster.search import troop_choices
from roster.sources import rulebook_named
from rulebooks.access import draft_to_edit
from rulebooks.starter import LATEST

ENDINGS = {
    "points": "On victory points",
    "wiped-out": "One side wiped out",
    "time": "At the round limit",
    "undecided": "Drawn or undecided",
}


@require_http_methods(["GET", "HEAD", "POST"])
def new_duel(request: HttpRequest, id: str) -> HttpResponse:
    row = troop_to_read(request.user, id)
    context = {
        "row": row,
        "usual_opponent": next(key for key in ALL_EXAMPLES if example_file(key).name != row.name),
        "troops": troop_choices(visitor(request)),
        "battlefields": BATTLEFIELDS,
        "counts": ["100", "400", "1000"],
    }
    return _start_page(request, NewDuel, context)


@require_http_methods(["GET", "HEAD", "POST"])
def new_balance(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"counts": ["400", "1000", "2000"]}
    if id := request.GET.get("draft"):
        context["draft"] = draft_to_edit(request.user, id if id.isalnum() else "")
    else:
        context["version"], context["book"] = rulebook_named(request.GET.get("rulebook") or LATEST)
    return _start_page(request, NewBalance, context)


def _start_page(
    request: HttpRequest, shape: type[NewDuel | NewBalance], context: dict[str, Any]
) -> HttpResponse:
    notice, kind = None, shape.__struct_config__.tag
    if request.method == "POST":
        try:
            new, user = tapped(request.POST, shape), actor(request)
            attempt = tap_attempt(request, user.pk)
            return redirect("simulation", attempt.once(lambda: simulations.start(user, new).pk))
        except Problem as problem:
            notice = Notice.of(problem)
    context |= {"notice": notice, "earlier": simulations_of(request.user.pk).defer("report_json")}
    return render(request, f"lab/new_{kind}.html", context, status=notice.status if notice else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def simulation(request: HttpRequest, id: str) -> HttpResponse:
    """A POST cancels it."""
    notice = None
    if request.method == "POST":
        simulations.cancel(simulation_to_read(request.user, id))
        notice = Notice("Stopped.")
    found = simulation_to_read(request.user, id)
    report = found.report
    context: dict[str, Any] = {"simulation": found, "report": report}
    if report:
        context |= {"book": found.book, "plan": found.plan}
    if isinstance(report, BalanceReport):
        endings = sorted(report.endings.items(), key=lambda pair: -pair[1])
        context["endings"] = [(ENDINGS[ending], count) for ending, count in endings]
    return screen(request, "lab/simulation.html", context, notice)


@require_POST
def replay(request: HttpRequest, id: str) -> HttpResponse:
    return redirect("replay", simulations.replay_of(simulation_to_read(request.user, id)).pk)
