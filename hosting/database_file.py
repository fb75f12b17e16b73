"""SQLite goes on writing to a file that has been deleted. A server must not."""

import logging
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

from hosting.outages import DatabaseFileGone

logger = logging.getLogger("django.database_file")


class HeldFile:
    def __init__(self, path: Path) -> None:
        self._path, self._rescuing = path, threading.Lock()
        # While one connection stays open, SQLite keeps the same write-ahead log.
        self._keeper = sqlite3.connect(path, check_same_thread=False)
        self._keeper.execute("PRAGMA schema_version").fetchall()
        self._held = self._inodes()
        self._is_rescued = False

    def require(self) -> None:
        if self._inodes() == self._held:
            self._is_rescued = False
            return
        with self._rescuing:
            if not self._is_rescued:
                self._is_rescued = True
                self._rescue()
        raise DatabaseFileGone(f"{self._path} or its -wal file was deleted, moved or replaced")

    def checkpoint(self) -> None:
        """Moves the write-ahead log into the file. If it can't, the log still has everything."""
        if self._inodes() == self._held:
            with suppress(sqlite3.Error):
                self._keeper.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _inodes(self) -> list[int]:
        try:
            return [Path(f"{self._path}{suffix}").stat().st_ino for suffix in ("", "-wal")]
        except OSError:
            return []

    def _rescue(self) -> None:
        """What is open can still be read, but only until this process ends."""
        copy = self._path.with_suffix(".rescued")
        try:
            copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(copy)) as target:
                self._keeper.backup(target)
        except (OSError, sqlite3.Error) as error:
            logger.error("The database is gone, and no copy could be made: %s", error)
        else:
            logger.error("The database is gone. A whole copy of it is now at %s", copy)


_held: HeldFile | None = None


def hold() -> None:
    global _held
    _held = HeldFile(Path(connection.settings_dict["NAME"]).resolve())
    forbid_creating()


def forbid_creating() -> None:
    """A thread that connects later must not make an empty database in its place."""
    path = Path(connection.settings_dict["NAME"]).resolve()
    connection.settings_dict["NAME"] = f"{path.as_uri()}?mode=rw"


def require() -> None:
    if _held:
        _held.require()
