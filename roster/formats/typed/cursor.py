"""Where the reader of a line stands, and what the words so far have left in force."""

from roster.formats.draft import Draft
from roster.formats.typed.stacks import Members, Stack
from roster.formats.typed.tokens import Token, kinds_in
from roster.rules.troop import require_at_most

_NOTHING = Token("", "")


class Cursor:
    def __init__(
        self, draft: Draft, members: Members, tokens: list[Token], depth: int, lists_all: bool
    ) -> None:
        self.draft, self.members, self.tokens, self.at = draft, members, tokens, 0
        self.depth, self.lists_all = depth, lists_all
        self.stack = members.stacks[-1] if members.stacks else None
        """The latest, which may be of an earlier line."""
        self.is_under = self.stack is not None and depth > self.stack.depth
        self.begun: list[Stack] = []
        self.targets = self.stack.family if self.stack else []
        """Those that the next gear goes to."""
        self.brackets: list[list[Stack]] = []
        """The targets that each open bracket interrupted."""
        self.count: int | None = None
        """A number that waits for what it counts."""
        self.teams = 0
        """How many fireteams the next stack makes."""
        self.modes: set[str] = set()
        """The keywords in force."""
        self.names: list[tuple[Stack | None, Token]] = []
        self.names_waiting: list[Token] = []
        self.has_gear = False
        self.last_shared = ""
        """The kind of gear that last went to only some of a stack."""

    def peek(self, ahead: int = 1) -> Token:
        at = self.at + ahead
        return self.tokens[at] if 0 <= at < len(self.tokens) else _NOTHING

    def sees(self, within: int, *kinds: str) -> bool:
        return kinds_in(self.tokens[self.at + 1 : self.at + 1 + within], *kinds)

    def take_count(self) -> int | None:
        count, self.count = self.count, None
        return count

    def begin(self) -> Stack:
        stack = Stack(self.draft.line_number, self.depth, lists_all=self.lists_all)
        stack.stated_count, stack.fireteam = self.take_count(), self.members.fireteam
        stack.is_joined = bool(self.modes & {"both", "added"})
        self.members.stacks.append(stack)
        require_at_most("primates", len(self.members.stacks))
        self.begun.append(stack)
        self.names += [(stack, token) for token in self.names_waiting]
        self.stack, self.targets, self.has_gear = stack, [stack], False
        self.names_waiting, self.modes = [], set()
        return stack

    def narrow(self, stack: Stack, count: int) -> None:
        """To some of a stack. A family's size bounds the work of all that follows."""
        self.draft.count_work(len(stack.parts) + len(stack.grants))
        self.targets = stack.take(count)

    def cross(self, mark: str) -> None:
        """Goes past a break, which ends most of what was in force."""
        was_of_stack = mark == "close" and self.brackets and self.stack in self.brackets.pop()
        ends_share = mark in ("comma", "stop") and "shared" in self.modes and not self.brackets
        if self.stack and (ends_share or (was_of_stack and self.targets != [self.stack])):
            self.targets = self.stack.family
        if mark == "open":
            self.brackets.append(self.targets)
        lasting = {"all"} if ends_share else {"all", "shared"}
        lasting |= {"spares"} if mark in ("comma", "colon", "open") else set()
        lasting |= {"spare"} if mark in ("colon", "open") else set()
        self.modes = (self.modes & lasting) | ({"added"} if mark == "plus" else set())
