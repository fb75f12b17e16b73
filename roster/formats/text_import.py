"""Reads the text list, as it was exported, retyped or mangled by a chat app."""

import re
from contextlib import suppress
from typing import Any

from core.errors import Malformed, TooBig
from core.words import shortened
from roster.formats.draft import GAME, Draft, Reading, Shelf, require_our_game, version_in
from roster.formats.lexicon import squash
from roster.formats.numbers import to_number
from roster.formats.text_export import EMPTY_MOUNT, FITTINGS, GEAR, UNARMED, UNITS
from roster.rules.file import PrimateEntry, SquadEntry
from roster.rules.troop import ROLE_NAMES

_DECORATION = re.compile(r"^(?:[\s>#•·◦*_+–—-]|\d+[.)]\s)+")
_HEADING = re.compile(
    r"(troop|game|rulebook|budget|notes?|platoon|(?:command\s+|standard\s+)?squad)"
    r"(?:\s*+:|(?:(?<=squad)|(?<=platoon))\s)(.*)",
    re.IGNORECASE,
)
_PRICE = re.compile(
    r"\[\s*([-−]?)(\d[\d.,]*+)\s*+(?:(?:of|/)\s*[\d.,]++\s*+)?(?:scrap|pts|points)?\s*\]\s*$",
    re.IGNORECASE,
)
# A name may hold quotation marks and colons, so it runs to the last mark that the gear follows.
_NAMED = re.compile(r"""([^"“”„:]*)["“”„](.*)["“”]([^"“”:]*+:[^"“”]*)""")
_NAMED_ONCE = re.compile(r"""([^"“”„:]*)["“”„](.*?)["“”](.*)""")
_SPARE = re.compile(r"spares?[\s:]+(.+)|(.+)\sspares?", re.IGNORECASE)
_ROLE = re.compile(rf"[\s,]({'|'.join(ROLE_NAMES)}|sgt\.?)$", re.IGNORECASE)
_FIRETEAM = re.compile(r"[\s,]fireteam\s*(\d{1,9})$", re.IGNORECASE)
_FENCE = re.compile(r"```\w*|\[/?(code|quote|spoiler)\]", re.IGNORECASE)
_LONGEST_LINE = 20_000
_MOST_LINES = 100_000
NOT_A_TROOP = (
    "This doesn't read as a troop. A text list has lines such as “Squad: Alpha”, and a "
    "spreadsheet has a header with a Species column."
)


def is_export(text: str) -> bool:
    """Whether it starts as our own list does, whatever its names and notes look like."""
    return bool(re.match(r"\s*troop:.*\n\s*game:", text, re.IGNORECASE))


def _undecorated(line: str) -> str:
    """Without its bullet, its quote marks, or the Markdown that made it or its label bold."""
    lead = _DECORATION.match(line)
    rest = line[lead.end() :] if lead else line
    emphasis = re.search(r"[*_]{1,3}$", lead[0][-3:]) if lead else None
    return rest.replace(emphasis[0][::-1], "", 1) if emphasis else rest


def read(text: str, shelf: Shelf) -> Reading:
    if text.count("\n") > _MOST_LINES:
        raise TooBig(f"A text list has at most {_MOST_LINES:,} lines.")
    lines = [
        (place, line, _HEADING.fullmatch(line))
        for place, raw in enumerate(text.split("\n"), 1)
        if (line := _undecorated(raw.strip())).strip("=~") and not _FENCE.fullmatch(line)
    ]
    if not any(heading for _, _, heading in lines):
        raise Malformed(NOT_A_TROOP)
    given = {heading[1].lower(): heading[2].strip() for _, _, heading in lines[::-1] if heading}
    require_our_game(given.get("game", GAME))
    reader = _TextReader(Draft(shelf, version_in(given.get("rulebook", ""))))
    first = next((place for place, _, heading in lines if heading), 0)
    for place, line, heading in lines:
        reader.draft.line = place
        if len(line) > _LONGEST_LINE:
            reader.draft.fail("This line is far too long.")
        elif heading:
            reader.heading(squash(heading[1]), heading[2].strip())
        elif place < first and not reader.starts_like_a_unit(line):
            reader.draft.pass_over(f"“{shortened(line)}”, above the list")
        else:
            reader.unit(line)
    return reader.finish()


