"""Tells a line's names and remarks from what it lists."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from roster.formats.lexicon import squash
from roster.formats.typed.english import RANKS
from roster.formats.typed.tokens import BREAKS, THINGS, WHO, Token, kinds_in, text_of
from roster.formats.typed.vocabulary import GEAR, UNITS, Vocabulary

TALK = ("chat", "hedge")
STRANGE = ("unknown", *TALK, "squad", "platoon", "command", "total", "same")
LONGEST_NAME = 4
SENTENCE = 3
"""This many words that list nothing are prose."""


@dataclass
class Sifted:
    """A `stranger` among its tokens stands where gear would, and is not in the rulebook."""

    tokens: list[Token] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def sift(line: str, tokens: list[Token], words: Vocabulary, is_listing: bool = False) -> Sifted:
    """With `is_listing`, the line is known to list gear from its start."""
    sifted, has_who, has_gear = Sifted(), False, False
    _mend(tokens)
    _mend_start(tokens, words, is_listing)
    is_question = tokens[-1:] != [] and tokens[-1].text == "?"
    if is_question and _list_at(tokens) is None and not is_listing:
        return Sifted(remarks=[text_of(line, tokens)])
    opens_sentence = bool(tokens) and tokens[0].text.lower() == "the"
    has_species = kinds_in(tokens, *UNITS)
    for index, (mark, phrase) in enumerate(_phrases(tokens)):
        sifted.tokens += [mark] if mark else []
        after = mark.kind if mark else ""
        is_listing |= has_who and after == "colon"
        if phrase and phrase[-1].kind == "comment":
            sifted.remarks.append(phrase.pop().text.strip(" /<-←#"))
        if not (is_listing or has_species or has_who) and (slip := _who_is_it(phrase, words)):
            stranger = Token(
                "stranger", phrase[slip - 1].text, terms=[(kind, "") for kind in UNITS]
            )
            sifted.tokens += [*phrase[: slip - 1], stranger]
            phrase, has_who = phrase[slip:], True
        may_be_name = kinds_in(phrase, *WHO) or not (has_gear or is_listing)
        phrase = _with_names(line, phrase, may_be_name, is_label=index == 0 and not is_listing)
        first = next((at for at, token in enumerate(phrase) if token.kind in STRANGE), None)
        if first is not None:
            kept, remark = _parted(phrase, first, is_question)
            if (
                index == 0
                and not is_listing
                and len(remark) >= (1 if opens_sentence else SENTENCE)
                and _list_at(kept) is None
            ):
                if not (kinds_in(kept, *UNITS) and kinds_in(kept, "role", *GEAR, "after")):
                    return Sifted(remarks=[text_of(line, tokens)])
            is_item = is_listing and after in ("colon", "comma", "open") and not kept[:first]
            is_stranger = is_item and len(remark) <= SENTENCE and not kinds_in(remark, *TALK)
            is_stranger &= (
                remark[0].text[0].isupper()
                or after == "colon"
                or len(remark[0].text) < 3 + (len(remark) > 1)
            )
            if is_stranger:
                kept.insert(0, Token("stranger", text_of(line, remark)))
            else:
                sifted.remarks.append(text_of(line, remark))
            phrase = kept
        sifted.tokens += phrase
        has_who |= kinds_in(phrase, *UNITS)
        has_gear |= kinds_in(phrase, *GEAR)
    return sifted


def _who_is_it(phrase: list[Token], words: Vocabulary) -> int:
    """Counting from 1, the strange word that stands where a species would, or else 0."""
    for at, token in enumerate(phrase[:3]):
        others = phrase[:at] + phrase[at + 1 :]
        if token.kind == "unknown" and not kinds_in(others, *STRANGE, *GEAR * (at > 1)):
            is_counted = at == 1 and phrase[0].kind == "count" and phrase[0].text[0].isdigit()
            is_placed = kinds_in(others, "role", "count", "number", "after") or not others
            if is_counted or (is_placed and words.is_near_a_unit(squash(token.text))):
                return at + 1
    return 0


def _mend(tokens: list[Token]) -> None:
    """Settles the words whose meaning hangs on their neighbours."""
    has_species = any(token.kind in UNITS and not token.is_misspelled for token in tokens)
    has_role = kinds_in(tokens, "role")
    gap = Token("", "")
    for before, token, after in zip([gap, *tokens], tokens, [*tokens[1:], gap], strict=False):
        is_counted = before.kind in ("count", "number")
        if token.kind in UNITS and token.is_misspelled and has_species and not is_counted:
            token.kind = "unknown"
        elif squash(token.text) in RANKS and after.kind != "unknown" and not has_role:
            token.kind, token.terms = "role", [("role", "co")]
        elif token.kind in ("chat", "arrow") and token.text.lower() in ("for", "to", "->", "→"):
            if before.kind == "weapons" and after.kind in ("weapons", "filler"):
                token.kind = "instead"
            elif token.kind == "chat" and after.kind in ("price", "number"):
                token.kind = "filler"
        elif token.kind == "armor" and len(token.terms) > 1 and after.kind in ("colon", "dash"):
            token.kind = "filler"


def _mend_start(tokens: list[Token], words: Vocabulary, is_listing: bool) -> None:
    """What opens a line may be a count that is set apart, or a name that looks like more."""
    kinds = [token.kind for token in tokens[:4]]
    if kinds[:3] in (["open", "number", "close"], ["open", "count", "close"]):
        tokens[:3] = tokens[1:2]
    elif kinds[:2] in (["number", "dash"], ["number", "comma"]) and kinds_in(tokens[2:4], *WHO):
        if tokens[0].number <= 20 and (tokens[1].text in "\t|,;" or tokens[2].is_plural):
            del tokens[1]
    if is_listing or not tokens:
        return
    first, rest = tokens[0], tokens[1:]
    is_label = kinds_in(rest[:1], "open", "colon", "dash") and kinds_in(rest[1:4], *WHO)
    if first.kind in GEAR and is_label and first.text.istitle() and not first.is_plural:
        first.kind = first.kind if squash(first.text) in words.whole else "unknown"
    troopers = [token for token in tokens if token.terms[:1] == [("role", "trooper")]]
    is_heading = is_label and any(t.kind == "role" and t not in troopers[:1] for t in rest)
    lists_nothing = not (kinds_in(tokens, *UNITS, *GEAR) or counts_units(tokens))
    for token in (
        troopers if lists_nothing else troopers[:1] * (is_heading and troopers[:1] == [first])
    ):
        token.kind = (
            "unknown"
            if token.is_plural or len(tokens) > 1 or token.text.lower() != "trooper"
            else token.kind
        )


def _phrases(tokens: list[Token]) -> Iterator[tuple[Token | None, list[Token]]]:
    """The runs between breaks, each with the break before it."""
    mark: Token | None = None
    phrase: list[Token] = []
    for token in tokens:
        if token.kind in BREAKS:
            yield mark, phrase
            mark, phrase = token, []
        else:
            phrase.append(token)
    yield mark, phrase


def _with_names(line: str, phrase: list[Token], may_be_name: bool, is_label: bool) -> list[Token]:
    """A name is a few strange words that have capitals, follow “named”, or open the line."""
    found: list[Token] = []
    at = 0
    while at < len(phrase):
        end = at
        while end < len(phrase) and end - at <= LONGEST_NAME and _continues(phrase, at, end):
            end += 1
        run, before = phrase[at:end], found[-1].kind if found else ""
        is_followed = end < len(phrase) and phrase[end].kind in STRANGE
        is_plain = bool(run) and len(run) <= LONGEST_NAME and not is_followed
        is_titled = is_plain and all(t.text[0].isupper() for t in run if t.kind == "unknown")
        is_placed = is_plain and len(run) < SENTENCE and (before == "role" or (is_label and not at))
        if (is_plain and before == "called") or (may_be_name and (is_titled or is_placed)):
            found.append(Token("guessed", text_of(line, run), run[0].start))
        else:
            found += run or [phrase[at]]
        may_be_name &= phrase[at].kind not in (*GEAR, "has", *TALK)
        at = max(end, at + 1)
    return found


def _continues(phrase: list[Token], start: int, at: int) -> bool:
    """As in “Bob the Brave”."""
    token, after = phrase[at], phrase[at + 1 : at + 2]
    is_link = at > start and token.text.lower() in ("the", "of") and kinds_in(after, "unknown")
    return token.kind == "unknown" or is_link


def _parted(phrase: list[Token], first: int, is_question: bool) -> tuple[list[Token], list[Token]]:
    """What it lists, and its remark. That runs from the first strange word, and to the end unless
    it is one stray word or only leads up to the list."""
    rest = phrase[first + 1 :]
    if not kinds_in(phrase[first:], "hedge") and not is_question:
        if phrase[first].kind == "unknown" and kinds_in(rest, *THINGS):
            if not kinds_in(rest, *STRANGE):
                return phrase[:first] + rest, [phrase[first]]
        start = _list_at(rest)
        if start is not None and not kinds_in(phrase[:first], *THINGS):
            if not kinds_in(rest[start:], *STRANGE):
                return rest[start:], phrase[: first + 1 + start]
    return phrase[:first], phrase[first:]


def _list_at(tokens: list[Token]) -> int | None:
    """Where someone is first plainly listed: by their number, or by role and species."""
    pairs = enumerate(pairwise(token.kind for token in tokens))
    named = next((at for at, pair in pairs if set(pair) == {"role", "species"}), None)
    return min((at for at in (_count_at(tokens), named) if at is not None), default=None)


def _count_at(tokens: list[Token]) -> int | None:
    """Where a number of primates or vehicles is first given."""
    for at, token in enumerate(tokens):
        if token.kind in ("count", "number") and kinds_in(tokens[at + 1 : at + 3], *WHO):
            return at
    return None


def counts_units(tokens: list[Token]) -> bool:
    pairs = pairwise(tokens)
    return _count_at(tokens) is not None or any(
        first.kind in WHO and second.kind == "after" for first, second in pairs
    )
