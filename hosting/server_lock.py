"""Whether a site is being served. A server's caches would outlive a restore."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection

from hosting.database_file import HeldFile
from hosting.relay import LISTEN


@contextmanager
def hold_server_lock() -> Iterator[None]:
    """For as long as `serve` runs. On SQLite it leaves all of the data in the one file."""
    if connection.vendor == "postgresql":
        yield
        return
    # uvicorn raises the signal again as it ends, which by default would skip what is below.
    signal.signal(signal.SIGTERM, lambda *args: sys.exit())
    with _lock_file().open("a") as file:
        locks.lock(file, locks.LOCK_SH)
        database = HeldFile(Path(connection.settings_dict["NAME"]))
        try:
            yield
        finally:
            database.checkpoint()


def is_being_served() -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            sql = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query = %s"
            cursor.execute(sql, [LISTEN])
            return cursor.fetchone() is not None
    with _lock_file().open("a") as file:
        return not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


def _lock_file() -> Path:
    return Path(settings.DATA_DIR, "serving")
