"""The one writer of troops: it plans a change, and writes it unless it has been overtaken."""

import zlib

import msgspec
from django.db import transaction
from django.dispatch import Signal

from accounts.models import User
from accounts.quota import LEEWAY, require_room
from core.errors import NotFound, Refusal, require_known_format
from core.idempotency import Attempt
from core.ids import new_id
from core.locks import Write, lock_unless_overtaken, locked_if_writing, then
from core.models import VisibilityName
from roster import models
from roster.loading import Roster, load
from roster.rules.edits import Edit, RedoEdit, SetRulebook, UndoEdit, edited
from roster.rules.edits.base import Change
from roster.rules.moving import moved
from roster.rules.troop import Troop
from roster.saving import erase, plan_save, weight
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
    return plan_create(owner, troop, has_treasury)()


def plan_create(owner: User, troop: Troop, has_treasury: bool = False) -> Write[Roster]:
    require_room(owner.pk, weight(troop))
    row = models.Troop(owner=owner, has_treasury=has_treasury)
    save_rows = plan_save(row, Troop(troop.name, troop.rulebook), troop)

    def write() -> Roster:
        save_rows()
        shelve(owner.pk, troop.rulebook)
        return Roster(row, troop)

    return write


@transaction.atomic
def edit(troop_id: str, request: Edit) -> tuple[Roster, str]:
    """The troop afterwards, and what was done in a few words."""
    return _plan_edit(_row(troop_id), request)()


def edit_once(attempt: Attempt, row: models.Troop, request: Edit) -> tuple[Roster, str]:
    """As `edit`, for a row that has just been read."""
    unused, made = [row], list[Roster]()

    def keep(done: tuple[Roster, str]) -> str:
        transaction.on_commit(lambda: made.append(done[0]))
        return done[1]

    def plan() -> Write[str]:
        return then(_plan_edit(unused.pop() if unused else _row(row.pk), request), keep)

    summary = attempt.planned(plan)
    return made[0] if made else load(_row(row.pk)), summary


@transaction.atomic
def delete(row: models.Troop) -> None:
    """For good. A battle holds its own copy of each troop, and so loses nothing."""
    if _row(row.pk).has_treasury:
        raise Refusal("in-campaign", "It is enrolled in a campaign. Disband it there first.")
    erase(models.Troop.objects.filter(pk=row.pk))


def overwrite(roster: Roster, troop: Troop) -> None:
    """For a change that is no edit, within a transaction. No undo reaches past it."""
    plan_overwrite(roster, troop)()


def plan_overwrite(roster: Roster, troop: Troop) -> Write[None]:
    row, save_rows = roster.row, plan_save(roster.row, roster.troop, troop)

    def write() -> None:
        lock_unless_overtaken(row, "revision")
        row.steps.all().delete()
        row.next_undo = row.next_redo = ""
        row.save(update_fields=["has_treasury"])
        save_rows()

    return write


def file_away(
    row: models.Troop, visibility: VisibilityName | None = None, archived: bool | None = None
) -> None:
    """Changes where a troop is kept and who sees it, which is no edit to the list."""
    given = {"visibility": visibility, "archived": archived}
    changes = {field: value for field, value in given.items() if value is not None}
    models.Troop.objects.filter(pk=row.pk).update(**changes)
    row.refresh_from_db()


def _row(id: str) -> models.Troop:
    if row := locked_if_writing(models.Troop.objects.filter(pk=id)).first():
        return row
    raise NotFound("That troop has just been deleted.")


def _plan_edit(row: models.Troop, request: Edit) -> Write[tuple[Roster, str]]:
    before = load(row)
    if request.expected_revision not in (None, row.revision):
        message = (
            "This troop was changed in another tab or on another device, so that edit was not "
            "made. Look it over, then try again."
        )
        raise Refusal("stale", message)
    if isinstance(request, UndoEdit | RedoEdit):
        troop, summary, save_step = _plan_step(before, back=isinstance(request, UndoEdit))
    else:
        troop, summary = _changed(before, request)
        if troop == before.troop:
            return lambda: (before, "")
        save_step = _plan_remembering(before, summary, weight(troop) - weight(before.troop))
    after, save_rows = Roster(row, troop), plan_save(row, before.troop, troop)

    def write() -> tuple[Roster, str]:
        save_rows()
        save_step()
        if isinstance(request, SetRulebook):
            shelve(row.owner_id, troop.rulebook)
        if row.has_treasury:
            treasurer().charge(before, after, summary)
            troop_changing.send(models.Troop, before=before, after=after, summary=summary)
        return after, summary

    return write


def _changed(before: Roster, request: Change | SetRulebook) -> tuple[Troop, str]:
    if isinstance(request, Change):
        return edited(before.troop, request, before.book, new_id)
    book = version_to_read(version := resolved(request.rulebook))
    return moved(before.troop, before.book, book, version), f"Moved to {book.title}"


def _plan_remembering(before: Roster, summary: str, growth: int) -> Write[None]:
    row, packed = before.row, _pack(before.troop)
    require_room(row.owner_id, max(0, growth) + len(packed), 1 if growth > 0 else LEEWAY)
    had_redo, is_trim_due = bool(row.next_redo), row.revision % TRIM_EVERY == 0
    row.next_undo, row.next_redo = summary, ""

    def write() -> None:
        if had_redo:
            row.steps.filter(undone=True).delete()
        models.UndoStep(troop=row, summary=summary, format=STEP_FORMAT, other_side=packed).save()
        if is_trim_due:
            row.steps.filter(pk__in=row.steps.order_by("-id").values("id")[UNDO_STEPS:]).delete()

    return write


def _plan_step(current: Roster, *, back: bool) -> tuple[Troop, str, Write[None]]:
    row, verb = current.row, "undo" if back else "redo"
    step = row.steps.filter(undone=not back).order_by("-id" if back else "id").first()
    if step is None:
        raise Refusal(f"nothing-to-{verb}", f"There is nothing to {verb}.")
    troop = other_side(step)
    step.undone, step.other_side = back, _pack(current.troop)
    summaries = row.steps.values_list("summary", flat=True)
    if back:
        row.next_undo, row.next_redo = summaries.filter(pk__lt=step.pk).last() or "", step.summary
    else:
        row.next_undo, row.next_redo = step.summary, summaries.filter(pk__gt=step.pk).first() or ""
    return troop, f"{'Undid' if back else 'Redid'} “{step.summary}”", step.save


def other_side(step: models.UndoStep) -> Troop:
    require_known_format(step.format, STEP_FORMAT, "That edit")
    return msgspec.json.decode(zlib.decompress(step.other_side), type=Troop)


def _pack(troop: Troop) -> bytes:
    return zlib.compress(msgspec.json.encode(troop), level=3)
