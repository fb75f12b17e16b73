"""A troop as it is being read from any format, with what went wrong on which line."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, islice
from typing import Any, NoReturn

from msgspec import Struct

from core.errors import LineError, Malformed, TooBig, Unreadable
from core.shapes import parse
from core.words import shortened
from roster.formats.lexicon import Lexicon, Lexicons, Term, squash
from roster.formats.numbers import to_number
from roster.formats.review import Doubt, Review, Said, in_words
from roster.rules.file import PlatoonEntry, PrimateEntry, SquadEntry, TroopFile, VehicleEntry
from roster.rules.troop import MOST_SPARES, require_at_most
from rulebooks.catalogue import Rulebook

GAME = "Monkeys With Guns"
MAX_ERRORS = 20
MAX_NOTICES = 200
MAX_WORDS = 100_000
MAX_LINES_SHOWN = 1000
UNNAMED = "Imported troop"

Shelf = Callable[[str | None], tuple[str, Rulebook]]
"""Finds a rulebook version by its id, or without one the newest starter."""


class Reading(Struct):
    """`notices` tell of whatever in the file was passed over."""

    file: TroopFile
    notices: list[str] = []
    stated_cost: float | None = None


class Draft:
    def __init__(self, shelf: Shelf, version: str | None, review: Review | None = None) -> None:
        self.review = review or Review()
        self.version, self.book = shelf(version)
        self.lexicons = Lexicons(self.book)
        self.line: int | Callable[[], int] = 1
        """Where the reader is. A function, for a format in which finding out takes work."""
        self.header: dict[str, Any] = {"format": 1, "name": UNNAMED}
        self.platoons: list[PlatoonEntry] = []
        self.notices: list[str] = []
        self.stated_cost: float | None = None
        self._errors: list[LineError] = []
        self._told: dict[tuple[int, str], None] = {}
        self._work = self._words = 0
        self._counts = {"squads": 0, "primates": 0, "vehicles": 0}

    @property
    def line_number(self) -> int:
        return self.line() if callable(self.line) else self.line

    def fail(self, message: str, nearest: str | None = None, path: str | None = None) -> None:
        error = LineError(self.line_number, message, nearest, path)
        self._errors.append(error)
        if len(self._errors) >= MAX_ERRORS:
            self._refuse()

    def pass_over(self, what: str) -> None:
        self.tell(f"passed over {shortened(what, 160)}")

    def tell(self, what: str) -> None:
        """Of something that was guessed or passed over on this line."""
        if len(self._told) <= MAX_NOTICES and (self.line_number, what) not in self._told:
            self._told[self.line_number, what] = None
            self.show(f"{what[0].upper()}{what[1:]}.", is_notice=True)

    def show(self, what: str, is_notice: bool = False) -> None:
        """What this line was read as, for the preview."""
        if self.review.text and self.line_number <= MAX_LINES_SHOWN:
            self.review.readings[self.line_number].append(Said(what, is_notice))

    def choose(self, words: str, choices: dict[str, str], guess: str | None = None) -> str:
        """The player's answer, or else the guess, which is by default the first choice."""
        doubt = self._doubt(words, choices, guess or next(iter(choices)))
        if not doubt.is_settled and len(self._told) <= MAX_NOTICES:
            self._told[doubt.line, f"took “{doubt.words}” for {choices[doubt.chosen]}"] = None
        return doubt.chosen

    def ask_about(self, words: str, *sections: str, near: Sequence[Term] = ()) -> Term | None:
        """What a name that the rulebook lacks stands for, if anything. `near` are the likeliest."""
        lexicon = self.lexicons.of(*sections)
        terms = list(near) or list(filter(None, [lexicon.nearest(words)]))
        choices = {"/".join(term): lexicon.spell(*term) for term in terms} | {"remark": "a remark"}
        doubt = self._doubt(words, choices, next(iter(choices)))
        if doubt.is_settled or self.review.takes_guesses:
            self.choose(words, choices)
        else:
            self._unknown(words, lexicon, terms[0] if terms else None)
        return next((term for term in terms if "/".join(term) == doubt.chosen), None)

    def _doubt(self, words: str, choices: dict[str, str], guess: str) -> Doubt:
        words = shortened(words)
        id = f"{self.line_number}-{squash(words)}-{squash(next(iter(choices)))}"
        answer = self.review.answers.get(id, "")
        chosen = answer if answer in choices else guess
        doubt = Doubt(id, self.line_number, words, choices, chosen, answer in choices)
        if len(self.review.doubts) < MAX_NOTICES:
            self.review.doubts[id] = doubt
        return doubt

    def count_words(self, text: str) -> None:
        """Before they are read one by one, which takes far longer."""
        self._words += sum(1 for _ in islice(re.finditer(r"\w+|\S", text), MAX_WORDS + 1))
        if self._words > MAX_WORDS:
            raise TooBig(f"A typed list or sheet has at most {MAX_WORDS:,} words and marks.")

    def count_work(self, items: int) -> None:
        """A few words can give gear to thousands, so it is counted as it is given."""
        self._work += items
        require_at_most("items", self._work // 2)

    def check_rulebook(self, named: str) -> None:
        """The draft was begun with the first rulebook id in the file, or else with the starter."""
        if version_in(named) not in (None, self.version):
            self.fail("The rulebook differs from the one on an earlier line.")
        elif not version_in(named) and squash(named) != squash(self.book.title):
            self.pass_over(f"the rulebook “{shortened(named)}”, which has no id")

    def term(self, text: str, *sections: str) -> Term:
        """What `text` names. If nothing, that is an error, and the key is empty."""
        lexicon = self.lexicons.of(*sections)
        if found := lexicon.find(text):
            return found
        self._unknown(text, lexicon, lexicon.nearest(text))
        return sections[0], ""

    def _unknown(self, text: str, lexicon: Lexicon, near: Term | None) -> None:
        hint = f" Did you mean “{lexicon.spell(*near)}”?" if near else ""
        self.fail(f"Unknown {lexicon.noun} “{shortened(text.strip())}”.{hint}", near and near[1])

    def key(self, text: str, section: str) -> str:
        return self.term(text, section)[1]

    def repeated(self, text: str) -> tuple[int, str]:
        """“2 AP”, “2x AP” and “AP ×2” are each two of “AP”."""
        if match := re.fullmatch(r"(\d{1,9})(?:\s*[x×]\s+|\s*×|\s+)(.+)", text, re.IGNORECASE):
            return int(match[1]), match[2]
        if match := re.fullmatch(r"(.+)\s[x×]\s?(\d{1,9})", text, re.IGNORECASE):
            return int(match[2]), match[1]
        return 1, text

    def copies(self, key: str, count: int) -> list[str]:
        if count > MOST_SPARES:
            self.fail(f"{count:,} of one thing is more than the limit of {MOST_SPARES}.")
        return [key] * min(count, MOST_SPARES)

    def number(self, text: str) -> float | None:
        try:
            return to_number(text)
        except ValueError as error:
            self.fail(str(error))
            return None

    def whole_number(self, text: str) -> float | None:
        number = self.number(text)
        return int(number) if number is not None and number.is_integer() else number

    def describe(self, **fields: Any) -> None:
        if self.checked({**self.header, "platoons": [], **fields}, TroopFile):
            self.header |= fields

    def add_platoon(self, name: str) -> PlatoonEntry:
        platoon = self.checked({"name": name, "squads": []}, PlatoonEntry) or PlatoonEntry("", [])
        self.platoons.append(platoon)
        self.show(f"Platoon: {name}")
        require_at_most("platoons", len(self.platoons))
        return platoon

    def add_squad(self, platoon: PlatoonEntry, name: str, kind: str) -> SquadEntry:
        fields = {"name": name, "kind": kind or "standard", "primates": []}
        squad = self.checked(fields, SquadEntry) or SquadEntry("", "standard", [])
        platoon.squads.append(squad)
        self.show(f"{'Command squad' if kind == 'command' else 'Squad'}: {name}")
        self._count("squads", 1)
        return squad

    def add_primate(self, squad: SquadEntry, fields: dict[str, Any]) -> PrimateEntry | None:
        fields = fields | {"role": fields.get("role") or "trooper"}
        primate: PrimateEntry | None = self.checked(fields, PrimateEntry)
        if primate:
            self._count("primates", primate.count)
            squad.primates.append(primate)
            self._show_unit(primate, primate.count)
        return primate

    def add_vehicle(self, squad: SquadEntry, fields: dict[str, Any]) -> None:
        """It takes the same fields as a primate, so that what a vehicle can't have is reported."""
        count = fields.pop("count", 1)
        for name in ("role", "fireteam", "armor", "talents", "notes"):
            if fields.pop(name, None) not in (None, "", []):
                self.fail(f"A vehicle has no {name}.")
        if not isinstance(count, int) or count < 1:
            self.fail("The count must be a whole number of at least 1.")
        elif vehicle := self.checked(fields, VehicleEntry):
            self._count("vehicles", count)
            squad.vehicles += [vehicle] * count
            self._show_unit(vehicle, count)

    def _show_unit(self, entry: PrimateEntry | VehicleEntry, count: int) -> None:
        if self.review.text and self.line_number <= MAX_LINES_SHOWN and not self.has_failed_here():
            self.show(in_words(entry, count, self.book))

    def has_failed_here(self) -> bool:
        return any(error.line == self.line_number for error in self._errors)

    def checked(self, fields: object, shape: Any) -> Any:
        try:
            return parse(fields, shape)
        except Malformed as error:
            self.fail(error.plain)
            return None

    def finish(self) -> Reading:
        self.refuse_if_failed()
        told = sorted(list(self._told)[:MAX_NOTICES], key=lambda notice: notice[0])
        notices = [f"Line {line}: {what}." for line, what in told]
        notices += ["More was guessed or passed over than can be listed."] * (
            len(self._told) > MAX_NOTICES
        )
        file = TroopFile(**self.header, rulebook=self.version, platoons=self.platoons)
        return Reading(file, notices + self.notices, self.stated_cost)

    def refuse_if_failed(self) -> None:
        if self._errors:
            self._refuse()

    def _count(self, what: str, more: int) -> None:
        self._counts[what] += more
        require_at_most(what, self._counts[what])

    def _refuse(self) -> NoReturn:
        raise Unreadable(*sorted(dict.fromkeys(self._errors), key=lambda error: error.line))


def require_our_game(name: str) -> None:
    if squash(GAME) not in squash(name):
        raise Malformed(f"This is a roster for {shortened(name, 100)}, and not for {GAME}.")


def version_in(text: str) -> str | None:
    """The rulebook's id from “Starter (0123456789abcdef)”."""
    found = re.search(r"\b[0-9a-f]{16}\b(?=\W*$)", text[-200:].lower())
    return found[0] if found else None


def runs(keys: Iterable[str]) -> list[tuple[str, int]]:
    """Repeats counted, but only side by side, so that the order survives."""
    return [(key, len(list(run))) for key, run in groupby(keys)]
