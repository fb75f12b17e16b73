"""Which entry an undo or a redo means, and the state that it leaves."""

from typing import Any

from django.db.models import QuerySet

from battles.access import Sitting
from battles.engine import Redone, Undone, revise
from battles.models import Entry
from core.errors import Refusal


def latest_to_undo(sitting: Sitting) -> Entry | None:
    return _own_commands(sitting).filter(undone_by=None).order_by("-seq").first()


def latest_to_redo(sitting: Sitting) -> Entry | None:
    """What was last undone, unless the player has given a new command since."""
    own = _own_commands(sitting)
    entry = own.filter(undone_by__isnull=False).order_by("-undone_by").first()
    return None if entry is None or own.filter(seq__gt=entry.undone_by).exists() else entry


def entry_meant(sitting: Sitting, seq: int | None, *, undoing: bool) -> Entry:
    verb = "undo" if undoing else "redo"
    entry = None
    if seq is None:
        entry = latest_to_undo(sitting) if undoing else latest_to_redo(sitting)
    elif 0 <= seq <= sitting.battle.seq:
        entry = sitting.battle.entries.get(seq=seq)
        match entry.record(sitting.battle.game).events:
            case [Undone(seq=meant)] if not undoing:
                entry = sitting.battle.entries.get(seq=meant)
            case [Redone(seq=meant)] if undoing:
                entry = sitting.battle.entries.get(seq=meant)
    if entry is None or not entry.command_json:
        raise Refusal(f"nothing-to-{verb}", f"There is nothing there to {verb}.")
    sitting.require_seat(entry.seat)
    if (entry.undone_by is None) != undoing:
        state = "already undone" if undoing else "not undone"
        raise Refusal(f"nothing-to-{verb}", f"Entry {entry.seq} is {state}.")
    return entry


def flip(sitting: Sitting, entry: Entry, undone_by: int | None) -> Any:
    """Marks the entry undone or standing, and returns the state that follows."""
    battle, entries = sitting.battle, sitting.battle.entries
    entries.filter(pk=entry.pk).update(undone_by=undone_by)
    entries.filter(seq__gte=entry.seq).exclude(checkpoint="").update(checkpoint="")
    start = entries.filter(seq__lt=entry.seq).exclude(checkpoint="").latest("seq")
    later = entries.filter(seq__gt=start.seq).order_by("seq")
    records = [entry.record(battle.game) for entry in later]
    return revise(battle.read_state(start.checkpoint), records, entry.seq, battle.book)


def _own_commands(sitting: Sitting) -> QuerySet[Entry]:
    entries = sitting.battle.entries.filter(author=sitting.user_id, seat__in=sitting.seats)
    return entries.exclude(command_json="").defer("checkpoint")
