"""Tells a line's names and remarks from what it lists."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from roster.formats.lexicon import squash
from roster.formats.typed import senses
from roster.formats.typed.tokens import BREAKS, THINGS, WHO, Token, kinds_in, listing_at, text_of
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
    senses.settle(tokens, words, is_listing)
    sifted, prose = Sifted(), Sifted(remarks=[text_of(line, tokens)])
    is_question = bool(tokens) and tokens[-1].text == "?"
    if is_question and not is_listing and listing_at(tokens) is None:
        return prose
    has_species, has_who, has_gear = kinds_in(tokens, *UNITS), False, False
    for mark, phrase in _phrases(tokens):
        after = mark.kind if mark else ""
        sifted.tokens += [mark] if mark else []
        is_listing |= has_who and after == "colon"
        is_opening = mark is None and not is_listing
        if phrase and phrase[-1].kind == "comment":
            sifted.remarks.append(phrase.pop().text.strip(" /<-←#"))
        if not (is_listing or has_species or has_who) and (slip := _who_is_it(phrase, words)):
            stranger = Token("stranger", phrase[slip - 1].text, terms=[(k, "") for k in UNITS])
            sifted.tokens += [*phrase[: slip - 1], stranger]
            phrase, has_who = phrase[slip:], True
        may_be_name = kinds_in(phrase, *WHO) or not (has_gear or is_listing)
        kept, remark = _parted(_with_names(line, phrase, may_be_name, is_opening), is_question)
        if remark and is_opening and _is_prose(tokens, kept, remark):
            return prose
        if remark and is_listing and remark[0] is phrase[0] and _is_meant_as_gear(remark, after):
            sifted.tokens.append(Token("stranger", text_of(line, remark)))
        elif remark:
            sifted.remarks.append(text_of(line, remark))
        sifted.tokens += kept
        has_who |= kinds_in(kept, *UNITS)
        has_gear |= kinds_in(kept, *GEAR)
    return sifted


def _is_prose(tokens: list[Token], kept: list[Token], remark: list[Token]) -> bool:
    """For a statement whose first phrase has a remark."""
    is_talk = kinds_in(tokens, *TALK) and listing_at(tokens) is None
    is_sentence = is_talk or len(remark) >= SENTENCE or tokens[0].text.lower() == "the"
    is_described = kinds_in(kept, *UNITS) and kinds_in(kept, "role", *GEAR, "after")
    return is_sentence and not is_described and listing_at(kept) is None


def _is_meant_as_gear(words: list[Token], after: str) -> bool:
    """For strange words that are an item of a list, and may not be passed over lightly."""
    if after not in ("colon", "comma", "open") or len(words) > SENTENCE or kinds_in(words, *TALK):
        return False
    return after == "colon" or words[0].text[0].isupper() or len(words[0].text) <= 3


def _who_is_it(phrase: list[Token], words: Vocabulary) -> int:
    """Counting from 1, the strange word that stands where a species would, or else 0."""
    for at, token in enumerate(phrase[:3]):
        others = phrase[:at] + phrase[at + 1 :]
        if token.kind == "unknown" and not kinds_in(others, *STRANGE, *GEAR * (at > 1)):
            is_crowd = (
                phrase[0].kind == "number" and 1 < phrase[0].number <= 10 and token.text.istitle()
            )
            is_counted = at == 1 and (
                is_crowd or (phrase[0].kind == "count" and phrase[0].text[0].isdigit())
            )
            is_placed = kinds_in(others, "role", "count", "number", "after") or not others
            if is_counted or (is_placed and words.is_near_a_unit(squash(token.text))):
                return at + 1
    return 0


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


def _parted(phrase: list[Token], is_question: bool) -> tuple[list[Token], list[Token]]:
    """What it lists, and its remark.

    That runs from the first strange word to the end, unless it is one stray word or only leads up
    to the list.
    """
    first = next((at for at, token in enumerate(phrase) if token.kind in STRANGE), len(phrase))
    before, strange, rest = phrase[:first], phrase[first : first + 1], phrase[first + 1 :]
    if is_question or kinds_in(strange + rest, "hedge"):
        return before, strange + rest
    if kinds_in(strange, "unknown") and kinds_in(rest, *THINGS) and not kinds_in(rest, *STRANGE):
        return before + rest, strange
    start = None if kinds_in(before, *THINGS) else listing_at(rest)
    if start is not None and not kinds_in(rest[start:], *STRANGE):
        return rest[start:], before + strange + rest[:start]
    return before, strange + rest
