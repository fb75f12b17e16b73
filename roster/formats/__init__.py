"""Troops in and out of files. Every format reads back to the troop that it was written from."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from core.errors import Malformed
from core.files import MAX_BYTES, decoded, require_small_enough, too_big
from roster.formats import (
    battlescribe_export,
    battlescribe_import,
    csv_export,
    csv_import,
    json_file,
    text_export,
    text_import,
    workbooks,
)
from roster.formats.columns import layout_of
from roster.formats.draft import Reading, Shelf
from roster.formats.review import Review

_COMMENTS = re.compile(r"^(?://.*\s+)*+")
_XML = re.compile(
    r"<(\?|!--|!doctype|html|([\w.]+:)?(roster|catalogue|gameSystem)\b|\w+ \w+=)", re.I
)


@dataclass(frozen=True)
class Format:
    name: str
    media_type: str
    write: Callable[..., bytes]
    """Takes a troop and its rulebook, and if it `has_injuries` those too."""
    has_injuries: bool = False


FORMATS = {
    "json": Format("Troop file", "application/json", json_file.write),
    "txt": Format("Text", "text/plain; charset=utf-8", text_export.write, True),
    "csv": Format("Spreadsheet", "text/csv; charset=utf-8", csv_export.write, True),
    "rosz": Format("BattleScribe", "application/zip", battlescribe_export.write_zipped),
    "ros": Format("BattleScribe XML", "application/xml", battlescribe_export.write),
}


def read(content: bytes, shelf: Shelf, review: Review | None = None) -> Reading:
    """The format is told from the content, since names and media types often lie."""
    if workbooks.is_workbook(require_small_enough(content)):
        text, notices = workbooks.to_text(content)
    else:
        is_zip = content.startswith(b"PK\x03\x04")
        if is_zip and len(content := battlescribe_import.unzip(content)) > MAX_BYTES:
            if b"<" not in content[:4]:
                raise too_big()
            # Only a program writes this much, and as text it could take four times the memory.
            return battlescribe_import.read(content, shelf)
        text, notices = decoded(content)
    reading = _read_text(text, shelf, review or Review())
    reading.notices = notices + reading.notices
    return reading


def _read_text(text: str, shelf: Shelf, review: Review) -> Reading:
    start = _COMMENTS.sub("", text[:2000].lstrip(), count=1) or text.lstrip()[:200]
    if not start:
        raise Malformed("There is nothing in this file.")
    if _XML.match(start):
        return battlescribe_import.read(text, shelf)
    if start.startswith("{") or start.replace("[", "").lstrip().startswith(("{", "]")):
        return json_file.read(text, shelf)
    review.text = text
    if not text_import.is_export(text) and (layout := layout_of(text)):
        return csv_import.read(text, layout, shelf, review)
    return text_import.read(text, shelf, review)
