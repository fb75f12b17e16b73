"""Excel's and OpenDocument's workbooks, as the text that their cells would give if pasted."""

import json
import re
import subprocess
import sys
from pathlib import Path

from core.errors import Malformed, TooBig
from core.files import MAX_BYTES
from core.words import listed, shortened
from roster.formats.columns import layout_of

PATIENCE = 5
_PROGRAM = Path(__file__).with_name("workbook_cells.py")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MARKS = (b"xl/workbook.", b"application/vnd.oasis.opendocument.spreadsheet")
_TOO_BIG = "This workbook is too big to read. Copy the troop's cells, and paste them instead."


def is_workbook(content: bytes) -> bool:
    is_zip = content.startswith(b"PK\x03\x04")
    return content.startswith(_OLD_EXCEL) or (is_zip and any(mark in content for mark in _MARKS))


def to_text(content: bytes) -> tuple[str, list[str]]:
    """The first sheet that has a header, with a notice of any others."""
    sheets = {name: text for name, text in _sheets(content).items() if text.strip()}
    name = next((name for name in sheets if layout_of(sheets[name])), next(iter(sheets), ""))
    others = listed(f"“{shortened(other)}”" for other in sheets if other != name)
    notice = f"Read the sheet “{shortened(name)}”, and passed over {others}."
    return sheets.get(name, ""), [notice] * bool(others)


def _sheets(content: bytes) -> dict[str, str]:
    command = [sys.executable, "-P", str(_PROGRAM), str(MAX_BYTES)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        raise TooBig(_TOO_BIG) from None
    if len(done.stdout) > MAX_BYTES or re.search(rb"(?i)memory|limit", done.stderr):
        raise TooBig(_TOO_BIG)
    if done.returncode:
        raise Malformed("This workbook can't be read. Is it damaged, or locked with a password?")
    sheets: dict[str, str] = json.loads(done.stdout)
    return sheets
