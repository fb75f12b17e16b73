"""The pages for reading, sharing and importing rulebooks."""

from itertools import takewhile

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import actor
from core.errors import NotFound, Problem
from core.links import link_to
from core.taps import Notice
from core.transfers import attachment, tell_of_encoding, uploaded
from rulebooks import files, reference, writer
from rulebooks.access import drafts_of, latest_first, shelf_of, version_to_read
from rulebooks.catalogue import Rulebook
from rulebooks.differences import Difference, differences
from rulebooks.guide import how_to_play
from rulebooks.matching import MAX_QUERY
from rulebooks.models import as_published
from rulebooks.starter import latest_id, starters


@require_http_methods(["GET", "HEAD", "POST"])
def rulebooks(request: HttpRequest) -> HttpResponse:
    notice = errors = None
    if request.method == "POST":
        try:
            book = files.read(content := uploaded(request))
            tell_of_encoding(request, content)
            return redirect("rulebook", writer.store(actor(request).pk, book))
        except Problem as problem:
            notice, errors = Notice.of(problem), problem.details.get("errors")
    context = {
        "shelf": latest_first(shelf_of(request.user.pk)),
        "drafts": drafts_of(request.user.pk),
        "starter": latest_id(),
        "notice": notice,
        "errors": errors,
    }
    return render(request, "rulebooks/shelf.html", context, status=notice.status if notice else 200)


@require_safe
def rules(request: HttpRequest, id: str = "") -> HttpResponse:
    """How to play a version, and its reference. The address is also the link that shares it."""
    version, words = id or latest_id(), request.GET.get("q", "").strip()
    book = version_to_read(version)
    context = {
        "version": version,
        "book": book,
        "words": words,
        "max_query": MAX_QUERY,
        "articles": (articles := reference.search(book, words)),
        "is_starter": version in starters(),
    }
    if words:
        context["suggestion"] = "" if articles else reference.suggestion(book, words)
        return render(request, "rulebooks/results.html", context)
    context |= {
        "guide": how_to_play(book),
        "is_kept": version in shelf_of(request.user.pk),
        "changes": _changes(as_published(version)),
        "draft": drafts_of(request.user.pk).filter(base=version).first(),
        "link": link_to(request, request.path),
    }
    return render(request, "rulebooks/reference.html", context)


def _changes(book: Rulebook) -> list[Difference]:
    """From the starter that it is most like. A starter's are from the one before it."""
    earlier = takewhile(lambda starter: starter != book, starters().values())
    return min((list(differences(starter, book)) for starter in earlier), key=len, default=[])


@require_POST
def keep(request: HttpRequest, id: str) -> HttpResponse:
    title = version_to_read(id).title
    writer.shelve(actor(request).pk, id)
    messages.info(request, f"{title} is now among your rulebooks, and your troops can move to it.")
    return redirect("rulebook", id)


@require_safe
def export_rulebook(request: HttpRequest, id: str, extension: str) -> HttpResponse:
    return download(id, extension)


def download(id: str, extension: str) -> HttpResponse:
    title = version_to_read(id).title
    if extension not in files.MEDIA_TYPES:
        raise NotFound("A rulebook is exported as json, toml, gst or cat.")
    content = files.write(as_published(id), extension)
    return attachment(content, files.MEDIA_TYPES[extension], title, extension)
