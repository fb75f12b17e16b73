"""A line as what it names, counts and prices, with the punctuation between."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from roster.formats.lexicon import Term, squash
from roster.formats.typed.english import ABBREVIATED, KEYWORDS, NUMBERS, SHORT_WORDS
from roster.formats.typed.vocabulary import GEAR, MAX_WORDS, UNITS, Vocabulary

WHO = (*UNITS, "role")
THINGS = (*WHO, *GEAR)
BREAKS = ("comma", "colon", "dash", "open", "close", "stop", "plus", "price", "arrow")

_AMOUNT = r"[-−]?\d{1,9}(?:[.,]\d{1,3})?"
_SCRAP = r"(?:scrap(?!\W?(?:metal|armo))|pts?|points?|sc|s|p)\b"
_PIECE = re.compile(
    rf"""(?P<comment>(?://|<-|←|\s\#\s|\s--\s(?=[a-z]+\s[a-z]+\s[a-z]+\s[a-z])).*)
    |(?P<name>["“”„«][^"“”„«»]{{1,200}}["“”»]|(?<!\w)['‘][^\W\d][^'‘’]{{0,60}}['’](?!\w))
    |(?P<price>(?<![\w.,]){_AMOUNT}(?:\s?(?:/|of)\s?\d{{1,9}})?\s?{_SCRAP}
        |(?:[=@$]|\b(?:cost|costs|pts|points|scrap)\s?:)\s?{_AMOUNT}(?:\s?{_SCRAP}|(?!\d|\s?[^\W\d]))
        |(?<![\w.,])\d{{1,9}}(?:\.\d{{1,3}}|\s?/\s?\d{{3,9}})(?![\w.]))
    |(?P<before>(?<!\w)\d{{1,9}}\s?[x×*](?![^\W\d]{{1,2}}\b|\d))
    |(?P<after>(?:(?<![^\W\d])x|[×*])\s?\d{{1,9}}\b)
    |(?P<word>w/o\b|n/a\b|[^\W_]+(?:['’][^\W_]{{1,2}}\b)?)
    |(?P<arrow>[-=]+>|→)
    |(?P<colon>:|=)|(?P<open>[(\[{{])|(?P<close>[)\]}}])|(?P<plus>\+)|(?P<both>&)
    |(?P<dash>(?<!\w)[-–—]+|[-–—]+(?!\w)|[–—|\t])
    |(?P<comma>[,;·•]|(?<!\bw)/)|(?P<stop>[!?]|\.(?!\S))""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELLED_OUT = {"w/o": "without", "n/a": "nothing"} | SHORT_WORDS


@dataclass(slots=True)
class Token:
    """`kind` is a section of the rulebook, a keyword, a break, `count`, `name` or `unknown`."""

    kind: str
    text: str
    start: int = 0
    terms: list[Term] = field(default_factory=list)
    number: float = 0
    is_plural: bool = False
    is_misspelled: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens_of(line: str, words: Vocabulary) -> list[Token]:
    pieces = [Token(m.lastgroup or "", m[0], m.start()) for m in _PIECE.finditer(line)]
    dots = {p.end for p in pieces if p.text.lower() in ABBREVIATED}
    pieces = [p for p in pieces if not (p.text == "." and p.start in dots)]
    found: list[Token] = []
    at = 0
    while at < len(pieces):
        token, length = _phrase(line, pieces, at, words)
        is_abbreviated = token.text == "." and found and found[-1].kind == "role"
        is_again = (
            bool(found) and token.kind in (*UNITS, "armor") and found[-1].terms == token.terms
        )
        is_again |= token.text.lower() == "shells" and kinds_in(found[-1:], "ammo")
        if not (is_abbreviated or is_again):
            found.extend(_classified(token, is_glued=line[token.end : token.end + 1] == "-"))
        at += length
    return found


def _phrase(line: str, pieces: list[Token], at: int, words: Vocabulary) -> tuple[Token, int]:
    """The longest run of words from there that means something, and its length."""
    first, forms = pieces[at], [""]
    if first.kind != "word":
        return first, 1
    for piece in pieces[at : at + MAX_WORDS]:
        if piece.kind != "word":
            break
        forms.append(forms[-1] + _form(piece.text))

    def token(kind: str, length: int, terms: list[Term], **facts: bool) -> tuple[Token, int]:
        text = line[first.start : pieces[at + length - 1].end]
        return Token(kind, text, first.start, terms, **facts), length

    lengths = range(len(forms) - 1, 0, -1)
    for length in lengths:
        form = forms[length]
        # “HE” is ammo, where “he” is only a word.
        is_initials = form == "he" and first.text == "HE"
        if form in KEYWORDS and form not in words.whole and not is_initials:
            return token(KEYWORDS[form], length, [])
        if terms := words.find("highexplosive" if is_initials else form):
            if length == 1 and len(forms) > 2 and (slip := _slip_after(forms, terms, words)):
                return token(slip[0][0], 2, slip, is_misspelled=True)
            return token(terms[0][0], length, terms, is_plural=words.is_plural(form))
    for length in (
        lengths[-3:] if first.text[0].isalpha() and forms[1] and forms[1] not in NUMBERS else []
    ):
        is_padded = length > 1 and len(forms[length]) - len(forms[length - 1]) < 3
        if not is_padded and (terms := words.respelled(forms[length])):
            return token(terms[0][0], length, terms, is_misspelled=True)
    return first, 1


def _form(word: str) -> str:
    word = _SPELLED_OUT.get(word.lower(), word.lower())
    return word.replace("armour", "armor") if word.isascii() and word.isalnum() else squash(word)


def _slip_after(forms: list[str], terms: list[Term], words: Vocabulary) -> list[Term]:
    """For a name whose first word is right and whose second is not, as in “grenade lancher”."""
    second = forms[2].removeprefix(forms[1])
    if len(second) < 4 or second in KEYWORDS or words.find(second):
        return []
    return words.respelled(forms[2])


def _classified(token: Token, is_glued: bool) -> Iterator[Token]:
    if token.kind in ("before", "after", "price"):
        amount = re.search(_AMOUNT, token.text)
        token.number = float(amount[0].replace(",", ".").replace("−", "-")) if amount else 0
        token.kind = "count" if token.kind == "before" else token.kind
    elif token.kind == "name":
        token.text, token.start = token.text[1:-1], token.start + 1
    elif token.kind == "word":
        joined = re.fullmatch(r"([a-z]+)(\d{1,3})", token.text.lower())
        if re.fullmatch(r"\d{1,9}", token.text):
            token.kind, token.number = "number", int(token.text)
        elif token.text.lower() in NUMBERS and not is_glued:
            token.kind, token.number = "count", NUMBERS[token.text.lower()]
        elif joined and KEYWORDS.get(joined[1]) in ("squad", "platoon", "fireteam"):
            yield Token(KEYWORDS[joined[1]], token.text[: len(joined[1])], token.start)
            token = Token("number", joined[2], token.start + len(joined[1]), number=int(joined[2]))
        else:
            token.kind = "unknown"
    yield token


def kinds_in(tokens: list[Token], *kinds: str) -> bool:
    return not {token.kind for token in tokens}.isdisjoint(kinds)


def text_of(line: str, tokens: list[Token]) -> str:
    return line[tokens[0].start : tokens[-1].end] if tokens else ""


def counts_units(tokens: list[Token]) -> bool:
    is_after = (first.kind in WHO and second.kind == "after" for first, second in pairwise(tokens))
    return _count_at(tokens) is not None or any(is_after)


def listing_at(tokens: list[Token]) -> int | None:
    """Where someone is first plainly listed: by their number, or by role and species."""
    pairs = enumerate(pairwise(token.kind for token in tokens))
    named = next((at for at, pair in pairs if set(pair) == {"role", "species"}), None)
    return min((at for at in (_count_at(tokens), named) if at is not None), default=None)


def _count_at(tokens: list[Token]) -> int | None:
    for at, token in enumerate(tokens):
        if token.kind in ("count", "number") and kinds_in(tokens[at + 1 : at + 3], *WHO):
            return at
    return None
