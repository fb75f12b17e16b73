"""Gets a site ready to serve, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import call_command
from django.db import connection

UNUSED_STATIC_FILES = ["redoc", "ext", "htmax-*", "htmx-4*"]
ADVISORY_LOCK = int.from_bytes(b"bandolie")


@contextmanager
def alone() -> Iterator[None]:
    """Waits for any other process that is preparing this data folder or this database."""
    with (settings.DATA_DIR / "lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield
        finally:
            connection.close()


def prepare() -> bool:
    """Whether the site is new."""
    with alone():
        is_new = not connection.introspection.table_names()
        call_command("migrate", verbosity=0)
        _gather_static_files()
    return is_new


def _gather_static_files() -> None:
    """Only when they have changed: gathering rewrites files that another process may be serving."""
    stamp, sources = Path(settings.STATIC_ROOT, "gathered"), _digest_of_static_files()
    was_finished = stamp.exists()
    if was_finished and stamp.read_text() == sources:
        return
    stamp.unlink(missing_ok=True)
    call_command(
        "collectstatic",
        interactive=False,
        verbosity=0,
        ignore=UNUSED_STATIC_FILES,
        clear=not was_finished,
    )
    stamp.write_text(sources)


def _digest_of_static_files() -> str:
    digest = sha256()
    for finder in get_finders():
        for name, storage in finder.list(UNUSED_STATIC_FILES):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
