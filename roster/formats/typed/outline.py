"""Finds a typed list's title, platoons and squads, and which lines belong to each."""

import re

from core.errors import Malformed
from roster.formats.draft import Draft, Reading
from roster.formats.numbers import stated_price
from roster.formats.typed.groups import Group, Groups
from roster.formats.typed.headings import Heading, heading_in, statements, title_of
from roster.formats.typed.markup import Line, unmarked
from roster.formats.typed.remarks import TALK, Sifted, sift
from roster.formats.typed.squads import OFFICERS, read_members
from roster.formats.typed.stacks import Stack
from roster.formats.typed.tokens import (
    BREAKS,
    THINGS,
    WHO,
    Token,
    counts_units,
    kinds_in,
    text_of,
    tokens_of,
)
from roster.formats.typed.vocabulary import GEAR, Vocabulary
from roster.rules.troop import require_at_most

LONGEST_TITLE = 8
NOT_A_TROOP = (
    "This doesn't read as a troop: no line lists a primate, as “4x Baboon” would, and there is no "
    "spreadsheet's header."
)
_LABEL = re.compile(
    r"(?:(?P<troop>troop|army|list|tribe|warband|(?:troop|army|list) name)|(?P<budget>budget|limit)"
    r"|(?P<note>notes?)|(?P<name>name)|(?P<rulebook>rulebook)|game)\s*+:(?P<value>.*)",
    re.IGNORECASE,
)
_FIELD = re.compile(r"(species|role|rank)\s*:", re.IGNORECASE)
"""It tells more of the primate above."""


