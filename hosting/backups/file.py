"""A backup is gzipped JSON lines: a header, then for each table a heading and its rows."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from django.core.management import CommandError

T = TypeVar("T")

FORMAT = 1
OPENING = b'{"bandolier_backup":'
NEWER = "That backup is from a newer release of Bandolier. Upgrade, then restore it."


class Version(msgspec.Struct):
    format: int = msgspec.field(name="bandolier_backup")


class Header(Version):
    created: datetime
    migrations: list[tuple[str, str]]
    secret_key: str


class Table(msgspec.Struct):
    model: str
    fields: list[str]
    rows: int


class Reader:
    def __init__(self, file: gzip.GzipFile) -> None:
        self._file = file
        line = file.readline()
        if msgspec.json.decode(line, type=Version).format > FORMAT:
            raise CommandError(NEWER)
        self.header = msgspec.json.decode(line, type=Header)

    def next(self, shape: type[T]) -> T:
        return msgspec.json.decode(self._file.readline(), type=shape)


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    if not _is_backup(path):
        raise CommandError(f"{path} is not a Bandolier backup.")
    try:
        with gzip.open(path) as file:
            # The checksum is at the end, and no row should be trusted before it.
            file.seek(0, os.SEEK_END)
            file.seek(0)
            yield Reader(file)
    except (EOFError, gzip.BadGzipFile, zlib.error, msgspec.DecodeError) as error:
        raise CommandError(f"{path} is cut short or damaged. Nothing was changed.") from error


def write(path: Path, lines: Iterable[object]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists() and not (path.is_file() and (not path.stat().st_size or _is_backup(path))):
        raise CommandError(f"{path} is not a Bandolier backup, so it was not replaced.")
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            with gzip.GzipFile("", "wb", 6, file) as zipped:
                zipped.writelines(msgspec.json.encode(line) + b"\n" for line in lines)
            file.flush()
            os.fsync(file)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(OPENING)) == OPENING
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return False
