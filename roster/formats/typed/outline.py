"""Finds a typed list's title, platoons and squads, and which lines belong to each."""

import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field

from core.errors import Malformed
from roster.formats.draft import Draft, Reading
from roster.formats.lexicon import squash
from roster.formats.numbers import to_number
from roster.formats.typed.headings import Heading, heading_in, statements, title_of
from roster.formats.typed.markup import Line, unmarked
from roster.formats.typed.remarks import TALK, Sifted, counts_units, sift
from roster.formats.typed.squads import OFFICERS, hand_over, kind_of, read_members
from roster.formats.typed.stacks import Members, Stack
from roster.formats.typed.tokens import THINGS, WHO, Token, kinds_in, text_of, tokens_of
from roster.formats.typed.vocabulary import GEAR, Vocabulary
from roster.rules.troop import require_at_most

LONGEST_TITLE = 8
NOT_A_TROOP = (
    "This doesn't read as a troop: no line lists a primate, as “4x Baboon” would, and there is no "
    "spreadsheet's header."
)
_LABEL = re.compile(
    r"(?:(?P<troop>troop|army|list|tribe|warband|(?:troop|army|list) name)|(?P<budget>budget|limit)"
    r"|(?P<note>notes?)|(?P<rulebook>rulebook)|game)\s*+:(?P<value>.*)",
    re.IGNORECASE,
)


@dataclass
class Group:
    """A platoon or a squad. One that is left empty is dropped, unless it was plainly asked for."""

    heading: Heading
    line: int
    depth: int = 0
    squads: list["Group"] = field(default_factory=list)
    members: Members = field(default_factory=Members)
    summary: Stack | None = None
    """What its heading said it has, which the lines below may tell again."""


