"""Which entry an undo or a redo means, and what comes of it."""

from dataclasses import replace
from itertools import takewhile

from django.db.models import QuerySet

from battles.access import Sitting
from battles.engine import (
    Redo,
    Redone,
    Undo,
    Undone,
    evolve,
    flipped_since_undo,
)
from battles.models import Entry
from battles.revising import Revision, revised, since_checkpoint
from core.errors import Problem, Refusal


def latest_to_undo(sitting: Sitting, seat: str | None = None) -> Entry | None:
    """The player's own latest, or else their seat's, as after a change of phone.

    For one seat, it passes over what was done for the whole table.
    """
    if seat is None and (last := _just_given(sitting)):
        return last
    for commands in (_own_commands(sitting), _seats_commands(sitting)):
        standing = commands.filter(undone_by=None).order_by("-seq")
        meant = standing.filter(seat=seat).iterator(20) if seat else standing[:1]
        if entry := next((e for e in meant if not (seat and _is_anyones(e, sitting))), None):
            return entry
    return None


def latest_to_redo(sitting: Sitting) -> Entry | None:
    """What was last undone for the player's seats, unless they have given a new command since."""
    if _just_given(sitting):
        return None
    undone = _seats_commands(sitting).filter(undone_by__isnull=False)
    if (entry := undone.order_by("-undone_by").first()) is None:
        return None
    return None if _own_commands(sitting).filter(seq__gt=entry.undone_by).exists() else entry


def ending(sitting: Sitting) -> int | None:
    """The entry that ended the game, if it is the last that stands and this player may undo it."""
    standing = _commands(sitting).filter(undone_by=None).order_by("-seq").iterator(20)
    entry = next((e for e in standing if e.record(sitting.battle.game).place == e.seq), None)
    if entry is None or not sitting.seats or entry.seat in sitting.state.computer_seats:
        return None
    return entry.seq if _is_anyones(entry, sitting) else None


def in_the_way(conflict: Problem) -> int:
    """The later entry that a `log-conflict` names, or -1."""
    seq = conflict.details.get("entry")
    return seq if isinstance(seq, int) else -1


def entry_meant(sitting: Sitting, order: Undo | Redo) -> Entry:
    seq, undoing = order.seq, isinstance(order, Undo)
    verb = "undo" if undoing else "redo"
    entry = None
    if seq is None:
        entry = (
            latest_to_undo(sitting, order.seat)
            if isinstance(order, Undo)
            else latest_to_redo(sitting)
        )
    elif 0 <= seq <= sitting.battle.seq:
        entry = sitting.battle.entries.get(seq=seq)
        match entry.record(sitting.battle.game).events:
            case [Undone(seq=meant), *_] if not undoing:
                entry = sitting.battle.entries.get(seq=meant)
            case [Redone(seq=meant), *_] if undoing:
                entry = sitting.battle.entries.get(seq=meant)
    if entry is None or not entry.command_json:
        raise Refusal(f"nothing-to-{verb}", f"There is nothing there to {verb}.")
    if entry.seat in sitting.state.computer_seats:
        message = f"That was the computer's. If you {verb} your own command, its answer goes too."
        raise Refusal(f"nothing-to-{verb}", message)
    sitting.require_seat(None if undoing and _is_anyones(entry, sitting) else entry.seat)
    if (entry.undone_by is None) != undoing:
        state = "already undone" if undoing else "not undone"
        raise Refusal(f"nothing-to-{verb}", f"Entry {entry.seq} is {state}.")
    return entry


def take_back(sitting: Sitting, entry: Entry, seq: int) -> Revision:
    """Undoes the entry and the computer's answer."""
    answer = []
    if computers := sitting.state.computer_seats:
        later = _commands(sitting).filter(seq__gt=entry.seq, undone_by=None).order_by("seq")
        seats = list(later.values_list("seq", "seat"))
        answer = [later for later, _ in takewhile(lambda row: row[1] in computers, seats)]
        if answer and (since := [later for later, seat in seats if seat not in computers]):
            message = f"The computer has answered that. Undo entry {since[-1]} first."
            raise Refusal("log-conflict", message, entry=since[-1])
    return _flip(sitting, entry, dict.fromkeys([entry.seq, *answer], seq))


def put_back(sitting: Sitting, entry: Entry) -> Revision:
    """Redoes the entry. The computer's answer comes back too, unless the game has since changed."""
    battle, revision = sitting.battle, _flip(sitting, entry, {entry.seq: None})
    later = _commands(sitting).filter(seq__gt=entry.seq).order_by("seq")
    answer = [each.record(battle.game) for each in later.filter(undone_by=entry.undone_by)]
    since = sitting.entries.filter(seq__gte=entry.undone_by or 0).order_by("seq")
    flips = (each.record(battle.game) for each in (since if answer else ()))
    if not answer or later.filter(undone_by=None).exists() or flipped_since_undo(flips, entry.seq):
        return revision
    state = evolve(revision.state, (event for record in answer for event in record.events))
    redone = dict.fromkeys([entry.seq, *(record.seq for record in answer)])
    return Revision(state, revision.first, undone_by=redone)


def _flip(sitting: Sitting, entry: Entry, undone_by: dict[int, int | None]) -> Revision:
    battle, entries = sitting.battle, sitting.battle.entries
    place = entry.record(battle.game).place
    state, records = since_checkpoint(battle, place - 1, battle.seq)
    # A redo is compared with the log as it was at the undo, which may part from it further back.
    if entry.undone_by is not None and (flipped := flipped_since_undo(records, entry.seq)):
        state, records = since_checkpoint(battle, min(*flipped, place) - 1, battle.seq)
    by_seq = {record.seq: record for record in records}
    for seq, undo in undone_by.items():
        by_seq[seq].undone = undo is not None
    try:
        return replace(revised(battle, state, records, by_seq[entry.seq]), undone_by=undone_by)
    except Refusal as conflict:
        later = entries.filter(seq=in_the_way(conflict)).first()
        if later and later.seat in sitting.state.computer_seats:
            conflict.message = (
                "The computer has since acted on that. Undo your later commands first."
            )
        elif later and later.seat not in sitting.seats:
            whose = sitting.state.seats[later.seat]
            conflict.message = (
                f"Entry {later.seq} would then come out differently. Ask {whose} to undo it first."
            )
        elif later:
            conflict.details["may_undo"] = True
        raise


def _is_anyones(entry: Entry, sitting: Sitting) -> bool:
    command = entry.record(sitting.battle.game).command
    return bool(command and command.anyone_undoes)


def _just_given(sitting: Sitting) -> Entry | None:
    """The last entry, if it is this player's command."""
    last = sitting.recent[0]
    is_own = last.author_id == sitting.user_id and last.seat in sitting.seats
    return last if is_own and last.command_json else None


def _own_commands(sitting: Sitting) -> QuerySet[Entry]:
    return _seats_commands(sitting).filter(author=sitting.user_id)


def _seats_commands(sitting: Sitting) -> QuerySet[Entry]:
    return _commands(sitting).filter(seat__in=sitting.seats)


def _commands(sitting: Sitting) -> QuerySet[Entry]:
    return sitting.battle.entries.exclude(command_json="").defer("checkpoint")
