"""How writers keep out of each other's way.

Locks are taken in one order: the user, campaigns, battles, troops. Dear work is planned before any
is taken, and the write then only checks that what it was planned on still stands.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, TypeAlias, TypeVar

from django.contrib.auth import get_user_model
from django.db import connection
from django.db.models import Model, QuerySet

from core import bulk
from core.errors import Forbidden

T = TypeVar("T")
M = TypeVar("M", bound=Model)

Write: TypeAlias = Callable[[], T]
"""What a plan gives: the writing that is left to do, within a transaction."""

QUEUE_SECONDS = 2
"""After this a writer stops waiting for its turn, and tries for SQLite's lock itself."""
_sqlite_writer = Lock()


class Overtaken(Exception):
    """What a change was planned on has itself changed, so it must be planned again."""


@contextmanager
def writers_turn() -> Iterator[None]:
    """SQLite keeps no queue: a writer that finds it locked sleeps, and one that writes again and
    again can win every time. So this process's writers queue here before they begin."""
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    has_turn = must_queue and _sqlite_writer.acquire(timeout=QUEUE_SECONDS)
    try:
        yield
    finally:
        if has_turn:
            _sqlite_writer.release()


def locked_if_writing(rows: QuerySet[M], no_key: bool = False) -> QuerySet[M]:
    """A plan that is made within a transaction can't be overtaken."""
    return rows.select_for_update(no_key=no_key) if connection.in_atomic_block else rows


def lock_unless_overtaken(row: M, planned_on: str) -> M:
    """The row as it now stands. `planned_on` names the field that must still be as it was read."""
    same = type(row)._base_manager.filter(pk=row.pk, **{planned_on: getattr(row, planned_on)})
    if locked := same.select_for_update(no_key=True).first():
        return locked
    raise Overtaken


def save_unless_overtaken(row: Model, changes: bulk.Row, *planned_on: str) -> None:
    """`planned_on` names the fields that must still be as they were read."""
    if not (row._state.adding or bulk.update(row, changes, planned_on)):
        raise Overtaken
    vars(row).update(changes)
    if row._state.adding:
        row.save()


def then(write: Write[T], answer: Callable[[T], Any]) -> Write[Any]:
    return lambda: answer(write())


def hold_user(user_id: str) -> None:
    """Until the transaction ends, the user is neither deleted nor merged into another."""
    _lock("pg_advisory_xact_lock_shared", user_id)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {get_user_model()._meta.db_table} WHERE id = %s", [user_id])
        if cursor.fetchone() is None:
            raise user_gone()


def shut_out_user(user_id: str) -> None:
    """Waits for the user's changes that are under way, and lets no other begin."""
    _lock("pg_advisory_xact_lock", user_id)


def user_gone() -> Forbidden:
    return Forbidden("This account has just been deleted, or has joined another.")


def _lock(function: str, user_id: str) -> None:
    """Not the user's row, which anyone's commit may need. On SQLite writers take turns anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [user_id])
