"""An imported list, line by line, beside what was read from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from core.errors import LineError
from roster.formats.draft import MAX_LINES_SHOWN
from roster.formats.review import Doubt, Review, Said


@dataclass
class Line:
    number: int
    text: str
    readings: list[Said]
    doubts: list[Doubt] = field(default_factory=list)
    errors: list[LineError] = field(default_factory=list)


class Proof:
    def __init__(self, review: Review, errors: Sequence[LineError] = ()) -> None:
        self.text, self.answers = review.text, review.answers
        texts = review.text.split("\n", MAX_LINES_SHOWN)
        self.is_cut_short = len(texts) > MAX_LINES_SHOWN and bool(texts.pop().strip())
        lines = {
            number: Line(number, text, sorted(review.readings[number], key=lambda s: s.is_notice))
            for number, text in enumerate(texts, 1)
            if text.strip()
        }
        doubts = [doubt for doubt in review.doubts.values() if doubt.line in lines]
        for doubt in doubts:
            lines[doubt.line].doubts.append(doubt)
        for error in (error for error in errors if error.line in lines):
            lines[error.line].errors.append(error)
        self.lines = list(lines.values())
        self.open_doubts = sorted((d for d in doubts if not d.is_settled), key=lambda d: d.line)

    def not_beside_a_line(self, notices: list[str]) -> list[str]:
        shown = {str(line.number) for line in self.lines}
        numbered = ((notice, re.match(r"Line (\d+):", notice)) for notice in notices)
        return [notice for notice, line in numbered if not (line and line[1] in shown)]