class Outline:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.words = draft, Vocabulary(draft.book)
        self.platoons: list[Group] = []
        self.squad: Group | None = None
        self.titles: list[Group] = []
        """Lines that list nothing, and name whatever comes next."""
        self.troop_notes: list[str] = []
        self.totals: list[float] = []
        self.is_named = self.is_labelled = self.is_after_gap = False
        self.squads_begun = 0

    def read(self, number: int, raw: str) -> None:
        self.draft.line, line = number, unmarked(number, raw)
        for struck in line.struck:
            self.draft.pass_over(f"“{struck}”, which is struck out")
        if label := _LABEL.fullmatch(line.text):
            self._label(label)
        elif tokens := tokens_of(line.text, self.words):
            self.draft.count_words(len(tokens))
            for statement in filter(None, statements(tokens)):
                self._line(line, statement)
        self.is_after_gap = not line.text

    def _label(self, label: re.Match[str]) -> None:
        draft, value = self.draft, label["value"].strip()
        self.is_labelled |= bool(label["troop"] and value)
        if label["troop"] and value:
            if self.is_named:
                draft.fail("A second troop starts here. Import one at a time.")
            self._name_troop(value, tokens_of(value, self.words), is_literal=True)
        elif label["budget"]:
            draft.describe(budget=draft.number(re.sub(r"(?i)\s*(pts|points)$", "", value)))
        elif label["rulebook"]:
            draft.check_rulebook(value)
        elif label["note"]:
            stacks = self.squad.members.stacks if self.squad else []
            is_primates = stacks and not stacks[-1].is_vehicle
            (stacks[-1].family[0].notes if is_primates else self.troop_notes).append(value)
            draft.show("A note")

    def _name_troop(self, text: str, tokens: list[Token], is_literal: bool = False) -> None:
        self.is_named = True
        self.draft.describe(name=title_of(text, tokens, is_literal))
        self.draft.show("The troop's name")
        if is_literal and (price := re.search(r"\[([-−]?[\d.,]+)[^\[\]]*\]$", text[-60:])):
            with suppress(ValueError):
                self.totals.append(
                    to_number(price[1].lstrip("-−")) * (-1 if price[1][0] in "-−" else 1)
                )

    def _line(self, line: Line, tokens: list[Token]) -> None:
        if kinds_in(tokens[:2], "total") and not counts_units(tokens):
            return self._total(tokens)
        while found := heading_in(line.text, tokens, self.draft.book.title):
            heading, tokens = found
            self._open(heading, line)
            if heading.is_copy or heading.level == "squad":
                return self._members(line, sift(line.text, tokens, self.words), in_heading=True)
        if not tokens:
            return None
        sifted = sift(line.text, list(tokens), self.words)
        if self._is_title(line, tokens, sifted):
            species = next((token for token in tokens if token.kind == "species"), None)
            heading = Heading("squad", title_of(line.text, tokens), species=species)
            self.titles.append(Group(heading, line.number, line.depth))
            return self._drop_titles(keep=2)
        is_talk = (
            not kinds_in(sifted.tokens, *WHO, "stranger", "fireteam")
            and not line.is_item
            and not self._is_under(line)
        )
        is_talk &= bool(sifted.remarks) or kinds_in(sifted.tokens, "guessed")
        if is_talk or not kinds_in(
            sifted.tokens, *THINGS, "fireteam", "unarmed", "spare", "stranger"
        ):
            if not all(
                token.kind in ("price", "number", "filler", "open", "close", "colon")
                for token in tokens
            ):
                self.draft.pass_over(f"“{text_of(line.text, tokens)}”")
            return None
        self._find_squad(line, sifted)
        return self._members(line, sifted)

    def _is_under(self, line: Line) -> bool:
        stacks = self.squad.members.stacks if self.squad else []
        return bool(stacks) and line.depth > stacks[-1].depth

    def _total(self, tokens: list[Token]) -> None:
        amounts = [token.number for token in tokens if token.kind in ("price", "number")]
        if tokens[0].kind == "total" and not squash(tokens[0].text).startswith("sub"):
            self.totals += amounts[:1]
        self.draft.show("A total")

    def _is_title(self, line: Line, tokens: list[Token], sifted: Sifted) -> bool:
        """A few words that list no one, such as “Red Fangs (400)”, “Lemurs” or “Baboon Brigade”."""
        words = [token for token in tokens if token.text[0].isalpha() or token.kind == "name"]
        if (
            kinds_in(sifted.tokens, "stranger")
            or not 0 < len(words) <= LONGEST_TITLE
            or tokens[-1].text == "?"
        ):
            return False
        if kinds_in(words[:1], *TALK) or sum(token.kind in TALK for token in words) > 1:
            return False
        is_inside = self.squad is not None and line.depth > self.squad.depth
        if counts_units(tokens) or kinds_in(tokens, "fireteam") > kinds_in(words[:1], "unknown"):
            return False
        if not kinds_in(tokens, *THINGS):
            return not is_inside and kinds_in(tokens, "unknown", "name", "guessed")
        things = [token for token in tokens if token.kind in THINGS]
        is_apart = self.squad is None or (self.is_after_gap and bool(self.squad.members.stacks))
        if len(things) > 1 or is_inside or kinds_in(tokens, "count", "has"):
            return False
        is_crowd = things[0].is_plural and things[0].kind == "species"
        if is_crowd and not any(t.kind == "number" and t.number <= 10 for t in tokens):
            return not line.is_item or is_apart
        is_phrase = len(words) > 1 and kinds_in(words[:3], "unknown") and things[0].kind != "role"
        return is_apart and not line.is_item and is_phrase and things[0].kind != "vehicles"

    def _drop_titles(self, keep: int = 0) -> None:
        """The first of the list names the troop, and any other names nothing."""
        here = self.draft.line
        while len(self.titles) > keep:
            title = self.titles.pop(0)
            self.draft.line = title.line
            if not self.is_named and not self.platoons:
                self._name_troop(title.heading.name, [], is_literal=True)
            else:
                self.draft.pass_over(f"“{title.heading.name}”")
        self.draft.line = here

    def _open(self, heading: Heading, line: Line) -> None:
        self._drop_titles()
        self._begin(Group(heading, line.number, line.depth))

    def _begin(self, group: Group) -> None:
        if group.heading.level == "platoon" or not self.platoons:
            is_platoon = group.heading.level == "platoon"
            usual = Group(Heading("platoon", "First Platoon"), group.line)
            self.platoons.append(group if is_platoon else usual)
            self.squad = None
            require_at_most("platoons", len(self.platoons))
        if group.heading.level == "squad":
            earlier = [squad for squad in self.platoons[-1].squads if squad.members.stacks]
            self.platoons[-1].squads.append(group)
            self.squad, self.squads_begun = group, self.squads_begun + 1
            require_at_most("squads", self.squads_begun)
            if group.heading.is_copy and earlier:
                self._copy(group, earlier)

    def _copy(self, group: Group, earlier: list[Group]) -> None:
        wanted = squash(group.heading.original).removeprefix("squad")
        named = (s for s in earlier if wanted and wanted in squash(s.heading.source))
        original = next(named, earlier[-1])
        self.draft.count_work(
            sum(1 + len(s.grants) for t in original.members.stacks for s in t.family)
        )
        group.members = deepcopy(original.members)
        group.heading.species = original.heading.species
        for stack in (part for stack in group.members.stacks for part in stack.family):
            stack.line, stack.name = group.line, ""
        self.draft.tell(f"took this for a copy of {original.heading.name}")

    def _find_squad(self, line: Line, sifted: Sifted) -> None:
        """Begins one where the list has no heading for it."""
        tokens, squad = sifted.tokens, self.squad
        if not kinds_in(tokens, *WHO) and not any(t.kind == "stranger" and t.terms for t in tokens):
            if squad is None and self.titles:
                self._drop_titles(keep=1)
            return self._drop_titles() if squad else self._begin_unnamed(line)
        is_empty = squad is not None and not squad.members.stacks
        if self.titles and not is_empty and kinds_in(tokens, "species", "role"):
            self._drop_titles(keep=1)
            return self._begin(self.titles.pop())
        if self.titles and squad and is_empty and squad.heading.is_unnamed:
            title = self.titles.pop().heading
            squad.heading.name, squad.heading.species = title.name, title.species
        self._drop_titles()
        if self._label_of(line, tokens) and not is_empty:
            return self._begin(Group(Heading("squad", tokens.pop(0).text), line.number, line.depth))
        if squad is None or self._has_another_leader(squad, tokens):
            if squad:
                self.draft.tell("began a new squad, as the last has its leader")
            self._begin_unnamed(line)
        return None

    def _begin_unnamed(self, line: Line) -> None:
        count = len(self.platoons[-1].squads) if self.platoons else 0
        self._begin(Group(Heading("squad", f"Squad {count + 1}"), line.number, line.depth - 1))

    def _label_of(self, line: Line, tokens: list[Token]) -> bool:
        """Whether it opens with a squad's name, as in “Alpha: 5 baboons”."""
        is_inside = self.squad is not None and line.depth > self.squad.depth >= 0
        rest = [token for token in tokens[1:] if token.kind != "filler"]
        if is_inside or not kinds_in(tokens[:1], "name", "guessed"):
            return False
        counts = (
            t.number > 1 and t.number <= 10 for t in rest if t.kind in ("count", "number", "after")
        )
        return (
            kinds_in(rest[:1], "colon", "dash", "open", "price")
            and any(counts)
            and counts_units(rest)
        )

    def _has_another_leader(self, squad: Group, tokens: list[Token]) -> bool:
        if not kinds_in(tokens, "species") or (squad.heading.is_labelled and not self.is_after_gap):
            return False
        roles = {token.terms[0][1] for token in tokens if token.kind == "role"}
        held = set(squad.members.holders)
        is_taken = bool(held) and ("sergeant" in roles or "co" in roles & held)
        is_officer = bool(roles & OFFICERS) and "sergeant" in held
        return is_taken or is_officer

    def _members(self, line: Line, sifted: Sifted, in_heading: bool = False) -> None:
        if (squad := self.squad) is None:
            return
        has_colon = [t.kind for t in sifted.tokens if t.kind in ("colon", *GEAR)][:1] == ["colon"]
        lists_all = has_colon and squad.heading.is_labelled
        stacks = read_members(self.draft, squad.members, sifted, line.depth, lists_all)
        if in_heading and len(stacks) == 1 and not stacks[0].is_vehicle:
            squad.summary = stacks[0]
        if not stacks and not in_heading:
            self.draft.show("More for those above")

    def finish(self) -> Reading:
        draft = self.draft
        self._drop_titles()
        groups = [group for platoon in self.platoons for group in (platoon, *platoon.squads)]
        if (
            not any(g.members.stacks or g.heading.is_labelled for g in groups)
            and not self.is_labelled
        ):
            draft.refuse_if_failed()
            raise Malformed(NOT_A_TROOP)
        for platoon in self.platoons:
            squads = [squad for squad in platoon.squads if self._is_kept(squad)]
            platoon.members.stacks = [stack for squad in squads for stack in squad.members.stacks]
            if squads or self._is_kept(platoon):
                draft.line = platoon.line
                entry = draft.add_platoon(platoon.heading.name)
                for squad in squads:
                    self._forget_summary(squad)
                    kind = kind_of(squad.members, squad.heading.kind)
                    for _ in range(squad.heading.copies):
                        draft.line = squad.line
                        added = draft.add_squad(entry, squad.heading.name, kind)
                        hand_over(
                            draft,
                            deepcopy(squad.members) if squad.heading.copies > 1 else squad.members,
                            added,
                            squad.heading.species,
                        )
        draft.line = 1
        draft.describe(notes="\n".join(self.troop_notes))
        draft.stated_cost = self.totals[0] if len(set(self.totals)) == 1 else None
        return draft.finish()

    def _is_kept(self, group: Group) -> bool:
        if not (is_kept := bool(group.members.stacks) or group.heading.is_labelled):
            self.draft.line = group.line
            self.draft.pass_over(
                f"“{group.heading.source or group.heading.name}”, which has no one under it"
            )
        return is_kept

    def _forget_summary(self, squad: Group) -> None:
        stacks, summary = squad.members.stacks, squad.summary
        others = [stack for stack in stacks if stack is not summary and not stack.is_vehicle]
        if (
            summary
            and others
            and sum(s.size for s in others) + summary.size - summary.count == summary.size
        ):
            squad.heading.species = squad.heading.species or summary.kind
            squad.members.shared += summary.grants
            summary.stated_count = 0
            stacks[:] = [s for s in stacks if s is not summary or s.parts]
