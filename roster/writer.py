"""The one writer of troops: it locks the row, checks, writes and commits."""

import zlib

import msgspec
from django.db import transaction
from django.dispatch import Signal

from accounts.models import User
from core.errors import Refusal, require_known_format
from core.ids import new_id
from core.models import VisibilityName
from roster import models
from roster.loading import Roster, load
from roster.rules.edits import Edit, RedoEdit, SetRulebook, UndoEdit, edited
from roster.rules.edits.base import Change
from roster.rules.moving import moved
from roster.rules.troop import Troop
from roster.saving import save
from roster.treasurer import treasurer
from rulebooks.access import version_to_read
from rulebooks.starter import resolved
from rulebooks.writer import shelve

UNDO_STEPS = 100
TRIM_EVERY = 10
STEP_FORMAT = 1

troop_changing = Signal()
"""Sent with `before`, `after` and `summary` as a troop with a treasury is edited, in the
transaction, once the edit is paid for."""


@transaction.atomic
def create(owner: User, troop: Troop, has_treasury: bool = False) -> Roster:
    row = models.Troop(owner=owner, has_treasury=has_treasury)
    save(row, Troop(troop.name, troop.rulebook), troop)
    shelve(owner.pk, troop.rulebook)
    return Roster(row, troop)


@transaction.atomic
def edit(troop_id: str, request: Edit) -> tuple[Roster, str]:
    """The troop afterwards, and what was done in a few words."""
    row = models.Troop.objects.select_for_update().get(pk=troop_id)
    if request.expected_revision not in (None, row.revision):
        message = (
            "This troop was changed in another tab or on another device, so that edit was not "
            "made. Look it over, then try again."
        )
        raise Refusal("stale", message)
    before = load(row)
    if isinstance(request, UndoEdit | RedoEdit):
        troop, summary = _step(before, back=isinstance(request, UndoEdit))
    else:
        troop, summary = _changed(before, request)
        if troop == before.troop:
            return before, ""
        _remember(before, summary)
    after = Roster(row, troop)
    if row.has_treasury:
        treasurer().charge(before, after, summary)
        troop_changing.send(models.Troop, before=before, after=after, summary=summary)
    save(row, before.troop, troop)
    return after, summary


def overwrite(roster: Roster, troop: Troop) -> None:
    """For a change that is no edit, to a row that is locked. No undo reaches past it."""
    roster.row.steps.all().delete()
    roster.row.next_undo = roster.row.next_redo = ""
    save(roster.row, roster.troop, troop)


def file_away(
    row: models.Troop, visibility: VisibilityName | None = None, archived: bool | None = None
) -> None:
    """Changes where a troop is kept and who sees it, which is no edit to the list."""
    given = {"visibility": visibility, "archived": archived}
    changes = {field: value for field, value in given.items() if value is not None}
    models.Troop.objects.filter(pk=row.pk).update(**changes)
    row.refresh_from_db()


def _changed(before: Roster, request: Change | SetRulebook) -> tuple[Troop, str]:
    if isinstance(request, Change):
        return edited(before.troop, request, before.book, new_id)
    book = version_to_read(version := resolved(request.rulebook))
    shelve(before.row.owner_id, version)
    return moved(before.troop, before.book, book, version), f"Moved to {book.title}"


def _remember(before: Roster, summary: str) -> None:
    row, steps = before.row, before.row.steps
    if row.next_redo:
        steps.filter(undone=True).delete()
    row.next_undo, row.next_redo = summary, ""
    steps.create(summary=summary, format=STEP_FORMAT, other_side=_pack(before.troop))
    if row.revision % TRIM_EVERY == 0:
        steps.filter(pk__in=steps.order_by("-id").values("id")[UNDO_STEPS:]).delete()


def _step(current: Roster, *, back: bool) -> tuple[Troop, str]:
    verb = "undo" if back else "redo"
    step = current.row.steps.filter(undone=not back).order_by("-id" if back else "id").first()
    if step is None:
        raise Refusal(f"nothing-to-{verb}", f"There is nothing to {verb}.")
    require_known_format(step.format, STEP_FORMAT, "That edit")
    troop = msgspec.json.decode(zlib.decompress(step.other_side), type=Troop)
    step.undone, step.other_side = back, _pack(current.troop)
    step.save()
    summaries = current.row.steps.order_by("id").values_list("summary", flat=True)
    current.row.next_undo = summaries.filter(undone=False).last() or ""
    current.row.next_redo = summaries.filter(undone=True).first() or ""
    return troop, f"{'Undid' if back else 'Redid'} “{step.summary}”"


def _pack(troop: Troop) -> bytes:
    return zlib.compress(msgspec.json.encode(troop))
