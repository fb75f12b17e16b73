"""Tells a full disk or a lost database from a bug."""

import errno
import sqlite3
import sys
from dataclasses import dataclass
from logging import LogRecord
from typing import Any

DISK_FULL, UNAVAILABLE, BUSY = "disk-full", "database-unavailable", "database-busy"
MESSAGES = {
    DISK_FULL: "The server's disk is full, or can't be written to.",
    UNAVAILABLE: "The database is missing, or can't be reached.",
    BUSY: "The database is busy.",
}
NO_SITE = "There is no site here. Check BANDOLIER_DATA and DATABASE_URL, or make one with `serve`."

SQLITE_CODES = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: DISK_FULL,
    sqlite3.SQLITE_READONLY: DISK_FULL,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: UNAVAILABLE,
    sqlite3.SQLITE_CORRUPT: UNAVAILABLE,
    sqlite3.SQLITE_NOTADB: UNAVAILABLE,
}
SQLITE_ROLLS_BACK = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_BUSY)


class DatabaseFileGone(Exception):
    pass


@dataclass
class Outage:
    """`rolled_back` is false where the failed change may yet have been committed."""

    code: str
    cause: BaseException
    rolled_back: bool = False

    @property
    def message(self) -> str:
        return MESSAGES[self.code]

    def __str__(self) -> str:
        return f"{self.message} ({' '.join(str(self.cause).split())})"


def outage_behind(error: BaseException | None) -> Outage | None:
    """Django wraps a driver's errors, and cleaning up after one often raises another."""
    if error is None:
        return None
    return outage_behind(error.__cause__ or error.__context__) or _outage(error)


def log_briefly(record: LogRecord) -> bool:
    """A logging filter. An outage fails every request, and its traceback says nothing more."""
    if record.exc_info and (outage := outage_behind(record.exc_info[1])):
        record.msg, record.args, record.exc_info = str(outage), (), None
    return True


def _outage(error: BaseException) -> Outage | None:
    if isinstance(error, DatabaseFileGone):
        return Outage(UNAVAILABLE, error)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Outage(DISK_FULL, error)
    if number := getattr(error, "sqlite_errorcode", 0):
        code = SQLITE_CODES.get(number & 0xFF)
        return Outage(code, error, number in SQLITE_ROLLS_BACK) if code else None
    # Django loads it only for PostgreSQL, and some machines can't.
    if (psycopg := sys.modules.get("psycopg")) is None:
        return None
    if isinstance(error, psycopg.errors.DeadlockDetected | psycopg.errors.LockNotAvailable):
        return Outage(BUSY, error, rolled_back=True)
    failure: Any = error
    if isinstance(error, psycopg.errors.DiskFull):
        return Outage(DISK_FULL, error, failure.diag.severity_nonlocalized == "ERROR")
    # No state means no answer. The others are connections, resources and shutdowns.
    if isinstance(error, psycopg.OperationalError) and (
        not failure.sqlstate or failure.sqlstate.startswith(("08", "53", "57P"))
    ):
        return Outage(UNAVAILABLE, error)
    return None
