"""Primates or vehicles that are alike, as a list tells of them."""

from dataclasses import dataclass, field, replace

from roster.formats.typed.tokens import Token


@dataclass
class Grant:
    """Gear that a list gives to each of a stack."""

    token: Token
    line: int
    copies: int = 1
    is_spare: bool = False
    is_added: bool = False
    """It was said to come on top of the usual weapon."""
    is_general: bool = False
    """It was given to a wider group, so the stack's own gear comes first."""


@dataclass(eq=False)
class Stack:
    line: int
    depth: int = 0
    kind: Token | None = None
    """Its species or vehicle."""
    stated_count: int | None = None
    role: str = ""
    fireteam: int | None = None
    name: str = ""
    notes: list[str] = field(default_factory=list)
    grants: list[Grant] = field(default_factory=list)
    is_joined: bool = False
    """To the one before, by “and” or “+”."""
    lists_all: bool = False
    """It is written as Bandolier writes, and so has only the weapons that it names."""
    parts: list["Stack"] = field(default_factory=list)
    """Those that were split off it."""

    @property
    def count(self) -> int:
        return 1 if self.stated_count is None else self.stated_count

    @property
    def is_vehicle(self) -> bool:
        return self.kind is not None and self.kind.kind == "vehicles"

    @property
    def family(self) -> list["Stack"]:
        return [stack for stack in (self, *self.parts) if stack.count or not self.parts]

    @property
    def size(self) -> int:
        return sum(stack.count for stack in self.family)

    def take(self, count: int) -> list["Stack"]:
        """That many of the family, split off where need be. Those not yet picked out go first."""
        taken = []
        for stack in sorted(self.family, key=lambda stack: stack.role != self.role):
            if count <= 0:
                break
            taken.append(
                stack if stack is not self and stack.count <= count else self._split(stack, count)
            )
            count -= taken[-1].count
        return taken

    def _split(self, stack: "Stack", count: int) -> "Stack":
        grants = [replace(g, is_general=g.is_general or stack is self) for g in stack.grants]
        count = min(count, stack.count)
        part = replace(stack, stated_count=count, grants=grants, notes=[], parts=[])
        stack.stated_count = stack.count - count
        self.parts.append(part)
        return part


@dataclass
class Members:
    """A squad's stacks so far."""

    stacks: list[Stack] = field(default_factory=list)
    fireteam: int | None = None
    """The one whose heading the next lines come under."""
    fireteam_depth: int = 0
    shared: list[Grant] = field(default_factory=list)
    """What all its primates are given."""
    holders: dict[str, Stack] = field(default_factory=dict)
    """By role, its leaders."""
