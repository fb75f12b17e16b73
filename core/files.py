"""Uploads as people's programs really save them."""

import codecs
import re

from core.errors import Malformed, TooBig

MAX_BYTES = 2 * 1024 * 1024
MAX_EXPORT_BYTES = 16 * 1024 * 1024
"""For a troop's or a battle's JSON as Bandolier wrote it, which must always import."""
OWN_EXPORT = b'{"format":1,'

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def too_big() -> TooBig:
    return TooBig("That is too big: the limit is 2 MB, or 16 MB for Bandolier's own JSON export.")


def require_small_enough(content: bytes) -> bytes:
    if len(content) > (MAX_EXPORT_BYTES if content.startswith(OWN_EXPORT) else MAX_BYTES):
        raise too_big()
    return content


def to_text(content: bytes) -> str:
    """In any of the usual encodings, with every line ending made a newline."""
    try:
        text = _decode(content)
    except UnicodeDecodeError:
        text = "\0"
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        raise Malformed("This is not a text file, in any encoding that Bandolier knows.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if fence := re.match(r"(\s*+)```\w*+(?=\n)", text):
        # A chat's code fence is blanked and not cut, so that line numbers hold.
        text = fence[1] + text[fence.end() :].rstrip().removesuffix("```")
    return text


def _decode(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding)
    start = content[:200]
    if start.count(0) > len(start) // 4:
        return content.decode(
            "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
        )
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252")
