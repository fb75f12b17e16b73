"""Reads the text list as it was exported, even if a chat app mangled it. Any other is `typed`."""

import re
from functools import cached_property

from core.errors import TooBig
from core.words import shortened
from roster.formats import as_exported
from roster.formats.draft import GAME, Draft, Reading, Shelf, require_our_game, version_in
from roster.formats.lexicon import Edited, squash
from roster.formats.numbers import PRICE, stated_price
from roster.formats.review import Review
from roster.formats.text_export import UNITS
from roster.formats.typed.outline import Outline
from roster.formats.typed.remarks import sift
from roster.formats.typed.squads import hand_over, read_members
from roster.formats.typed.stacks import Members
from roster.formats.typed.tokens import tokens_of
from roster.formats.typed.vocabulary import Vocabulary
from roster.rules.file import PrimateEntry, SquadEntry

_DECORATION = re.compile(r"^(?:[\s>#•·◦*_+–—-]|\d+[.)]\s)+")
_HEADING = re.compile(
    r"(troop|game|rulebook|budget|not legal|injuries|notes?"
    r"|platoon|(?:command\s+|standard\s+)?squad)"
    r"(?:\s*+:|(?:(?<=squad)|(?<=platoon))\s)(.*)",
    re.IGNORECASE,
)
_FENCE = re.compile(r"```\w*|\[/?(code|quote|spoiler)\]", re.IGNORECASE)
_LONGEST_LINE = 20_000
_MOST_LINES = 100_000


def is_export(text: str) -> bool:
    """Whether it starts as our own list does, whatever its names and notes look like."""
    return bool(re.match(r"\s*troop:.*\n\s*game:", text, re.IGNORECASE))


def _undecorated(line: str) -> str:
    """Without its bullet, its quote marks, or the Markdown that made it or its label bold."""
    lead = _DECORATION.match(line)
    rest = line[lead.end() :] if lead else line
    emphasis = re.search(r"[*_]{1,3}$", lead[0][-3:]) if lead else None
    return rest.replace(emphasis[0][::-1], "", 1) if emphasis else rest


def read(text: str, shelf: Shelf, review: Review | None = None) -> Reading:
    if text.count("\n") > _MOST_LINES:
        raise TooBig(f"A text list has at most {_MOST_LINES:,} lines.")
    raw = text.split("\n")
    lines = [
        (place, line, _HEADING.fullmatch(line))
        for place, each in enumerate(raw, 1)
        if (line := _undecorated(each.strip())).strip("=~") and not _FENCE.fullmatch(line)
    ]
    given = {heading[1].lower(): heading[2].strip() for _, _, heading in lines[::-1] if heading}
    require_our_game(given.get("game", GAME))
    draft = Draft(shelf, version := version_in(given.get("rulebook", "")), review)
    for draft.line, line, _ in lines:
        if len(line) > _LONGEST_LINE:
            draft.fail("This line is far too long.")
    draft.refuse_if_failed()
    if not version and not is_export(text):
        for _, line, heading in lines:
            is_note = heading and heading[1].lower().startswith("note")
            draft.count_words("" if is_note else line)
        outline = Outline(draft)
        values = {place: found[2].strip() for place, line, found in lines if found and ":" in line}
        for place, line in enumerate(raw, 1):
            outline.read(place, line[-_LONGEST_LINE:], values.get(place, ""))
        return outline.finish()
    reader = _TextReader(draft)
    first = next((place for place, _, heading in lines if heading), 0)
    for draft.line, line, heading in lines:
        if heading:
            reader.heading(squash(heading[1]), heading[2].strip())
        elif draft.line_number < first and not reader.starts_like_a_unit(line):
            draft.pass_over(f"“{shortened(line)}”, above the list")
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
        draft, name = self.draft, PRICE.sub("", value).strip()
        if kind == "troop":
            if self.is_named:
                draft.fail("A second troop starts here. Import one at a time.")
            self.is_named = True
            draft.describe(name=name)
            draft.stated_cost = stated_price(value)
        elif kind == "budget":
            draft.describe(budget=draft.number(value))
        elif kind in ("note", "notes"):
            if self.notes is None:
                draft.pass_over("a note, which only the troop and its primates can have")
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
        elif kind == "injuries":
            draft.pass_over("its injuries, which stay in its campaign")
        elif kind == "rulebook":
            draft.check_rulebook(value)

    def starts_like_a_unit(self, line: str) -> bool:
        first_word = re.split(r"[\s:,]", self.draft.repeated(line)[1])[0]
        return self.draft.lexicons.of(*UNITS).find(first_word) is not None

    def unit(self, line: str) -> None:
        draft, self.notes = self.draft, None
        if self.squad is None:
            draft.fail("Put a line such as “Squad: Alpha” above this one.")
            return
        before = len(self.squad.primates)
        try:
            section, fields = as_exported.from_line(PRICE.sub("", line), draft.lexicons)
        except Edited:
            self._edited(line, self.squad)
        else:
            (draft.add_vehicle if section == "vehicles" else draft.add_primate)(self.squad, fields)
        if len(self.squad.primates) > before:
            self.notes = []
            self.noted.append((draft.line_number, self.squad.primates[-1], self.notes))

    def _edited(self, line: str, squad: SquadEntry) -> None:
        draft, members = self.draft, Members()
        draft.count_words(line)
        tokens = tokens_of(line, self.words)
        read_members(draft, members, sift(line, tokens, self.words), lists_all=":" in line)
        if members.shared and not members.stacks:
            draft.fail("Put this on the line of the primate that it is for.")
        hand_over(draft, members, squad)

    @cached_property
    def words(self) -> Vocabulary:
        return Vocabulary(self.draft.book)

    def finish(self) -> Reading:
        draft = self.draft
        for draft.line, primate, notes in self.noted:
            if notes and draft.checked({"species": "", "notes": "\n".join(notes)}, PrimateEntry):
                primate.notes = "\n".join(notes)
        draft.line = 1
        draft.describe(notes="\n".join(self.troop_notes))
        return draft.finish()
