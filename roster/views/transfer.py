"""The pages that take a troop in, hand it out and print it."""

import msgspec
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from core.errors import Malformed, Problem, Unreadable
from core.links import link_to
from core.shapes import parse
from core.taps import Notice
from core.transfers import uploaded
from roster import referee, sources, transfer
from roster.access import troop_to_read
from roster.formats.review import Review
from roster.loading import load
from roster.pages.overview import Overview
from roster.pages.printout import Printout
from roster.pages.proof import Proof
from roster.rules.file import TroopFile
from roster.views.troops import create
from rulebooks.models import rulebook
from rulebooks.starter import latest_id

_SALT = "troop-import"


@require_http_methods(["GET", "HEAD", "POST"])
def import_troop(request: HttpRequest) -> HttpResponse:
    """Shows what it read, and saves only when that page is sent back."""
    if request.method != "POST":
        return render(request, "roster/import.html")
    review = Review.asked_for(request.POST.getlist("answer"), takes_guesses=True)
    try:
        if "checked" in request.POST:
            return create(request, sources.from_file(_unsealed(request.POST["checked"])))
        found = transfer.read(uploaded(request), default=latest_id(), review=review)
    except Problem as problem:
        errors = problem.errors if isinstance(problem, Unreadable) else []
        context = {"notice": Notice.of(problem), "errors": errors, "proof": Proof(review, errors)}
        return render(request, "roster/import.html", context, status=problem.status)
    book = rulebook(found.troop.rulebook)
    context = {
        "troop": found.troop,
        "book": book,
        "version": found.troop.rulebook,
        "appraisal": found.appraisal,
        "overview": Overview(found.troop, found.appraisal, referee.profiles(found.troop, {}), book),
        "proof": (proof := Proof(review)),
        "notices": proof.not_beside_a_line(found.notices),
        "checked": signing.dumps(msgspec.to_builtins(found.file), salt=_SALT, compress=True),
    }
    return render(request, "roster/import_preview.html", context)


@require_safe
def export_troop(request: HttpRequest, id: str, extension: str) -> HttpResponse:
    return transfer.download(load(troop_to_read(request.user, id)), extension)


@require_safe
def export_data(request: HttpRequest, id: str, extension: str) -> HttpResponse:
    return transfer.download_data(id, extension)


@require_safe
def print_troop(request: HttpRequest, id: str) -> HttpResponse:
    roster = load(troop_to_read(request.user, id))
    context = {
        "row": roster.row,
        "troop": roster.troop,
        "book": roster.book,
        "version": roster.troop.rulebook,
        "appraisal": roster.appraisal,
        "printout": Printout(roster),
        "has_injuries": any(roster.injuries.values()),
        "link": link_to(request, roster.row.get_absolute_url()) if roster.row.is_shared else None,
    }
    return render(request, "roster/print.html", context)


def _unsealed(checked: str) -> TroopFile:
    try:
        file: TroopFile = parse(signing.loads(checked, salt=_SALT), TroopFile)
    except signing.BadSignature:
        raise Malformed("That preview can't be saved any more. Import the file again.") from None
    return file
