from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from accounts.guests import visitor
from core.errors import Problem
from core.links import link_to
from core.shapes import parse
from core.taps import Notice, form_fields, screen
from lab.address import address_of, as_typed, from_query, to_query
from lab.advice import Question, answer, enemy_in_words, typical_target
from lab.pick_sheet import PickSheet
from lab.results import Results, armor_choices
from lab.rules.comparison import compare
from lab.rules.setup import Setup, Targets, usual_setup
from roster.access import troop_to_read
from roster.loading import load
from roster.rules.edits.gear import SetLoads
from roster.search import troop_choices
from roster.sources import rulebook_named
from rulebooks.access import latest_first, shelf_of
from rulebooks.starter import LATEST


@require_safe
def lab(request: HttpRequest) -> HttpResponse:
    query = request.GET
    version, book = rulebook_named(query.get("rulebook") or LATEST)
    setup: Setup = usual_setup(book, version)
    context: dict[str, Any] = {"book": book, "version": version}
    try:
        if "weapon" in query:
            setup = from_query(query)
            setup.rulebook = version
        context["results"] = Results(compare(setup, book), setup, book)
    except Problem as problem:
        context["problem"] = Notice.of(problem)
    if (role := query.get("pick")) in ("shooters", "target"):
        context["sheet"] = PickSheet(role, setup, book, visitor(request))
    if "problem" in context and "weapon" in query:
        setup = replace(as_typed(query), rulebook=version)
    context |= {
        "setup": setup,
        "query": to_query(setup),
        "link": link_to(request, address_of(setup)),
        "armors": armor_choices(setup.targets, book),
        "shelf": latest_first(shelf_of(request.user.pk)),
    }
    return screen(request, "lab/lab.html", context, keeps_query=True)


@require_safe
def advice(request: HttpRequest, id: str) -> HttpResponse:
    roster = load(troop_to_read(request.user, id))
    book, question = roster.book, Question()
    context: dict[str, Any] = {}
    try:
        fields = form_fields(request.GET, Question)
        if isinstance(fields.get("target"), dict):
            fields["target"]["armor"] = request.GET.get("target.armor", "").split()
        if link := request.GET.get("link", "").strip():
            fields["enemy"] = link.partition("?")[0].rstrip("/").rpartition("/")[2]
        question = Question(**fields)
        if isinstance(question.target, dict):  # as typed, in case it can't be read
            question.target = replace(typical_target(book), **fields["target"])
        question = parse(fields, Question, strict=False)
        found = context["advice"] = answer(question, roster, request.user)
        context["enemy"] = enemy_in_words(question, roster, request.user)
        context["edit"] = SetLoads(loads=found.loads, expected_revision=roster.row.revision)
    except Problem as problem:
        context["problem"] = Notice.of(problem)
    target = question.target if isinstance(question.target, Targets) else typical_target(book)
    troops = troop_choices(visitor(request))
    listed = [id for group in troops.values() for id, _ in group]
    context |= {
        "row": roster.row,
        "troop": roster.troop,
        "book": book,
        "version": roster.troop.rulebook,
        "question": question,
        "target": target,
        "armors": armor_choices([target], book),
        "troops": troops,
        "is_enemy_unlisted": question.enemy and question.enemy not in listed,
        "can_edit": roster.row.owner_id == request.user.pk,
    }
    return screen(request, "lab/advice.html", context, keeps_query=True)
