"""Bytes and numbers as people's programs really save them."""

import codecs
import re

from core.errors import Malformed
from core.words import shortened

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def to_text(content: bytes) -> str:
    """In any of the usual encodings, with every line ending made a newline."""
    try:
        text = _decode(content)
    except UnicodeDecodeError:
        text = "\0"
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        raise Malformed("This is not a troop: it is neither text nor a BattleScribe roster.")
    return re.sub(r"\r*\n|\r", "\n", text)


def to_number(text: str) -> float:
    """With a decimal point or a decimal comma. ValueError says why if it can't be told."""
    digits = re.sub(r"[\s']|scrap$", "", text.lower())
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        raise ValueError(f"“{text}” could mean thousands or a fraction. Leave out the separator.")
    grouped = re.fullmatch(r"(\d{1,3}([.,])\d{3}(?:\2\d{3})*)(?!\2)([.,]\d+)?", digits)
    if grouped and (grouped[3] or grouped[1].count(grouped[2]) > 1):
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    if not re.fullmatch(r"\d{1,12}([.,]\d*)?|[.,]\d+", digits):
        raise ValueError(f"“{shortened(text)}” is not a number.")
    return float(digits.replace(",", "."))


def from_number(value: float) -> str:
    """As `to_number` reads it back: a fraction never looks like thousands."""
    text = f"{value:.4f}".rstrip("0").rstrip(".")
    return f"{text}0" if re.search(r"\.\d{3}$", text) else text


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
