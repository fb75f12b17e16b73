"""Uploads as people's programs really save them."""

import re

import chardet

from core.errors import Malformed, TooBig

MAX_BYTES = 2 * 1024 * 1024
MAX_EXPORT_BYTES = 16 * 1024 * 1024
"""For a troop's or a battle's JSON as Bandolier wrote it, which must always import."""
OWN_EXPORT = b'{"format":1,'

_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 932, 949)),
    *("gb18030", "big5"),
]
"""Those in which Windows and its spreadsheets save text."""
_LEAD: dict[str | None, float] = {"Windows-1252": 0.003}
"""One accent in a long file is a toss-up, and such files have always been read as this."""


def too_big() -> TooBig:
    return TooBig("That is too big: the limit is 2 MB, or 16 MB for Bandolier's own JSON export.")


def require_small_enough(content: bytes) -> bytes:
    if len(content) > (MAX_EXPORT_BYTES if content.startswith(OWN_EXPORT) else MAX_BYTES):
        raise too_big()
    return content


def notices_of(content: bytes) -> list[str]:
    return decoded(content)[1]


def decoded(content: bytes) -> tuple[str, list[str]]:
    """Its text, with every line ending made a newline, and a notice if it was not Unicode."""
    found = chardet.detect_all(content, max_bytes=len(content) or 1, include_encodings=_ENCODINGS)
    encoding = max(found, key=lambda it: it["confidence"] + _LEAD.get(it["encoding"], 0))[
        "encoding"
    ]
    text = content.decode(encoding, "replace") if encoding else "\0"
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        raise Malformed("This is not a text file, in any encoding that Bandolier knows.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if fence := re.match(r"(\s*+)```\w*+(?=\n)", text):
        # A chat's code fence is blanked and not cut, so that line numbers hold.
        text = fence[1] + text[fence.end() :].rstrip().removesuffix("```")
    notice = (
        f"This file is not Unicode, and was read as {encoding}. Check any accents in its names."
    )
    return text, [] if str(encoding).lower().startswith("utf") or content.isascii() else [notice]
