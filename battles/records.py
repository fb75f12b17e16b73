"""The pages that look back on a battle: its report, its replay and its file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import actor
from battles import files, log, screens, undo
from battles.access import Sitting, battle_to_watch
from battles.elite.summary import Summary, summary
from battles.games import MONKEYS
from battles.monkeys import wording
from battles.monkeys.report import Report, report
from battles.parts import Viewer
from core import moments
from core.errors import Problem
from core.idempotency import Attempt
from core.links import link_to
from core.shapes import whole_number
from core.taps import Notice, screen
from core.transfers import attachment, uploaded


def report_of(sitting: Sitting) -> Report | Summary:
    battle = sitting.battle
    records = (entry.record(battle.game) for entry in sitting.entries.order_by("seq"))
    if battle.game is MONKEYS:
        return report(sitting.state, records, battle.book)
    return summary(sitting.state, records, moments.now())


def download(sitting: Sitting) -> HttpResponse:
    return attachment(files.write(sitting), "application/json", sitting.battle.title, "json")


@require_safe
def battle_report(request: HttpRequest, id: str) -> HttpResponse:
    sitting = battle_to_watch(request.user, id)
    battle, state = sitting.battle, sitting.state
    context = {
        "report": report_of(sitting),
        "sitting": sitting,
        "battle": battle,
        "book": battle.book,
        "version": battle.rulebook_id,
        "link": link_to(request, request.path),
    }
    if battle.game is MONKEYS and state.reason:
        context["result"] = wording.result(state, state.winner)
        context["why"] = wording.why(state, state.winner, state.reason)
    return render(request, f"battles/{battle.game_key}/report.html", context)


@require_safe
def replay(request: HttpRequest, id: str) -> HttpResponse:
    """A step is an entry that stands: what was undone, and the undoing, are left out."""
    sitting = battle_to_watch(request.user, id)
    battle, asked = sitting.battle, request.GET.get("step", "")
    standing = sitting.entries.filter(undone_by=None).order_by("seq")
    steps = list(standing.exclude(command_json="").values_list("seq", flat=True))
    step = min(whole_number(asked) or 0, len(steps))
    # Whoever joins before the next command belongs to this step.
    state = undo.state_after(battle, steps[step] - 1 if step < len(steps) else battle.seq)
    told = log.told(sitting, standing.filter(seq=steps[step - 1] if step else 0))
    context = screens.context(sitting, Viewer(is_display=True), state, told)
    context |= {"step": step, "steps": len(steps), "entry": told[0]}
    return screen(request, f"battles/{battle.game_key}/replay.html", context, keeps_query=True)


@require_safe
def export_battle(request: HttpRequest, id: str) -> HttpResponse:
    return download(battle_to_watch(request.user, id))


@require_http_methods(["GET", "HEAD", "POST"])
def import_battle(request: HttpRequest) -> HttpResponse:
    notice = None
    if request.method == "POST":
        try:
            content = uploaded(request)
            saved, user = files.read(content), actor(request)
            attempt = Attempt(user.pk, request.path, request.POST.get("key", ""), content)
            return redirect("battle", attempt.once(lambda: files.restore(user, saved).battle.pk))
        except Problem as problem:
            notice = Notice.of(problem)
    context = {"notice": notice, "errors": notice and notice.details.get("errors")}
    return render(request, "battles/import.html", context, status=notice.status if notice else 200)
