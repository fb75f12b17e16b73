"""The pages that look back on a battle: its log, its report, its replay and its file."""

from itertools import groupby

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import actor
from battles import files, log
from battles.access import battle_to_watch
from battles.live import screens
from battles.live.parts import Viewer
from battles.pages import pages_of
from battles.revising import state_after
from core.errors import Problem
from core.idempotency import Attempt
from core.links import link_to
from core.shapes import whole_number
from core.taps import Notice, screen
from core.transfers import tell_of_encoding, uploaded

PAGE_SIZE = 100


@require_safe
def battle_log(request: HttpRequest, id: str) -> HttpResponse:
    sitting = battle_to_watch(request.user, id)
    entries = sitting.entries.order_by("-seq")
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    sides = {side.id: side for side in sitting.sides}
    spells = groupby(log.narrated(sitting, page), lambda entry: entry.seat or "")
    context = {
        "battle": sitting.battle,
        "book": sitting.battle.book,
        "page": page,
        "spells": [(sides.get(seat), list(spell)) for seat, spell in spells],
    }
    return render(request, "battles/log.html", context)


@require_safe
def battle_report(request: HttpRequest, id: str) -> HttpResponse:
    sitting = battle_to_watch(request.user, id)
    battle, state = sitting.battle, sitting.state
    context = {
        "report": log.report_of(sitting),
        "sitting": sitting,
        "battle": battle,
        "book": battle.book,
        "version": battle.rulebook_id,
        "link": link_to(request, request.path),
    }
    context |= pages_of(battle.game).report_context(state)
    return render(request, f"{battle.game_key}/report.html", context)


@gzip_page
@require_safe
def replay(request: HttpRequest, id: str) -> HttpResponse:
    """A step is an entry that stands: what was undone, and the undoing, are left out."""
    sitting = battle_to_watch(request.user, id)
    battle, asked = sitting.battle, request.GET.get("step", "")
    standing = sitting.entries.filter(undone_by=None).order_by("seq")
    steps = list(standing.exclude(command_json="").values_list("seq", flat=True))
    step = min(whole_number(asked) or 0, len(steps))
    # Whoever joins before the next command belongs to this step.
    state = state_after(battle, steps[step] - 1 if step < len(steps) else battle.seq)
    entries = log.narrated(sitting, standing.filter(seq=steps[step - 1] if step else 0))
    context = screens.context(sitting, Viewer(is_display=True), state, entries)
    context |= {"step": step, "steps": len(steps), "entry": entries[0]}
    return screen(request, f"{battle.game_key}/replay.html", context, keeps_query=True)


@require_safe
def export_battle(request: HttpRequest, id: str) -> HttpResponse:
    return files.download(battle_to_watch(request.user, id))


@require_http_methods(["GET", "HEAD", "POST"])
def import_battle(request: HttpRequest) -> HttpResponse:
    notice = None
    if request.method == "POST":
        try:
            content = uploaded(request)
            saved, user = files.read(content), actor(request)
            tell_of_encoding(request, content)
            attempt = Attempt(user.pk, request.path, request.POST.get("key", ""), content)
            return redirect("battle", attempt.planned(lambda: files.plan_restore(user, saved)))
        except Problem as problem:
            notice = Notice.of(problem)
    context = {"notice": notice, "errors": notice and notice.details.get("errors")}
    return render(request, "battles/import.html", context, status=notice.status if notice else 200)
