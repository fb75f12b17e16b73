"""The headings of platoons and squads: “1st Platoon”, “Alpha Squad (60)”, “Squad 2: 5 lemurs”."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from roster.formats.lexicon import squash
from roster.formats.typed.remarks import TALK, counts_units
from roster.formats.typed.tokens import BREAKS, THINGS, WHO, Token, kinds_in, text_of
from roster.formats.typed.vocabulary import GEAR

LONGEST_HEADING = 6
MAX_COPIES = 10
LEVELS = ("platoon", "squad", "command")
_PRICE = re.compile(
    r"(?:\s[-–—=@|]|[:,])?\s*(?:[(\[]\s*~?[-−]?\d[\d.,]*+(?:\s*+(?:of|/)\s*+[\d.,]++)?"
    r"\s*+(?:scrap|pts?|points|sc?)?\s*[)\]]|(?<!\w)\d[\d.,/]*+\s*+(?:scrap|pts?|points)\b)\W*$",
    re.IGNORECASE,
)


@dataclass
class Heading:
    level: str
    name: str
    source: str = ""
    kind: str = ""
    species: Token | None = None
    copies: int = 1
    is_labelled: bool = False
    """It is written as Bandolier writes: “Squad: Alpha”."""
    is_unnamed: bool = False
    is_copy: bool = False
    original: str = ""


def title_of(text: str, tokens: list[Token], is_literal: bool = False) -> str:
    """Without its price. Unless it `is_literal`, without quotation marks and asides too."""
    head, tail = text[:-60], _PRICE.sub("", text[-60:])
    title = (head + tail).strip()
    if not is_literal:
        quoted = next((token.text for token in tokens if token.kind == "name"), "")
        title = quoted or re.split(r"\s[(\[]", title)[0]
        title = re.sub(r"^\W+|[^\w!.)]+$", "", title[:200])
    return title or text


def heading_in(line: str, tokens: list[Token], book: str) -> tuple[Heading, list[Token]] | None:
    """With what is left of the line, which may list who is in it."""
    end = _end_of_head(tokens)
    head, rest = tokens[:end], tokens[end:]
    words = [token for token in head if token.kind in LEVELS]
    if not words or len(head) > LONGEST_HEADING or kinds_in(head, "hedge", "all", "rest"):
        return _with_kind_after(line, head, rest)
    if any(t.kind == "role" and t.terms[0][1] != "trooper" for t in head) or (
        kinds_in(head, *TALK) and not counts_units(rest)
    ):
        return None
    level = "squad" if kinds_in(words, "squad", "command") else "platoon"
    heading = Heading(level, "", source=line)
    heading.kind = "command" if kinds_in(head, "command") and level == "squad" else ""
    only_says_what = all(t.kind in LEVELS or squash(t.text) == "standard" for t in head)
    heading.is_labelled = (
        only_says_what and kinds_in(rest[:1], "colon") and head[-1].kind != "command"
    )
    if same := next((at for at, token in enumerate(rest[:4]) if token.kind == "same"), None):
        rest = rest[same:]
    if kinds_in(rest[:1], "same"):
        stop = next(
            (at for at, t in enumerate(rest) if t.kind in (*BREAKS, "chat", "has")), len(rest)
        )
        heading.is_copy, heading.original = True, text_of(line, rest[1:stop])
        aside, rest = [], rest[stop:]
    else:
        start = _start_of_members(rest, level)
        aside, rest = rest[:start], rest[start:]
    heading.is_labelled &= not rest and bool(aside[1:])
    heading.species = next((token for token in head + aside if token.kind == "species"), None)
    heading.kind = heading.kind or "command" * (
        level == "squad" and not heading.is_labelled and kinds_in(aside, "command")
    )
    heading.copies = _copies(head, aside)
    heading.is_unnamed = only_says_what and not aside
    heading.name = _name(line, heading, head, aside, book, is_last=not rest)
    return heading, rest


def statements(tokens: list[Token]) -> Iterator[list[Token]]:
    """A line may hold several squads, or sentences of which only some list anyone."""
    start, has_members, depth = 0, False, 0
    for at, token in enumerate(tokens):
        has_members |= token.kind in WHO
        depth += (token.kind == "open") - (token.kind == "close")
        ahead = tokens[at + 1 : at + 5] if token.kind in ("stop", "comma", "dash", "colon") else []
        head = list(takewhile(lambda t: t.kind not in (*BREAKS, *THINGS, "all", "has"), ahead))
        follows_talk = token.kind == "colon" and kinds_in(tokens[max(start, at - 9) : at], *TALK)
        is_heading = kinds_in(head, *LEVELS) and kinds_in(tokens[at : at + 14], *WHO, "same")
        ends_talk = token.kind == "stop" and kinds_in(tokens[max(start, at - 30) : at], *TALK)
        if depth <= 0 and (ends_talk or (is_heading and (has_members or follows_talk))):
            yield tokens[start : at + (token.text == "?")]
            start, has_members = at + 1, False
    yield tokens[start:]


def _end_of_head(tokens: list[Token]) -> int:
    is_level = False
    for at, token in enumerate(tokens[: LONGEST_HEADING + 2]):
        is_count = token.kind in ("count", "number") and kinds_in(tokens[at + 1 : at + 2], *WHO)
        is_own_number = is_count and token.kind == "number" and counts_units(tokens[at + 1 :][:8])
        starts_list = (is_count and not is_own_number) or token.kind in ("role", "has", "same")
        starts_list |= token.text.lower() in ("is", "are")
        if token.kind in BREAKS or (is_level and starts_list):
            return at
        is_level |= token.kind in LEVELS
    return len(tokens)


def _with_kind_after(
    line: str, head: list[Token], rest: list[Token]
) -> tuple[Heading, list[Token]] | None:
    """As in “Alpha (standard squad)” or “The Brass - command”."""
    end = _end_of_head(rest[1:]) + 1
    kind = rest[1:end]
    if not 0 < len(head) <= LONGEST_HEADING or kinds_in(head, *TALK, "role") or counts_units(head):
        return None
    if not 0 < len(kind) <= 3 or not kinds_in(kind, "squad", "command") or kinds_in(kind, *TALK):
        return None
    if kinds_in(head, "vehicles"):
        return None
    heading = Heading("squad", title_of(text_of(line, head), head), source=line)
    heading.kind = "command" * kinds_in(kind, "command")
    heading.species = next((token for token in kind if token.kind == "species"), None)
    rest = rest[end:]
    return heading, rest[_start_of_members(rest, "squad") :]


def _start_of_members(rest: list[Token], level: str) -> int:
    """Where the phrase begins that first lists someone, or gives all of them something."""
    start = 0
    for at, token in enumerate(rest):
        ahead = rest[at : at + 4]
        if token.kind in BREAKS:
            start = at + 1
        elif level == "platoon":
            if token.kind in ("squad", "command"):
                return start
        elif token.kind == "role" and not token.is_plural:
            return start
        elif token.kind in ("count", "number", *WHO) and counts_units(ahead[:3]):
            if token.kind in WHO or token.number <= 99:
                return start
        elif token.kind in ("all", "has", "each") and kinds_in(ahead, *GEAR, "vehicles"):
            return start
    return len(rest)


def _copies(head: list[Token], aside: list[Token]) -> int:
    """As in “3 squads of”, “Squad x2” or “Squads 2 and 3”."""
    is_plural = any(squash(token.text) == "squads" for token in head)
    numbers = [int(t.number) for t in head if t.kind in ("count", "number")]
    after = [int(t.number) for t in head + aside if t.kind == "after" and t.number <= 3]
    if is_plural and numbers:
        is_listed = head[0].kind == "squad"
        return min(numbers[-1] - numbers[0] + 1 if is_listed else numbers[0], MAX_COPIES) or 1
    return after[0] or 1 if after else 1


def _name(
    line: str, heading: Heading, head: list[Token], aside: list[Token], book: str, is_last: bool
) -> str:
    if heading.is_labelled:
        return title_of(line[aside[0].end :].strip(), [], is_literal=True)
    if quoted := next((token.text for token in head + aside if token.kind == "name"), ""):
        return quoted
    own = [token for token in aside if token.kind not in (*BREAKS, "number", "count", "after")]
    text = text_of(line, own)
    is_name = 0 < len(own) <= 4 and kinds_in(own, "unknown") and not kinds_in(own, *TALK, *THINGS)
    if (
        is_name
        and text[0].isupper()
        and squash(text) != squash(book)
        and not re.search(r"[(\[]", text)
    ):
        return text
    named = [token for token in head if token.kind not in ("count", "after")]
    if len(named) > 1 and named[0].kind in ("squad", "platoon") and named[1].kind == "unknown":
        named = named[1:] if len(named[1].text) > 1 else named
    while len(named) > 1 and named[-1].kind == "filler" and named[-1].text.lower() in ("is", "of"):
        named.pop()
    return text_of(line, named or head)
