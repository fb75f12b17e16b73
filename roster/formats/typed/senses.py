"""Settles the words whose meaning hangs on their neighbours."""

from itertools import takewhile

from roster.formats.lexicon import squash
from roster.formats.typed.english import RANKS
from roster.formats.typed.tokens import WHO, Token, counts_units, kinds_in
from roster.formats.typed.vocabulary import GEAR, UNITS, Vocabulary

LIKELY_SQUAD = 20
_AFTER_A_LABEL = ("open", "colon", "dash")


def settle(tokens: list[Token], words: Vocabulary, is_listing: bool) -> None:
    _by_neighbours(tokens)
    _opening_count(tokens)
    if tokens and not is_listing:
        _opening_label(tokens, words)


def _by_neighbours(tokens: list[Token]) -> None:
    sure = {
        at for at, token in enumerate(tokens) if token.kind in UNITS and not token.is_misspelled
    }
    has_role, gap = kinds_in(tokens, "role"), Token("", "")
    padded = [gap, *tokens, gap, gap]
    for at, token in enumerate(tokens):
        (before, _, after, later), word = padded[at : at + 4], token.text.lower()
        if (
            token.kind in UNITS
            and token.is_misspelled
            and not sure.isdisjoint(range(at - 2, at + 4))
        ):
            token.kind = token.kind if before.kind in ("count", "number") else "unknown"
        elif word in RANKS and after.kind != "unknown" and not has_role:
            token.kind, token.terms = "role", [("role", "co")]
        elif word in ("for", "to", "->", "→") and before.kind == "weapons":
            token.kind = "instead" if after.kind in ("weapons", "filler") else token.kind
        elif word in ("inc", "incl") and before.kind != "has" and kinds_in([after, later], "role"):
            if after.kind in ("role", "stop", "filler", "count", "number"):
                token.kind, after.kind = "among", "filler" if after.kind == "stop" else after.kind
        elif token.kind == "armor" and len(token.terms) > 1 and after.kind in ("colon", "dash"):
            token.kind = "filler"
        if token.kind == "chat" and word == "for" and after.kind in ("price", "number"):
            token.kind = "filler"


def _opening_count(tokens: list[Token]) -> None:
    """As in “(4) Baboons” or “4 | Baboon”."""
    kinds = [token.kind for token in tokens[:3]]
    if kinds in (["open", "number", "close"], ["open", "count", "close"]):
        tokens[:3] = tokens[1:2]
    elif kinds[:2] in (["number", "dash"], ["number", "comma"]) and kinds_in(tokens[2:4], *WHO):
        is_count = tokens[1].text in "\t|,;" or tokens[2].is_plural
        if is_count and tokens[0].number <= LIKELY_SQUAD:
            del tokens[1]


def _opening_label(tokens: list[Token], words: Vocabulary) -> None:
    """“Rocket (chimp)” has a name, and “Troops” or “The Lads” is a squad."""
    first, rest = tokens[0], tokens[1:]
    is_label = kinds_in(rest[:1], *_AFTER_A_LABEL) and kinds_in(rest[1:4], *WHO)
    if is_label and first.kind == "species" and first.is_plural and kinds_in(rest, "species"):
        first.kind = "unknown"
    if is_label and first.kind in ("magazine", "has", "added") and first.text.istitle():
        first.kind = "unknown"
    start = int(first.kind == "role")
    label = list(takewhile(lambda token: token.kind in ("unknown", *GEAR), tokens[start:][:3]))
    after = tokens[start + len(label) :][:4]
    is_name = kinds_in(label, "unknown") or not any(
        token.is_plural or squash(token.text) in words.whole for token in label
    )
    is_placed = kinds_in(after[:1], *_AFTER_A_LABEL) and kinds_in(after, *WHO)
    for token in label if is_name and is_placed and all(t.text.istitle() for t in label) else []:
        token.kind = "unknown"
    lists_nothing = not (kinds_in(tokens, *UNITS, *GEAR) or counts_units(tokens))
    for token in tokens:
        is_crowd = token.terms[:1] == [("role", "trooper")] and token.text.lower() != "trooper"
        if is_crowd and (lists_nothing or (token is first and is_label and kinds_in(rest, "role"))):
            token.kind = "unknown"
