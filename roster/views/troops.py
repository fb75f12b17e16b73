from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import actor, visitor
from core.errors import Problem
from core.links import link_to
from core.locks import then
from core.shapes import unknown
from core.taps import Notice, screen, tap_attempt, tapped
from roster import sources, writer
from roster.access import troop_to_edit, troop_to_read
from roster.examples import ALL_EXAMPLES
from roster.loading import Roster, load, load_many
from roster.pages import taps
from roster.pages.firepower import Comparison, firepower_sheet
from roster.pages.overview import Overview
from roster.pages.sheets import ShareSheet, selection_for, sheet_for
from roster.rules.troop import Troop
from roster.search import SHELVES, find_troops
from rulebooks.starter import LATEST

TROOPS_A_PAGE = 24


@require_safe
def troops(request: HttpRequest) -> HttpResponse:
    shelf, words = request.GET.get("shelf", "mine"), request.GET.get("q", "")
    found = find_troops(visitor(request), shelf, words)
    page = Paginator(found, TROOPS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "shelves": SHELVES,
        "shelf": shelf,
        "words": words,
        "page": page,
        "archived": find_troops(visitor(request), "archived", words).count(),
        "rosters": load_many(list(page), with_notes=False),
    }
    return render(request, "roster/troops.html", context)


@require_POST
def new_troop(request: HttpRequest) -> HttpResponse:
    example = request.POST.get("example")
    if example is None:
        return create(request, sources.from_template(request.POST.get("rulebook") or LATEST))
    if example not in ALL_EXAMPLES:
        raise unknown("example", example, ALL_EXAMPLES, "/example")
    return create(request, sources.example(example, LATEST))


@require_POST
def copy_troop(request: HttpRequest, id: str) -> HttpResponse:
    row = troop_to_read(request.user, id)
    return create(request, sources.copy_of(load(row), rename=row.owner_id == request.user.pk))


@gzip_page
@require_http_methods(["GET", "HEAD", "POST"])
def troop(request: HttpRequest, id: str) -> HttpResponse:
    if request.method != "POST":
        return _troop_screen(request, load(troop_to_read(request.user, id)))
    row, roster = troop_to_edit(request.user, id), None
    try:
        tap = tapped(request.POST, taps.Tap)
        undo = taps.way_back(row, tap)
        attempt = tap_attempt(request, row.owner_id)
        if isinstance(tap, taps.PageTap):
            summary = attempt.once(lambda: taps.perform(row, tap))
        else:
            roster, summary = writer.edit_once(attempt, row, tap)
        notice = Notice(summary, undo=undo, shows_in_sheet=isinstance(tap, taps.ForgetLoadout))
    except Problem as problem:
        notice = Notice.of(problem)
    return _troop_screen(request, roster or load(troop_to_read(request.user, id)), notice)


@require_http_methods(["GET", "HEAD", "POST"])
def delete_troop(request: HttpRequest, id: str) -> HttpResponse:
    row = troop_to_edit(request.user, id)
    if request.method != "POST":
        return render(request, "roster/delete.html", {"row": row})
    writer.delete(row)
    messages.info(request, f"Deleted {row.name}")
    return redirect("troops")


def create(request: HttpRequest, troop: Troop) -> HttpResponse:
    owner = actor(request)
    id = tap_attempt(request, owner.pk).planned(
        lambda: then(writer.plan_create(owner, troop), lambda roster: roster.row.pk)
    )
    return redirect("troop", id)


def _troop_screen(
    request: HttpRequest, roster: Roster, notice: Notice | None = None
) -> HttpResponse:
    row, can_edit = roster.row, roster.row.owner_id == request.user.pk
    selection = selection_for(roster, request.GET) if can_edit else None
    opened = selection.row[0].id if selection else ""
    injured = {id for id, injuries in roster.injuries.items() if injuries}
    context = {
        "row": row,
        "troop": roster.troop,
        "book": roster.book,
        "version": roster.troop.rulebook,
        "appraisal": roster.appraisal,
        "treasury": roster.treasury,
        "overview": Overview(
            roster.troop, roster.appraisal, roster.profiles, roster.book, opened, injured
        ),
        "selection": selection,
        "can_edit": can_edit,
        "link": link_to(request, row.get_absolute_url()),
        "picture": link_to(request, static("preview.png")),
        "fresh": ("expected_revision", row.revision),
    }
    if can_edit:
        context["sheet"] = sheet_for(roster, selection, request.GET)
    if request.GET.get("open") == "share":
        context["sheet"] = ShareSheet(roster)
    elif request.GET.get("open") == "firepower":
        context["sheet"] = firepower_sheet(roster, request.GET.get("of", ""))
    elif can_edit and not context["sheet"]:
        context["comparison"] = Comparison(roster)
    return screen(request, "roster/troop.html", context, notice)
