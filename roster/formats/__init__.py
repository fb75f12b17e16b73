"""Troops in and out of files. Every format reads back to the troop that it was written from."""

from collections.abc import Callable
from dataclasses import dataclass

from core.errors import Malformed
from core.files import MAX_BYTES, require_small_enough, to_text, too_big
from roster.formats import (
    battlescribe_export,
    battlescribe_import,
    csv_export,
    csv_import,
    json_file,
    text_export,
    text_import,
)
from roster.formats.draft import Reading, Shelf
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook


@dataclass(frozen=True)
class Format:
    name: str
    media_type: str
    write: Callable[[Troop, Rulebook], bytes]


FORMATS = {
    "json": Format("Troop file", "application/json", json_file.write),
    "txt": Format("Text", "text/plain; charset=utf-8", text_export.write),
    "csv": Format("Spreadsheet", "text/csv; charset=utf-8", csv_export.write),
    "rosz": Format("BattleScribe", "application/zip", battlescribe_export.write_zipped),
    "ros": Format("BattleScribe XML", "application/xml", battlescribe_export.write),
}


def read(content: bytes, shelf: Shelf) -> Reading:
    """The format is told from the content, since names and media types often lie."""
    is_zip = require_small_enough(content).startswith(b"PK\x03\x04")
    if is_zip and len(content := battlescribe_import.unzip(content)) > MAX_BYTES:
        if b"<" not in content[:4]:
            raise too_big()
        # Only a program writes this much, and as text it could take four times the memory.
        return battlescribe_import.read(content, shelf)
    text = to_text(content)
    start = text.lstrip()[:200]
    if not start:
        raise Malformed("There is nothing in this file.")
    if start.startswith("<"):
        return battlescribe_import.read(text, shelf)
    if start.startswith("{") or start.replace("[", "").lstrip().startswith(("{", "]")):
        return json_file.read(text, shelf)
    if not text_import.is_export(text) and (layout := csv_import.layout_of(text)):
        return csv_import.read(text, layout, shelf)
    return text_import.read(text, shelf)
