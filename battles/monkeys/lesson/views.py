from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.guests import actor
from battles import starting
from battles.monkeys.rules.opening import NewMonkeysBattle
from core.errors import Problem
from core.taps import Notice, tap_attempt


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
