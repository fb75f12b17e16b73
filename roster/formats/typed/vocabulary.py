"""Every way to call a rulebook's entries: whole, shortened, by initials or by nickname."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from rapidfuzz import process
from rapidfuzz.distance import OSA

from roster.formats.lexicon import Term, names_in, nearest, squash
from roster.formats.typed.english import KEYWORDS, NICKNAMES, TOO_COMMON
from rulebooks.catalogue import Rulebook

UNITS = ("species", "vehicles")
GEAR = ("weapons", "ammo", "armor", "accessories", "talents")
MAX_WORDS = 5
"""In a name that can be shortened or found among other words."""
MAX_RESPELLED = 2000
SHORTEST_START = 4
_INITIALS = 2 * MAX_WORDS
_TAKEN = KEYWORDS.keys() | TOO_COMMON


class Vocabulary:
    def __init__(self, book: Rulebook) -> None:
        ranked = defaultdict[str, dict[Term, int]](dict)
        for section in ("role", *UNITS, *GEAR):
            for key, names in names_in(book, section):
                for form, distance in _forms(section, [*names, key]):
                    known = ranked[form].get((section, key), distance)
                    ranked[form][section, key] = min(distance, known)
        self.whole = {form for form, terms in ranked.items() if form and 0 in terms.values()}
        for nickname, name in NICKNAMES.items():
            if name in self.whole and nickname not in self.whole:
                ranked[nickname] = ranked[name]
        self._terms = {form: _best(terms) for form, terms in ranked.items() if form}
        long = (
            form for form, terms in self._terms.items() if len(form) > 5 and terms[0][0] != "role"
        )
        self._spelled = sorted({*self.whole, *long})
        self._units = [form for form in self._spelled if self._terms[form][0][0] in UNITS]
        self._respelled: dict[str, list[Term]] = {}

    def find(self, form: str) -> list[Term]:
        """The likeliest first. `form` is squashed, and may be a plural."""
        for singular in (form, form.removesuffix("s"), form.removesuffix("es")):
            if terms := self._terms.get(singular):
                return terms
        return []

    def is_plural(self, form: str) -> bool:
        return form not in self._terms

    def is_near_a_unit(self, form: str) -> bool:
        return len(form) > 4 and nearest(form.removesuffix("s"), self._units, 0.7) is not None

    def respelled(self, form: str) -> list[Term]:
        """What it would name but for one slip, or two in a long word."""
        if form not in self._respelled and len(form) > 4 and len(self._respelled) < MAX_RESPELLED:
            found = (
                process.extractOne(
                    word, self._spelled, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7)
                )
                for word in dict.fromkeys((form, form.removesuffix("s")))
                if len(word) > 4
            )
            self._respelled[form] = next((self._terms[near[0]] for near in found if near), [])
        return self._respelled.get(form, [])


def _forms(section: str, names: list[str]) -> Iterator[tuple[str, int]]:
    """Each with how far it is from a whole name."""
    for name in names:
        yield squash(name), 0
        words = [squash(word) for word in re.findall(r"[^\W_]+", name)]
        if section in ("role", "talents") or len(words) > MAX_WORDS:
            continue
        for count in range(1, len(words)):
            for kept in combinations(words, count):
                if len(form := "".join(kept)) > 2 and form not in _TAKEN:
                    # “Armor” is a kind of armor before it is Armor Piercing.
                    yield form, 2 * (len(words) - count) + (kept[-1] != words[-1])
        if len(words) > 1 and (initials := "".join(word[:1] for word in words)) not in KEYWORDS:
            yield initials, _INITIALS
        for word in words[:1] if section in UNITS or len(words) == 1 else []:
            shortest = SHORTEST_START - (section == "species")
            starts = (word[:end] for end in range(shortest, len(word)))
            yield from ((start, _INITIALS + 1) for start in starts if start not in KEYWORDS)


def _best(terms: dict[Term, int]) -> list[Term]:
    """All the ammo is kept, since the weapon tells “Incendiary” from “Incendiary Grenade”."""
    least = min(terms.values())
    ranked = sorted(terms, key=terms.__getitem__)
    is_ammo = ranked[0][0] == "ammo"
    return [term for term in ranked if terms[term] == least or (is_ammo and term[0] == "ammo")]
