"""The rulebook editor."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import actor
from core.errors import NotFound, Problem
from core.shapes import parse
from core.taps import UNDO, Notice, screen, tap_attempt, tapped
from rulebooks import reference, writer
from rulebooks.access import draft_to_edit
from rulebooks.catalogue import Rulebook
from rulebooks.checks import loose_ends, warnings
from rulebooks.differences import differences, in_words, with_true_standing
from rulebooks.edits import DraftEdit, DraftRequest, SetEntry, UndoDraft
from rulebooks.forms import EntryForm
from rulebooks.models import Draft, as_published
from rulebooks.sections import SECTIONS, SectionKind, label_and_help
from rulebooks.starter import starter


class Publish(DraftRequest, tag="publish"):
    pass


class DiscardDraft(DraftRequest, tag="discard", kw_only=True):
    discarded: bool


@require_POST
def fork(request: HttpRequest, id: str) -> HttpResponse:
    user = actor(request)
    return redirect("draft", tap_attempt(request, user.pk).once(lambda: writer.fork(user, id).pk))


@require_http_methods(["GET", "HEAD", "POST"])
def draft(request: HttpRequest, id: str) -> HttpResponse:
    found, notice = draft_to_edit(request.user, id), None
    if request.method == "POST":
        try:
            tap = tapped(request.POST, DraftEdit | Publish | DiscardDraft)
            attempt = tap_attempt(request, found.owner_id)
            if isinstance(tap, Publish):
                version = attempt.once(lambda: writer.publish(id, tap.expected_revision))
                messages.info(request, "Published. This version will never change.")
                return redirect("rulebook", version)
            if isinstance(tap, DiscardDraft):
                writer.discard(found, tap.discarded)
                notice = Notice("Discarded the draft" if tap.discarded else "Restored the draft")
            else:
                summary = attempt.once(lambda: writer.edit(id, tap))
                notice = Notice(summary, undo="" if isinstance(tap, UndoDraft) else UNDO)
        except Problem as problem:
            notice = Notice.of(problem)
        found.refresh_from_db()
    return screen(request, "rulebooks/draft.html", _overview(found), notice)


@require_http_methods(["GET", "HEAD", "POST"])
def entry(request: HttpRequest, id: str, section: str, key: str = "") -> HttpResponse:
    found, kind = draft_to_edit(request.user, id), SECTIONS.get(section)
    if kind is None or (key and key not in kind.entries(found.book)):
        raise NotFound("This draft has no such entry.")
    form = EntryForm(kind, key, found.book, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            seen = parse(request.POST.get("expected_revision"), int | None, strict=False)
            if "seen" in request.POST:  # then the form has looked for changes to this entry
                seen = found.revision
            edit = SetEntry(
                section=section, key=form.entry_key, value=form.value, expected_revision=seen
            )
            summary = tap_attempt(request, found.owner_id).once(lambda: writer.edit(id, edit))
            messages.info(request, summary)
            return redirect(found)
        except Problem as problem:
            form.add_problem(problem)
    context = {
        "draft": found,
        "section": kind,
        "form": form,
        "families": dict.fromkeys(ammo.family for ammo in found.book.ammo.values()),
        "fresh": ("expected_revision", found.revision),
    }
    return render(request, "rulebooks/entry.html", context, status=400 if form.errors else 200)


def _overview(found: Draft) -> dict[str, Any]:
    book, base = found.book, as_published(found.base_id)
    shown = with_true_standing(book, starter())

    def rows(kind: SectionKind) -> list[tuple[str, Any, str]]:
        return [
            (key, item, reference.stats(kind.key, item, shown) if key else _figures(kind, shown))
            for key, item in kind.entries(shown).items()
        ]

    return {
        "draft": found,
        "name": book.name,
        "base": base,
        "is_changed": book != base,
        "changes": list(differences(base, book)),
        "faults": [fault.plain for fault in loose_ends(book)],
        "warnings": list(warnings(book)),
        "sections": [(kind, rows(kind)) for kind in SECTIONS.values()],
        "fresh": ("expected_revision", found.revision),
    }


def _figures(kind: SectionKind, book: Rulebook) -> str:
    figures = kind.of(book)
    fields = (field for field in figures.__struct_fields__ if field != "source")
    return " · ".join(
        f"{label_and_help(kind.key, field)[0]}: {in_words(figures, field, book)}"
        for field in fields
    )
