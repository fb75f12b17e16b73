"""Reads who is in a squad, and what each of them is given."""

from roster.formats.draft import Draft
from roster.formats.typed.stacks import Grant, Members, Stack
from roster.formats.typed.tokens import BREAKS, WHO, Token, kinds_in
from roster.formats.typed.vocabulary import GEAR, UNITS
from roster.rules.troop import LEADERS, MOST_SPARES, require_at_most

LIKELY_COUNT = 10
"""A bare number that is any bigger is taken for a price."""


class Clauses:
    """Reads one line. `targets` are the stacks that the next gear goes to."""

    def __init__(self, draft: Draft, members: Members, depth: int, lists_all: bool) -> None:
        self.draft, self.members, self.depth, self.lists_all = draft, members, depth, lists_all
        self.stack = members.stacks[-1] if members.stacks else None
        self.is_under = self.stack is not None and depth > self.stack.depth
        self.own: list[Stack] = []
        self.targets = self.stack.family if self.stack else []
        self.outer: list[list[Stack]] = []
        """The targets that each open bracket interrupted."""
        self.count: int | None = None
        self.names: list[tuple[Stack | None, Token]] = []
        self.names_waiting: list[Token] = []
        """For the next stack."""
        self.modes: set[str] = set()
        """The keywords in force."""
        self.has_gear = False
        self.teams = 0
        """How many fireteams the next stack makes."""

    def read(self, tokens: list[Token]) -> list[Stack]:
        """Returns the stacks that the line began."""
        self.tokens = _reordered([token for token in tokens if token.kind != "filler"])
        if self.depth < self.members.fireteam_depth:
            self.members.fireteam = None
        self.at = 0
        while self.at < len(self.tokens):
            self._read(self.tokens[self.at])
            self.at += 1
        self._give_names()
        return self.own

    def _peek(self, ahead: int = 1) -> Token:
        at = self.at + ahead
        return self.tokens[at] if 0 <= at < len(self.tokens) else Token("", "")

    def _read(self, token: Token) -> None:
        match token.kind:
            case "species" | "vehicles":
                self._unit(token)
            case "role":
                self._role(token)
            case "count" | "number" | "after":
                self._number(token)
            case "name" | "guessed":
                self._named(token)
            case "fireteam":
                self._fireteam()
            case "all" | "rest":
                self._widen(token.kind)
            case "spare" | "magazine":
                self._spare(token)
            case "unarmed" | "empty":
                self._give(token)
            case kind if kind in GEAR:
                self._gear(token)
            case kind if kind in BREAKS:
                self._break(kind)
            case kind:
                self.modes.add(kind)

    def _break(self, kind: str) -> None:
        if kind == "open":
            self.outer.append(self.targets)
        elif kind == "close" and self.outer:
            before = self.outer.pop()
            if self.stack in before and not self._is_new(self.stack):
                self.targets = self.stack.family
        if kind in ("comma", "stop") and "shared" in self.modes and not self.outer and self.stack:
            self.targets = self.stack.family
            self.modes.discard("shared")
        lasting = {"shared", "all"} | ({"spares"} if kind in ("comma", "colon", "open") else set())
        lasting |= {"spare"} if kind in ("colon", "open") else set()
        self.modes &= lasting
        if kind == "plus":
            self.modes.add("added")

    def _is_new(self, stack: Stack | None) -> bool:
        return stack is not None and self.targets == [stack]

    # Who

    def _begin(self) -> Stack:
        stack = Stack(self.draft.line_number, self.depth, lists_all=self.lists_all)
        stack.stated_count, stack.fireteam = self.count, self.members.fireteam
        self.names += [(stack, token) for token in self.names_waiting]
        self.members.stacks.append(stack)
        require_at_most("primates", len(self.members.stacks))
        self.own.append(stack)
        self.stack, self.targets, self.has_gear = stack, [stack], False
        self.count, self.names_waiting, self.modes = None, [], set()
        return stack

    def _unit(self, token: Token) -> None:
        if self._is_mentioned_again(token):
            return
        is_waiting = self.is_under and self.stack is not None and self.stack.kind is None
        stack = self.stack if self.own or is_waiting else None
        is_next = self.count is not None or self.modes & {"added", "both", "led"}
        if stack and stack.kind is None and token.kind == "species" and self.count is not None:
            is_next = self._peek(-2).kind not in ("colon", "dash", "open") or (
                stack.role in LEADERS and self.count > 1
            )
        if stack is None or stack.kind or is_next or (token.kind == "vehicles" and stack.role):
            is_leader = "led" in self.modes and self._peek().kind != "role"
            stack = self._begin()
            stack.role = "sergeant" if is_leader else ""
        elif self.count is not None:
            stack.stated_count, self.count = self.count, None
        stack.kind = token
        if self.teams and not stack.is_vehicle:
            size = self.draft.book.troop.fireteam_size
            is_whole = stack.stated_count == self.teams * size
            stack.stated_count = (
                stack.count if is_whole else self.teams * (stack.stated_count or size)
            )
            stack.role, self.teams = "specialist", 0
        stack.fireteam = None if stack.is_vehicle else stack.fireteam

    def _is_mentioned_again(self, token: Token) -> bool:
        """As in “the baboons all have helmets”."""
        if self.count is not None or not token.is_plural or self._peek().kind not in ("has", "all"):
            return False
        stacks = [s for s in self.members.stacks[-20:] if s.kind and s.kind.terms == token.terms]
        if stacks:
            self.stack, self.is_under = stacks[-1], True
            self.targets = [part for stack in stacks for part in stack.family]
            self.at += self._peek().kind == "all"
        return bool(stacks)

    def _role(self, token: Token) -> None:
        role, stack = token.terms[0][1], self.stack
        is_mine = stack is not None and (bool(self.own) or self.is_under) and not stack.is_vehicle
        is_beside = self._peek(-1).kind == "species" and self._peek().kind != "species"
        leads_species = self._peek().kind == "species" and bool(stack and stack.kind)
        is_joined = bool(self.modes & {"added", "both", "led"})
        holder = self.members.holders.get(role)
        if stack and self.own and stack.role == role and self.count is None and not is_joined:
            if not (leads_species and stack.kind):
                return None
        if stack and is_mine and is_beside and (not stack.role or role == "trooper"):
            if role in LEADERS and stack.count > 1 and not token.is_plural:
                return self._pick_out(stack, role)
            stack.role = stack.role or role
        elif holder and not leads_species and self._refers_back():
            self.targets, self.count = [holder], None
            return None
        elif stack and is_mine and not (leads_species or is_joined or stack.role):
            if stack.size > 1 and (role in LEADERS or self.count is not None):
                return self._among_or_beside(stack, role, token)
            stack.role = role
        elif (
            stack
            and not stack.is_vehicle
            and stack.size > 1
            and self._refers_back()
            and role in LEADERS
            and not (is_joined or leads_species)
        ):
            return self._among_or_beside(stack, role, token)
        else:
            stack = self._begin()
            stack.role = role
        if role in LEADERS:
            self.members.holders[role] = stack
        return None

    def _refers_back(self) -> bool:
        """As in “the sergeant has a helmet”, where no species follows."""
        ahead = self.tokens[self.at + 1 : self.at + 6]
        return not kinds_in(ahead, "species") and (kinds_in(ahead, *GEAR) or not ahead)

    def _among_or_beside(self, stack: Stack, role: str, token: Token) -> None:
        """In “5 baboons, sergeant”, he may be one of the five."""
        is_sure = "among" in self.modes or (bool(self.outer) and self.count is not None)
        is_whole = stack.size >= self.draft.book.troop.squad_size[0] or role not in LEADERS
        choices = {"among": f"one of the {stack.size}", "beside": "one more"}
        guess = "among" if is_whole or self.outer else "beside"
        if is_sure or self.draft.choose(token.text, choices, guess) == "among":
            return self._pick_out(stack, role)
        leader = self.members.holders[role] = self._begin()
        leader.role = role
        return None

    def _pick_out(self, stack: Stack, role: str) -> None:
        self.targets = stack.take(self.count or 1)
        for part in self.targets:
            part.role = role
            part.line = self.draft.line_number
            if role in LEADERS:
                self.members.holders[role] = part
        self.count, self.modes = None, set()

    def _named(self, token: Token) -> None:
        opens_clause = self._peek(-1).kind in ("", "comma", "plus", "both", "stop")
        ahead = self.tokens[self.at + 1 : self.at + 3]
        is_for_next = opens_clause and kinds_in(ahead, *WHO) and self.stack and self.stack.kind
        if not self.own or is_for_next:
            self.names_waiting.append(token)
        else:
            is_gears = self._peek(-1).kind in GEAR or len(self.targets) != 1
            self.names.append((None if is_gears else self.targets[0], token))

    def _give_names(self) -> None:
        """Last, since only now is it known who is alone. Strange words name no crowd."""
        alone = self.targets[0] if len(self.targets) == 1 and not self.own else None
        for stack, token in [*self.names, *((alone, token) for token in self.names_waiting)]:
            is_sure, choices = token.kind == "name", {"name": "a name", "remark": "a remark"}
            if stack is None or stack.name or not (is_sure or stack.count == 1):
                self.draft.pass_over(f"“{token.text}”")
            elif is_sure or self.draft.choose(token.text, choices) == "name":
                stack.name = token.text

    def _fireteam(self) -> None:
        members, label = self.members, self._peek()
        if (
            self.count is not None
            or kinds_in([label], "species")
            or self._peek(0).text.lower().endswith("s")
        ):
            self.teams, self.count, self.own, members.fireteam = self.count or 1, None, [], None
            return
        is_heading = not kinds_in(self.tokens[max(self.at - 3, 0) : self.at], "species") or (
            kinds_in(self.tokens[self.at + 1 : self.at + 6], "species")
            and label.kind != "close"
            and self._peek(2).kind != "close"
            and self._peek(-1).kind in BREAKS
        )
        is_heading &= not (self.own and not kinds_in(self.tokens[self.at :], *WHO))
        has_label = (
            label.kind in ("number", "guessed", "name", "unknown")
            and self._peek(2).kind != "species"
        )
        number = int(label.number) if has_label and label.kind == "number" else None
        self.at += has_label
        if number is None:
            number = 1 + max((stack.fireteam or 0 for stack in members.stacks[-20:]), default=0)
        if is_heading:
            is_alone = not kinds_in(self.tokens[self.at :], *WHO)
            members.fireteam, members.fireteam_depth = number, self.depth + (not is_alone)
            self.stack, self.own, self.targets = None, [], []
        for stack in self.targets:
            stack.fireteam = number

    # How many

    def _number(self, token: Token) -> None:
        number, after = int(token.number), self._peek()
        leads = after.kind in (
            *WHO,
            *GEAR,
            "spare",
            "magazine",
            "added",
            "fireteam",
            "name",
            "guessed",
        )
        is_prefix = token.kind != "after" or self._peek(-1).kind in ("", *BREAKS, "has", "both")
        is_one_of = after.kind == "among" or (
            after.kind == "has" and self._peek(-1).kind not in WHO
        )
        if is_prefix and is_one_of and self.stack and self._peek(2).kind != "role":
            self.targets, self.modes = self.stack.take(number), {"has"}
        elif (
            is_prefix
            and (leads or is_one_of)
            and self._peek(-1).kind
            not in ("species",) * (token.kind == "number" and after.kind not in WHO)
        ):
            self.count = number
        elif self.stack and self.own and self.stack.stated_count is None:
            self._count_after(self.stack, token)
        elif self.at == 0 or (token.kind != "number" and self.stack and number != self.stack.size):
            self.draft.pass_over(f"“{token.text}”")

    def _count_after(self, stack: Stack, token: Token) -> None:
        number = int(token.number)
        if token.kind == "number":
            if number > LIKELY_COUNT or self.has_gear or stack.role in LEADERS or stack.is_vehicle:
                return
            choices = {"count": "how many there are", "label": "a label or a price"}
            is_plural = stack.kind is not None and stack.kind.is_plural
            is_apart = self._peek(-1).kind in BREAKS and self._peek(2).kind not in GEAR
            guess = "count" if is_plural or is_apart else "label"
            if self.draft.choose(token.text, choices, guess) != "count":
                return
        stack.stated_count = number

    def _widen(self, kind: str) -> None:
        if kind == "rest" and self.stack:
            self.targets = [self.stack]
        elif self._peek().kind not in ("count", "number"):
            self.modes.add("all")

    # With what

    def _spare(self, token: Token) -> None:
        """With no ammo named, it is more of the same."""
        ahead = self.tokens[self.at + 1 : self.at + 4]
        ahead = [t for t in ahead if t.kind not in ("colon", "open", "count", "number", "has")]
        if kinds_in(ahead[:1], "ammo", "magazine", "spare", "weapons"):
            self.modes |= {"spare"} | ({"spares"} if self._peek().kind in BREAKS else set())
        elif token.kind == "spare" or self.count is not None or self.modes & {"spare", "added"}:
            self.modes.add("spare")
            self._gear(Token("ammo", token.text))

    def _gear(self, token: Token) -> None:
        if "without" in self.modes or self._peek().kind == "instead":
            self.modes.discard("without")
            return
        if token.kind != "ammo":
            self.modes -= {"spare", "spares"}
        elif self._peek().kind in ("spare", "magazine") and self._peek(2).kind != "ammo":
            self.at += 1
            is_spare = self._peek(0).kind == "spare" or self.count is not None
            self.modes |= {"spare once"} if is_spare or "added" in self.modes else set()
        elif [self._peek(n).kind for n in (1, 2, 3)] == ["open", "spare", "close"]:
            self.at += 3
            self.modes.add("spare once")
        if self._peek().kind == "after" and not self._counts_the_stack(token):
            self.at += 1
            self.count = int(self._peek(0).number)
        self._give(token)

    def _counts_the_stack(self, token: Token) -> bool:
        """Whether “baboon with a rifle x4” means four baboons."""
        stack = self.stack
        if not (stack and self.own and stack.stated_count is None) or stack.role in LEADERS:
            return False
        if stack.is_vehicle or self.outer or self.modes & {"spare", "spares", "spare once"}:
            return False
        is_small = token.kind == "weapons" and self.draft.book.weapons[token.terms[0][1]].size <= 1
        choices = {"stack": "how many primates", "gear": f"how many of “{token.text}”"}
        guess = "gear" if is_small or self.names or self.lists_all else "stack"
        return self.draft.choose(self._peek().text, choices, guess) == "stack"

    def _give(self, token: Token) -> None:
        count, self.count, self.has_gear = self.count, None, True
        is_spare = bool(self.modes & {"spare", "spares", "spare once"})
        is_added = "added" in self.modes or self._peek().kind == "added"
        is_spare |= token.kind == "ammo" and self._peek(-1).text.lower() == "extra"
        grant = Grant(token, self.draft.line_number, 1, is_spare, is_added)
        self.modes.discard("spare once")
        if token.kind == "talents" and not self.own:
            holder = self.members.holders.get(self.draft.book.talents[token.terms[0][1]].role)
            self.targets = [holder] if holder else self.targets
        is_for_all = "all" in self.modes or (self._peek().kind == "all" and not self._peek(2).kind)
        if not self.targets or (
            is_for_all and not self.is_under and (not self.own or len(self.own) > 1)
        ):
            grant.is_general, grant.copies = True, count or 1
            if not self.own:
                self.members.shared.append(grant)
                self.draft.tell(f"gave “{token.text}” to all of the squad's primates")
                return
            self.targets = [s for own in self.own if not own.is_vehicle for s in own.family]
        elif is_for_all and self.stack:
            self.targets = self.stack.family
        if count is not None:
            grant.copies = self._share_out(grant, count, is_for_all)
        if grant.copies:
            self._grant(grant, self.targets)

    def _share_out(self, grant: Grant, count: int, is_for_all: bool) -> int:
        """How many each of the targets gets. Any that are left over go to some of them."""
        size = sum(stack.count for stack in self.targets)
        is_each = is_for_all or "each" in self.modes or self._peek().kind == "each"
        if self.stack and "shared" in self.modes and not self.outer and grant.token.kind != "ammo":
            self.targets, size = self.stack.family, self.stack.size
        if size <= 1 or is_each or (grant.is_spare and self.outer) or not self.stack:
            return count
        if count != size:
            choices = {"shared": f"{count} among the {size}", "each": f"{count} each"}
            guess = "each" if grant.is_spare and count % size else "shared"
            if self.draft.choose(f"{count} {grant.token.text}", choices, guess) == "each":
                return count
        each, left = divmod(count, size)
        if not left:
            return each
        if each:
            self._grant(Grant(grant.token, grant.line, each, grant.is_spare), self.targets)
        self.targets = self.stack.take(left)
        self.modes.add("shared")
        return 1

    def _grant(self, grant: Grant, stacks: list[Stack]) -> None:
        if grant.copies > MOST_SPARES:
            self.draft.copies("", grant.copies)
            return
        self.draft.count_work(len(stacks) * grant.copies)
        for stack in stacks:
            stack.grants.append(grant)


def _reordered(tokens: list[Token]) -> list[Token]:
    """With each thing before what describes it: “AP rifles”, “2 shotgun baboons”."""
    ordered: list[Token] = []
    for token in tokens:
        at = len(ordered)
        if token.kind == "weapons" and at and ordered[-1].kind == "ammo":
            is_claimed = kinds_in(ordered[-3:-1], "weapons", "spare")
            at -= not is_claimed
        elif token.kind in UNITS:
            while at and len(ordered) - at < 4 and ordered[at - 1].kind in GEAR:
                at -= 1
            if at and ordered[at - 1].kind not in ("count", "number"):
                at = len(ordered)
        ordered.insert(at, token)
    return ordered
