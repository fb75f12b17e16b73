"""The platoons and squads of a typed list, until they are handed to the draft."""

from copy import deepcopy
from dataclasses import dataclass, field

from roster.formats.draft import Draft
from roster.formats.lexicon import squash
from roster.formats.typed.headings import Heading
from roster.formats.typed.squads import hand_over, kind_of
from roster.formats.typed.stacks import Members, Stack
from roster.rules.troop import require_at_most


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

    @property
    def is_wanted(self) -> bool:
        has_anyone = bool(self.members.stacks) or any(squad.is_wanted for squad in self.squads)
        return has_anyone or self.heading.is_labelled


class Groups:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.platoons: list[Group] = []
        self.squads: list[Group] = []
        self.squad: Group | None = None
        """The one that is being read."""

    def begin(self, group: Group) -> None:
        is_platoon = group.heading.level == "platoon"
        if is_platoon or not self.platoons:
            usual = Group(Heading("platoon", "First Platoon"), group.line)
            self.platoons.append(group if is_platoon else usual)
            require_at_most("platoons", len(self.platoons))
        self.squad = None if is_platoon else group
        if not is_platoon:
            self.platoons[-1].squads.append(group)
            self.squads.append(group)
            require_at_most("squads", len(self.squads))

    def begin_unnamed(self, line: int, depth: int) -> Group:
        number = 1 + (len(self.platoons[-1].squads) if self.platoons else 0)
        self.begin(squad := Group(Heading("squad", f"Squad {number}"), line, depth))
        return squad

    def copy_into(self, squad: Group, called: str) -> bool:
        """From the squad that is `called` so, or else the last."""
        if not (earlier := [other for other in self.squads if other.members.stacks]):
            return False
        wanted = squash(called).removeprefix("squad")
        named = (other for other in earlier if wanted and wanted in other.heading.label)
        original = next(named, earlier[-1])
        squad.members, squad.heading.species = self._copy(original), original.heading.species
        for part in (part for stack in squad.members.stacks for part in stack.family):
            part.line, part.name = self.draft.line_number, ""
        self.draft.tell(f"took this for a copy of {original.heading.name}")
        return True

    def _copy(self, squad: Group) -> Members:
        parts = [part for stack in squad.members.stacks for part in stack.family]
        self.draft.count_work(len(squad.members.shared) + sum(1 + len(p.grants) for p in parts))
        return deepcopy(squad.members)

    def finish(self) -> None:
        draft = self.draft
        for platoon in filter(self._is_kept, self.platoons):
            entry = draft.add_platoon(platoon.heading.name)
            for squad in filter(self._is_kept, platoon.squads):
                _forget_summary(squad)
                heading, kind = squad.heading, kind_of(squad.members, squad.heading.kind)
                if heading.copies > 1:
                    draft.tell(f"took this for {heading.copies} squads that are alike")
                for members in [
                    *(self._copy(squad) for _ in range(1, heading.copies)),
                    squad.members,
                ]:
                    draft.line = squad.line
                    number = f"Squad {len(entry.squads) + 1}"
                    added = draft.add_squad(
                        entry, number if heading.copies > 1 else heading.name, kind
                    )
                    hand_over(draft, members, added, heading.species)

    def _is_kept(self, group: Group) -> bool:
        self.draft.line = group.line
        if not group.is_wanted:
            self.draft.pass_over(f"“{group.heading.name}”, which has no one under it")
        return group.is_wanted


def _forget_summary(squad: Group) -> None:
    """As in “Alpha (5 baboons)”, when the five are then listed."""
    stacks, summary = squad.members.stacks, squad.summary
    listed = sum(stack.size for stack in stacks if stack is not summary and not stack.is_vehicle)
    if summary and listed and listed == summary.count:
        squad.heading.species = squad.heading.species or summary.kind
        squad.members.shared += summary.grants
        summary.stated_count = 0
        stacks[:] = [stack for stack in stacks if stack is not summary or stack.parts]
