"""Numbers as people and their spreadsheets write them."""

import re
from contextlib import suppress

from core.words import shortened

PRICE = re.compile(
    r"\[\s*([-−]?)(\d[\d.,]*+)\s*+(?:(?:of|/)\s*[\d.,]++\s*+)?(?:scrap|pts|points)?\s*\]\s*$",
    re.IGNORECASE,
)
"""In brackets at the end of a line, as an export has it."""


def stated_price(line: str) -> float | None:
    with suppress(ValueError):
        if price := PRICE.search(line):
            return to_number(price[2]) * (-1 if price[1] else 1)
    return None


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
