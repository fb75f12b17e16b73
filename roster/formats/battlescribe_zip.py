"""The one roster in a zip. A .rosz is itself a zip, so one may be inside another."""

import io
import re
import zipfile
import zlib

from core.errors import Malformed, TooBig
from core.files import MAX_BYTES, too_big

MAX_UNZIPPED = 20 * 1024 * 1024

_ZIP = b"PK\x03\x04"


def unzip(content: bytes) -> bytes:
    content = _only_file(content, "This is a workbook or a document. Save it as CSV or plain text.")
    if content.startswith(_ZIP):
        if len(content) > MAX_BYTES:
            raise too_big()
        content = _only_file(content, "This zip holds a workbook or a document. Unzip it first.")
    if content.startswith(_ZIP):
        raise Malformed("This is a zip in a zip in a zip. Unzip it, and import the roster.")
    return content


def _only_file(content: bytes, if_a_document: str) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = [n for n in archive.namelist() if not re.search(r"(^|/)(__MACOSX/|\.)|/$", n)]
            if "[Content_Types].xml" in names or "mimetype" in names:
                raise Malformed(if_a_document)
            rosters = _ending(names, ".ros") or _ending(names, ".rosz") or names
            if len(rosters) != 1:
                raise Malformed(f"This zip should hold one roster, and holds {len(rosters)} files.")
            packed = archive.getinfo(rosters[0])
            if packed.file_size > MAX_UNZIPPED:
                raise TooBig("That is too big: the limit is 20 MB once unzipped.")
            # Other methods are inflated without a limit on each read.
            if packed.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Malformed("This zip is packed in an unusual way. Unzip it, and import that.")
            with archive.open(packed) as roster:
                # Given no size, it would inflate all that a lying zip holds.
                return roster.read(packed.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Malformed("This zip is damaged, or locked with a password.") from None


def _ending(names: list[str], extension: str) -> list[str]:
    return [name for name in names if name.lower().endswith(extension)]
