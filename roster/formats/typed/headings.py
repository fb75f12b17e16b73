"""The headings of platoons and squads: “1st Platoon”, “Alpha Squad (60)”, “Squad 2: 5 lemurs”."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from core.shapes import NAME_LENGTH
from roster.formats.lexicon import squash
from roster.formats.typed.remarks import TALK
from roster.formats.typed.tokens import BREAKS, THINGS, WHO, Token, counts_units, kinds_in, text_of
from roster.formats.typed.vocabulary import GEAR, UNITS

LONGEST_HEADING = 6
MAX_COPIES = 10
LEVELS = ("platoon", "squad", "command")
_NEVER = ("hedge", "all", "rest")
_MARKS = (*BREAKS, "number", "count", "after")
_PRICE = re.compile(
    r"(?:\s[-–—=@|]|[:,])?\s*(?:[(\[]\s*~?[-−]?\d[\d.,]*+(?:\s*+(?:of|/)\s*+[\d.,]++)?"
    r"\s*+(?:scrap|pts?|points|sc?)?\s*[)\]]|(?<!\w)\d[\d.,/]*+\s*+(?:scrap|pts?|points)\b)\W*$",
    re.IGNORECASE,
)


@dataclass
class Heading:
    level: str
    name: str
    label: str = ""
    """Its words and its name, squashed, by which another squad may call it."""
    kind: str = ""
    species: Token | None = None
    copies: int = 1
    remark: str = ""
    is_labelled: bool = False
    """It is written as Bandolier writes: “Squad: Alpha”."""
    is_unnamed: bool = False


def title_of(text: str, is_literal: bool = False) -> str:
    """Without its price. Unless it `is_literal`, without its marks and asides too."""
    title = (text[:-60] + _PRICE.sub("", text[-60:])).strip()
    if not is_literal:
        title = re.split(r"\s[(\[]", title[:NAME_LENGTH])[0]
        title = re.sub(r"^\W+|[^\w!.)]+$", "", title)
    return title or text


def statements(tokens: list[Token]) -> Iterator[list[Token]]:
    """A line may hold several squads, or sentences of which only some list anyone."""
    start, has_members, has_talk, depth = 0, False, False, 0
    for at, token in enumerate(tokens):
        has_members |= token.kind in WHO
        has_talk |= token.kind in TALK
        depth += (token.kind == "open") - (token.kind == "close")
        if depth > 0 or token.kind not in ("stop", "comma", "dash", "colon"):
            continue
        ahead = tokens[at + 1 : at + 14]
        head = list(takewhile(lambda t: t.kind not in (*BREAKS, *THINGS, "all", "has"), ahead[:4]))
        is_heading = kinds_in(head, *LEVELS) and kinds_in(ahead, *WHO, "same")
        is_sentence = token.kind == "stop" and (has_talk or [t.text for t in ahead[:1]] == ["The"])
        is_preface = has_talk and token.kind == "colon" and not has_members
        is_preface &= is_heading or not kinds_in(
            tokens[max(start, at - LONGEST_HEADING) : at], *LEVELS
        )
        if is_sentence or is_preface or (is_heading and has_members):
            yield tokens[start : at + (token.text == "?")]
            start, has_members, has_talk = at + 1, False, False
    yield tokens[start:]


def heading_in(line: str, tokens: list[Token], book: str) -> tuple[Heading, list[Token]] | None:
    """With what is left of the statement, which may list who is in it."""
    end = _end_of_head(tokens)
    head, rest = tokens[:end], tokens[end:]
    if not kinds_in(head, *LEVELS) or len(head) > LONGEST_HEADING or kinds_in(head, *_NEVER):
        return _with_kind_after(line, head, rest)
    has_leader = any(token.kind == "role" and token.terms[0][1] != "trooper" for token in head)
    if has_leader or (kinds_in(head, *TALK) and not (counts_units(rest) or kinds_in(rest, "role"))):
        return None
    heading = Heading("squad" if kinds_in(head, "squad", "command") else "platoon", "")
    start = _start_of_members(rest, heading.level)
    if start == 1 and all(token.kind in LEVELS for token in head) and _is_a_title(rest[1:]):
        start = len(rest)
    aside, rest = rest[:start], rest[start:]
    is_bare = all(token.kind in LEVELS or squash(token.text) == "standard" for token in head)
    heading.is_unnamed = is_bare and not aside
    if (
        is_bare
        and head[-1].kind != "command"
        and kinds_in(aside[:1], "colon")
        and aside[1:]
        and not rest
    ):
        heading.is_labelled, name = True, line[aside[0].end :].strip()
        heading.name = title_of(name, is_literal=True)
    else:
        heading.name, heading.remark = _name_and_remark(line, head, aside, book)
    said = head + ([] if heading.is_labelled else aside)
    heading.kind = "command" if kinds_in(said, "command") and heading.level == "squad" else ""
    heading.species = next((token for token in head + aside if token.kind == "species"), None)
    heading.label, heading.copies = squash(text_of(line, head) + heading.name), _copies(head, aside)
    return heading, rest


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
    if (
        not 0 < len(head) <= LONGEST_HEADING
        or kinds_in(head, *TALK, "role", "vehicles")
        or counts_units(head)
    ):
        return None
    if not 0 < len(kind) <= 3 or not kinds_in(kind, "squad", "command") or kinds_in(kind, *TALK):
        return None
    heading = Heading("squad", title_of(text_of(line, head)))
    heading.label = squash(heading.name)
    heading.kind = "command" if kinds_in(kind, "command") else ""
    heading.species = next((token for token in kind if token.kind == "species"), None)
    rest = rest[end:]
    start = _start_of_members(rest, "squad")
    heading.remark = text_of(line, [token for token in rest[:start] if token.kind not in _MARKS])
    return heading, rest[start:]


def _start_of_members(rest: list[Token], level: str) -> int:
    """Where the phrase begins that first lists someone, or gives all of them something."""
    start = 0
    for at, token in enumerate(rest):
        ahead = rest[at : at + 4]
        if token.kind in BREAKS:
            # In “HQ: Bob (chimp CO)” the name is his.
            is_his = token.kind == "open" and start and kinds_in(ahead[1:3], "role")
            start = start if is_his else at + 1
        elif token.kind == "same":
            return at
        elif kinds_in(ahead[:1], "squad", "command") if level == "platoon" else _lists(ahead):
            return start
    return len(rest)


def _is_a_title(tokens: list[Token]) -> bool:
    """As in “Squad: Boss Hogs” or “Squad: 2 Gorillas and a Van”."""
    if not kinds_in(tokens, *UNITS, *GEAR, "same"):
        return True
    is_titled = any(token.kind == "unknown" and token.text.istitle() for token in tokens)
    return is_titled and not kinds_in(tokens, "role", "comma", "has", *GEAR)


def _lists(ahead: list[Token]) -> bool:
    first = ahead[0]
    if first.kind == "role":
        return (first.terms[0][1] != "trooper" and not first.is_plural) or counts_units(ahead[:2])
    if first.kind in ("count", "number", *WHO):
        return first.number < 100 and counts_units(ahead[:3])
    return first.kind in ("all", "has", "each") and kinds_in(ahead, *GEAR, "vehicles")


def _copies(head: list[Token], aside: list[Token]) -> int:
    """As in “3 squads of”, “Squad x2” or “Squads 2 and 3”."""
    numbers = [int(token.number) for token in head if token.kind in ("count", "number")]
    if numbers and any(squash(token.text) == "squads" for token in head):
        count = numbers[-1] - numbers[0] + 1 if head[0].kind == "squad" else numbers[0]
    else:
        count = next(
            (int(t.number) for t in head + aside if t.kind == "after" and t.number <= 3), 1
        )
    return min(max(count, 1), MAX_COPIES)


def _name_and_remark(
    line: str, head: list[Token], aside: list[Token], book: str
) -> tuple[str, str]:
    """An aside is the name if it looks like one. A remark is any of it that is left unread."""
    words = [token for token in aside if token.kind not in _MARKS]
    if quoted := next((token for token in head + aside if token.kind == "name"), None):
        name, words = quoted.text, [token for token in words if token is not quoted]
    elif _is_name(text := text_of(line, words), words) and squash(text) != squash(book):
        name, words = text, []
    else:
        named = [token for token in head if token.kind not in ("count", "after")] or head
        if [token.kind for token in named[1:2]] == ["unknown"] and len(named[1].text) > 1:
            named = named[1:] if named[0].kind in ("squad", "platoon") else named
        name = re.sub(r"(?i) of$", "", text_of(line, named))
    remark = text_of(line, words)
    is_read = squash(remark) == squash(book) or not kinds_in(
        words, "unknown", *TALK, *GEAR, "vehicles"
    )
    return name, "" if is_read else remark


def _is_name(text: str, words: list[Token]) -> bool:
    is_plain = kinds_in(words, "unknown") and not kinds_in(words, *TALK, *THINGS)
    return is_plain and len(words) <= 4 and text[0].isupper() and not re.search(r"[(\[]", text)
