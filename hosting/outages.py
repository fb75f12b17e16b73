"""Tells a full disk or a lost database from a bug."""

import errno
import sqlite3
from dataclasses import dataclass
from logging import LogRecord

import psycopg

DISK_FULL, UNAVAILABLE = "disk-full", "database-unavailable"
MESSAGES = {
    DISK_FULL: "The server's disk is full, or can't be written to.",
    UNAVAILABLE: "The database is missing, or can't be reached.",
}
NO_SITE = "There is no site here. Check BANDOLIER_DATA and DATABASE_URL, or make one with `serve`."

SQLITE_CODES = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: DISK_FULL,
    sqlite3.SQLITE_READONLY: DISK_FULL,
    sqlite3.SQLITE_BUSY: UNAVAILABLE,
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
    if isinstance(error, psycopg.errors.DiskFull):
        return Outage(DISK_FULL, error, error.diag.severity_nonlocalized == "ERROR")
    # No state means no answer. The others are connections, resources and shutdowns.
    if isinstance(error, psycopg.OperationalError) and (
        not error.sqlstate or error.sqlstate.startswith(("08", "53", "57P"))
    ):
        return Outage(UNAVAILABLE, error)
    return None
