"""A rulebook's entries by whatever people call them: `hi-ex`, HI-EX or High Explosive."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from unicodedata import normalize

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.words import listed, shortened
from roster.rules.troop import ROLE_NAMES
from rulebooks.catalogue import Rulebook

Term = tuple[str, str]
"""A section of the rulebook, and a key in it."""

NOUNS = {
    "weapons": "weapon",
    "accessories": "accessory",
    "vehicles": "vehicle",
    "talents": "talent",
}

# Names that the text list and the spreadsheet would take for their own punctuation or words.
_UNSAFE = re.compile(
    r"""[,;:+|"“”„()\[\]]|^[\W\d_]|\s$"""
    r"|^(spares?|notes?|squad|platoon|command|standard|troop|game|budget|rulebook)\b"
    r"|\b(co|xo|specialist|sergeant|sgt\.?|trooper|fireteam\s*\d+|spares?)$|(^|\s)[x×]\s?\d+$",
    re.IGNORECASE,
)
_NOTHING = ("", "none", "unarmed", "emptymount")
_WORDS: dict[str, dict[str, list[str]]] = {
    "role": {role: [name] for role, name in ROLE_NAMES.items()},
    "kind": {"command": ["Command", "Command squad"], "standard": ["Standard", "Standard squad"]},
}
_WORDS["role"]["co"].append("Commanding officer")
_WORDS["role"]["xo"].append("Executive officer")
_WORDS["role"]["sergeant"].append("Sgt")


def squash(text: str) -> str:
    """Only its letters and digits, less case and accents."""
    return re.sub(r"[\W_]", "", normalize("NFKD", text).casefold()).replace("armour", "armor")


def nearest(word: str, known: Iterable[str], least: float = 0.66) -> str | None:
    """One in which at `least` that share of the letters is right."""
    near = process.extractOne(
        word, list(known), scorer=OSA.normalized_similarity, score_cutoff=least
    )
    return near[0] if near else None


class Edited(Exception):
    """A line or a row is not as it was exported, and must be read as if it were typed."""


class Lexicon:
    """The entries of some sections, which one place in a file may name."""

    def __init__(self, book: Rulebook, *sections: str) -> None:
        self.noun = listed((NOUNS.get(section, section) for section in sections), "or")
        # The last spelling is always safe: it has no space for a count or a role to follow.
        self._spellings = {
            (section, key): [*names, key, f"{section}/{key}"]
            for section in sections
            for key, names in names_in(book, section)
        }
        self._exact: dict[str, Term] = {}
        self._loose: dict[str, Term] = {}
        # Where two entries share a spelling, a key wins over a name.
        for position in (-1, -2, 0, 1):
            for term, spellings in self._spellings.items():
                self._exact.setdefault(spellings[position], term)
                self._loose.setdefault(squash(spellings[position]), term)

    def find(self, text: str) -> Term | None:
        word = squash(text)
        found = self._exact.get(text.strip()) or self._loose.get(word)
        return found or self._loose.get(word.removesuffix("s")) if word else found

    def nearest(self, text: str) -> Term | None:
        near = nearest(squash(shortened(text)), self._loose)
        return self._loose[near] if near else None

    def spell(self, section: str, key: str) -> str:
        """The most readable spelling that `find` leads back from."""
        spellings = self._spellings[section, key]
        safe = (s for s in spellings if section in _WORDS or _is_safe(s))
        return next((s for s in safe if self.find(s) == (section, key)), spellings[-1])


class Lexicons:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._made: dict[tuple[str, ...], Lexicon] = {}

    def of(self, *sections: str) -> Lexicon:
        if sections not in self._made:
            self._made[sections] = Lexicon(self._book, *sections)
        return self._made[sections]

    def exactly(self, text: str, *sections: str) -> Term:
        if (found := self.of(*sections).find(text)) is None:
            raise Edited
        return found


def _is_safe(name: str) -> bool:
    return squash(name) not in _NOTHING and not _UNSAFE.search(name)


def names_in(book: Rulebook, section: str) -> Iterator[tuple[str, list[str]]]:
    if section in _WORDS:
        yield from _WORDS[section].items()
        return
    entries: Mapping[str, Any] = getattr(book, section)
    for key, entry in entries.items():
        yield key, [name for name in (getattr(entry, "short", None), entry.name) if name]