class _TextReader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.squad: SquadEntry | None = None
        self.troop_notes: list[str] = []
        self.notes: list[str] | None = self.troop_notes
        """Where a note goes: to the troop until a platoon starts, then to the last primate."""
        self.noted: list[tuple[int, PrimateEntry, list[str]]] = []
        self.is_named = False

    def heading(self, kind: str, value: str) -> None:
        draft, name = self.draft, _PRICE.sub("", value).strip()
        if kind == "troop":
            if self.is_named:
                draft.fail("A second troop starts here. Import one at a time.")
            self.is_named = True
            draft.describe(name=name)
            if price := _PRICE.search(value):
                with suppress(ValueError):
                    draft.stated_cost = to_number(price[2]) * (-1 if price[1] else 1)
        elif kind == "budget":
            draft.describe(budget=draft.number(value))
        elif kind in ("note", "notes"):
            if self.notes is None:
                draft.fail("Only the troop and its primates can have notes.")
            else:
                self.notes.append(value)
        elif kind == "platoon":
            draft.add_platoon(name)
            self.squad = self.notes = None
        elif kind.endswith("squad"):
            platoon = draft.platoons[-1] if draft.platoons else draft.add_platoon("First Platoon")
            self.squad, self.notes = (
                draft.add_squad(platoon, name, kind.removesuffix("squad")),
                None,
            )
        elif kind == "rulebook":
            draft.check_rulebook(value)

    def starts_like_a_unit(self, line: str) -> bool:
        first_word = re.split(r"[\s:,]", self.draft.repeated(line)[1])[0]
        return self.draft.lexicons.of(*UNITS).find(first_word) is not None

    def unit(self, line: str) -> None:
        draft, line, name = self.draft, _PRICE.sub("", line), ""
        if named := _NAMED.fullmatch(line) or _NAMED_ONCE.fullmatch(line):
            line, name = f"{named[1]}{named[3]}", named[2]
        who, _, gear = line.partition(":")
        count, who = draft.repeated(who.strip())
        fields: dict[str, Any] = {"name": name, "count": count}
        if team := _FIRETEAM.search(who):
            fields["fireteam"], who = int(team[1]), who[: team.start()].rstrip(" ,")
        if role := _ROLE.search(who):
            fields["role"], who = draft.key(role[1], "role"), who[: role.start()]
        section, key = draft.term(who, *UNITS)
        fields |= self._gear(gear, has_mounts=section == "vehicles")
        if not key:
            self.notes = []
            return
        self.notes = None
        if self.squad is None:
            draft.fail("Put a line such as “Squad: Alpha” above this one.")
        elif section == "vehicles":
            draft.add_vehicle(self.squad, {"vehicle": key, **fields})
        elif primate := draft.add_primate(self.squad, {"species": key, **fields}):
            self.notes = []
            self.noted.append((draft.line_number, primate, self.notes))

    def finish(self) -> Reading:
        draft = self.draft
        for draft.line, primate, notes in self.noted:
            if notes and draft.checked({"species": "", "notes": "\n".join(notes)}, PrimateEntry):
                primate.notes = "\n".join(notes)
        draft.line = 1
        draft.describe(notes="\n".join(self.troop_notes))
        return draft.finish()

    def _gear(self, text: str, *, has_mounts: bool) -> dict[str, Any]:
        gear: dict[str, list[Any]] = {}
        for item in re.finditer(r"(?:[^,;(]|\([^)]*\)?)+", text):
            name, _, fittings = item[0].strip().removesuffix(")").partition("(")
            if not squash(name + fittings):
                continue
            if not fittings and squash(name) in (UNARMED, "none", squash(EMPTY_MOUNT)):
                gear.setdefault("weapons", []).extend([None] * has_mounts)
                continue
            count, name = self.draft.repeated(name.strip())
            if self._is_fitting(name):
                if held := next(reversed(gear.get("weapons", [])), None):
                    self._fit(held, item[0].strip())
                else:
                    self.draft.fail(f"Name the weapon before “{shortened(name)}”.")
                continue
            section, key = self.draft.term(name, *GEAR)
            if key and section != "weapons" and fittings:
                self.draft.fail(f"Only a weapon takes “({shortened(fittings)})”.")
            for copy in self.draft.copies(key, count):
                bought = self._weapon(copy, fittings) if section == "weapons" else copy
                gear.setdefault(section, []).append(bought)
        return gear

    def _is_fitting(self, name: str) -> bool:
        """Ammo or an accessory that was listed after its weapon, and not in its brackets."""
        words = self.draft.lexicons
        if words.of(*GEAR).find(name):
            return False
        return bool(_SPARE.fullmatch(name) or words.of(*FITTINGS).find(name))

    def _weapon(self, key: str, fittings: str) -> dict[str, Any]:
        weapon: dict[str, Any] = {"weapon": key, "spares": [], "accessories": []}
        for fitting in filter(None, map(str.strip, re.split("[,;+]", fittings))):
            self._fit(weapon, fitting)
        return weapon

    def _fit(self, weapon: dict[str, Any], fitting: str) -> None:
        draft = self.draft
        count, name = draft.repeated(fitting)
        if spare := _SPARE.fullmatch(name):
            weapon["spares"] += draft.copies(draft.key(spare[1] or spare[2], "ammo"), count)
            return
        section, found = draft.term(name, *FITTINGS)
        if section == "accessories":
            weapon["accessories"] += draft.copies(found, count)
        elif "ammo" in weapon or count != 1:
            draft.fail(f"A weapon has one load. For a spare, write “spare {shortened(name)}”.")
        else:
            weapon["ammo"] = found