class Outline:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.words, self.groups = draft, Vocabulary(draft.book), Groups(draft)
        self.titles: list[Group] = []
        """Lines that list nothing, and name whatever comes next."""
        self.troop_notes: list[str] = []
        self.totals: list[float] = []
        self.is_named = self.is_labelled = self.is_after_gap = False
        self.paragraph_line = 0

    def read(self, number: int, raw: str, value: str) -> None:
        self.draft.line, line = number, unmarked(number, raw, value)
        self.paragraph_line = number if self.is_after_gap else self.paragraph_line
        for struck in line.struck:
            self.draft.pass_over(f"“{struck}”, which is struck out")
        line.depth += bool(_FIELD.match(line.text))
        if (label := _LABEL.fullmatch(line.text)) and not self._lists_anyone(label):
            self._label(label, line.value or label["value"].strip())
        else:
            for statement in filter(None, statements(tokens_of(line.text, self.words))):
                self._statement(line, statement)
        self.is_after_gap = not line.text

    def finish(self) -> Reading:
        draft = self.draft
        self._drop_titles()
        if not (self.is_labelled or any(platoon.is_wanted for platoon in self.groups.platoons)):
            draft.refuse_if_failed()
            raise Malformed(NOT_A_TROOP)
        self.groups.finish()
        draft.line = 1
        draft.describe(notes="\n".join(self.troop_notes))
        draft.stated_cost = self.totals[0] if len(set(self.totals)) == 1 else None
        return draft.finish()

    def _lists_anyone(self, label: re.Match[str]) -> bool:
        """As “List: 5 baboons” does."""
        return bool(label["troop"]) and counts_units(tokens_of(label["value"], self.words))

    def _label(self, label: re.Match[str], value: str) -> None:
        draft, squad = self.draft, self.groups.squad
        if label["name"] and squad:
            squad.members.stacks.append(Stack(draft.line_number, name=value))
            require_at_most("primates", len(squad.members.stacks))
        elif (label["troop"] or label["name"]) and value:
            if self.is_labelled:
                draft.fail("A second troop starts here. Import one at a time.")
            self.is_labelled = True
            self._name_troop(title_of(value, is_literal=True))
            self.totals += [price] if (price := stated_price(value)) is not None else []
        elif label["budget"]:
            draft.describe(budget=draft.number(re.sub(r"(?i)\s*(pts|points)$", "", value)))
        elif label["rulebook"]:
            draft.check_rulebook(value)
        elif label["note"]:
            last = squad.members.stacks[-1] if squad and squad.members.stacks else None
            is_primates = last and not last.is_vehicle
            (last.family[0].notes if last and is_primates else self.troop_notes).append(value)
            draft.show("A note")

    def _name_troop(self, name: str) -> None:
        self.is_named = True
        self.draft.describe(name=name)
        self.draft.show("The troop's name")

    def _statement(self, line: Line, tokens: list[Token]) -> None:
        if kinds_in(tokens[:2], "total") and not counts_units(tokens):
            amounts = [token.number for token in tokens if token.kind in ("price", "number")]
            self.totals += amounts[:1] * tokens[0].text.lower().startswith(("total", "grand"))
            self.draft.show("A total")
            return
        has_heading, squad = False, self.groups.squad
        if not (tokens[0].kind == "same" and squad and not squad.members.stacks):
            tokens, has_heading = self._headings(line, tokens)
        if tokens := self._as_copy(line, tokens):
            sifted = sift(line.text, list(tokens), self.words)
            if has_heading:
                self._members(line, sifted, in_heading=True)
            else:
                self._body(line, tokens, sifted)

    def _headings(self, line: Line, tokens: list[Token]) -> tuple[list[Token], bool]:
        """Begins its platoon and its squad. Gives what is left, and whether that is a squad's."""
        is_whole_line = tokens[0].start == 0 and not re.search(r"\w", line.text[tokens[-1].end :])
        while found := heading_in(line.text, tokens, self.draft.book.title):
            heading, tokens = found
            if heading.is_labelled and line.value and is_whole_line:
                heading.name = title_of(line.value, is_literal=True)
            self._drop_titles()
            self.groups.begin(Group(heading, line.number, line.depth))
            is_whole_line = False
            if heading.remark:
                self.draft.pass_over(f"“{heading.remark}”")
            if heading.level == "squad":
                return tokens, True
        return tokens, False

    def _as_copy(self, line: Line, tokens: list[Token]) -> list[Token]:
        """Takes “same as Alpha” off the start, for a squad that is still empty."""
        squad = self.groups.squad
        if not (kinds_in(tokens[:1], "same") and squad and not squad.members.stacks):
            return tokens
        ends = (at for at, token in enumerate(tokens) if token.kind in (*BREAKS, "chat", "has"))
        end = next(ends, len(tokens))
        return (
            tokens[end:]
            if self.groups.copy_into(squad, text_of(line.text, tokens[1:end]))
            else tokens
        )

    def _body(self, line: Line, tokens: list[Token], sifted: Sifted) -> None:
        if self._is_title(line, tokens, sifted):
            species = next((token for token in tokens if token.kind == "species"), None)
            name = title_of(line.text[tokens[0].start : tokens[-1].end + 1])
            self.titles.append(
                Group(Heading("squad", name, species=species), line.number, line.depth)
            )
            self._drop_titles(keep=2)
        elif self._lists_something(line, sifted):
            self._find_squad(line, sifted.tokens)
            self._members(line, sifted)
        elif any(token.kind not in ("number", "filler", *BREAKS) for token in tokens):
            self.draft.pass_over(f"“{text_of(line.text, tokens)}”")

    def _lists_something(self, line: Line, sifted: Sifted) -> bool:
        """Gear alone is talk, if it comes with other words and is not set under anyone."""
        if kinds_in(sifted.tokens, *WHO, "stranger", "fireteam"):
            return True
        is_under = line.is_item or self._is_under(line)
        has_more = bool(sifted.remarks) or kinds_in(sifted.tokens, "guessed")
        return kinds_in(sifted.tokens, *GEAR, "unarmed", "spare") and (is_under or not has_more)

    def _is_under(self, line: Line) -> bool:
        stacks = self.groups.squad.members.stacks if self.groups.squad else []
        return bool(stacks) and line.depth > stacks[-1].depth

    def _is_title(self, line: Line, tokens: list[Token], sifted: Sifted) -> bool:
        """A few words that list no one, such as “Red Fangs (400)”, “Lemurs” or “Baboon Brigade”."""
        squad = self.groups.squad
        words = [token for token in tokens if token.text[0].isalpha() or token.kind == "name"]
        is_talk = kinds_in(words[:1], *TALK) or sum(token.kind in TALK for token in words) > 1
        lists = (
            counts_units(tokens)
            or kinds_in(sifted.tokens, "stranger")
            or kinds_in(words[:1], "fireteam")
        )
        if is_talk or lists or tokens[-1].text in ("?", ",") or not 0 < len(words) <= LONGEST_TITLE:
            return False
        if squad and line.depth > squad.depth:
            return False
        if not (things := [token for token in tokens if token.kind in THINGS]):
            return kinds_in(tokens, "unknown", "name")
        if len(things) > 1 or kinds_in(tokens[:-1], "count", "has", "fireteam"):
            return False
        is_apart = squad is None or (self.is_after_gap and bool(squad.members.stacks))
        has_count = any(token.kind == "number" and token.number <= 10 for token in tokens)
        if things[0].kind in GEAR and len(words) == 1:
            return self.is_after_gap and is_apart and not line.is_item and things[0].is_plural
        if things[0].is_plural and things[0].kind == "species" and not has_count:
            return is_apart or not line.is_item
        may_name_it = things[0].kind == "role" or (things[0].kind == "vehicles" and squad)
        return (
            is_apart and not (line.is_item or may_name_it) and kinds_in(words[:3], "unknown", "has")
        )

    def _drop_titles(self, keep: int = 0) -> None:
        """The first of the list names the troop, and any other names nothing."""
        here = self.draft.line
        while len(self.titles) > keep:
            title = self.titles.pop(0)
            self.draft.line = title.line
            if self.is_named or self.groups.platoons:
                self.draft.pass_over(f"“{title.heading.name}”")
            else:
                self._name_troop(title.heading.name)
        self.draft.line = here

    def _take_title(self) -> Group:
        self._drop_titles(keep=1)
        here, title = self.draft.line, self.titles.pop()
        self.draft.line = title.line
        self.draft.tell(f"took “{title.heading.name}” for a squad's name")
        self.draft.line = here
        return title

    def _find_squad(self, line: Line, tokens: list[Token]) -> None:
        """Begins one where the list has no heading for it."""
        groups, squad = self.groups, self.groups.squad
        is_empty = squad is not None and not squad.members.stacks
        has_primates = kinds_in(tokens, "species", "role") or any(
            token.kind == "stranger" and token.terms for token in tokens
        )
        if self.titles and has_primates and not is_empty:
            groups.begin(self._take_title())
            return
        if self.titles and has_primates and squad and squad.heading.is_unnamed:
            title = self._take_title().heading
            squad.heading.name, squad.heading.species = title.name, title.species
        self._drop_titles()
        if not is_empty and self._opens_with_a_squad(line, tokens):
            groups.begin(Group(Heading("squad", tokens.pop(0).text), line.number, line.depth))
        elif squad is None:
            groups.begin_unnamed(line.number, max(line.depth - 1, 0))
        elif self._has_another_leader(squad, tokens):
            self._split(squad, line)

    def _opens_with_a_squad(self, line: Line, tokens: list[Token]) -> bool:
        """As in “Alpha: 5 baboons”."""
        squad, rest = self.groups.squad, [token for token in tokens[1:] if token.kind != "filler"]
        if (squad and line.depth > squad.depth) or not kinds_in(tokens[:1], "name", "guessed"):
            return False
        numbers = (token.number for token in rest if token.kind in ("count", "number", "after"))
        is_a_crowd = counts_units(rest) and any(1 < number <= 10 for number in numbers)
        return is_a_crowd and kinds_in(rest[:1], "colon", "dash", "open", "price")

    def _has_another_leader(self, squad: Group, tokens: list[Token]) -> bool:
        if not kinds_in(tokens, "species") or (squad.heading.is_labelled and not self.is_after_gap):
            return False
        roles = {token.terms[0][1] for token in tokens if token.kind == "role"}
        held = set(squad.members.holders)
        is_taken = bool(held) and ("sergeant" in roles or "co" in roles & held)
        return is_taken or (bool(roles & OFFICERS) and "sergeant" in held)

    def _split(self, squad: Group, line: Line) -> None:
        """The new squad takes the paragraph so far, unless that has the old one's leader."""
        self.draft.tell("began a new squad, as the last has its leader")
        old = squad.members
        is_whole = all(leader.line < self.paragraph_line for leader in old.holders.values())
        moved = [stack for stack in old.stacks if is_whole and stack.line >= self.paragraph_line]
        del old.stacks[len(old.stacks) - len(moved) :]
        self.groups.begin_unnamed(line.number, max(line.depth - 1, 0)).members.stacks = moved

    def _members(self, line: Line, sifted: Sifted, in_heading: bool = False) -> None:
        if squad := self.groups.squad:
            first = next(
                (token.kind for token in sifted.tokens if token.kind in ("colon", *GEAR)), ""
            )
            lists_all = first == "colon" and squad.heading.is_labelled
            stacks = read_members(self.draft, squad.members, sifted, line.depth, lists_all)
            if in_heading and len(stacks) == 1 and not stacks[0].is_vehicle:
                squad.summary = stacks[0]
            if not stacks and not in_heading and self._is_under(line):
                self.draft.show("More for those above")
            elif not stacks and not in_heading and kinds_in(sifted.tokens, *GEAR):
                self.draft.tell("took this for more about those above")
