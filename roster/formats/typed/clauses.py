"""Reads a line into its squad: who is there, how many, and with what."""

from roster.formats.typed import giving, who
from roster.formats.typed.cursor import Cursor
from roster.formats.typed.stacks import Stack
from roster.formats.typed.tokens import BREAKS, WHO, Token, kinds_in
from roster.formats.typed.vocabulary import GEAR, UNITS
from roster.rules.troop import LEADERS

LIKELY_COUNT = 10
"""A bare number that is any bigger is taken for a price."""
_COUNTABLE = (*WHO, *GEAR, "spare", "magazine", "added", "fireteam", "name", "guessed")


def read(cursor: Cursor) -> None:
    cursor.tokens = _reordered([token for token in cursor.tokens if token.kind != "filler"])
    if cursor.depth < cursor.members.fireteam_depth:
        cursor.members.fireteam = None
    while cursor.at < len(cursor.tokens):
        _read_token(cursor, cursor.peek(0))
        cursor.at += 1
    if cursor.count is not None:
        cursor.draft.pass_over(f"the number {cursor.count}")
    _give_names(cursor)


def _read_token(cursor: Cursor, token: Token) -> None:
    match token.kind:
        case "species" | "vehicles":
            who.unit(cursor, token)
        case "role":
            who.role(cursor, token)
        case "fireteam":
            who.fireteam(cursor, token)
        case "count" | "number" | "after":
            _number(cursor, token)
        case "name" | "guessed":
            _name(cursor, token)
        case "rest" if cursor.stack:
            cursor.targets = [cursor.stack]
        case "all" if cursor.sees(1, "count", "number"):
            pass
        case "spare" | "magazine":
            giving.spare(cursor, token)
        case "unarmed" | "empty":
            giving.give(cursor, token)
        case kind if kind in GEAR:
            giving.gear(cursor, token)
        case kind if kind in BREAKS:
            cursor.cross(kind)
        case kind:
            cursor.modes.add(kind)


def _number(cursor: Cursor, token: Token) -> None:
    number, stack = int(token.number), cursor.stack
    before, after = cursor.peek(-1).kind, cursor.peek().kind
    may_lead = token.kind != "after" or before in ("", *BREAKS, "has", "both")
    is_some_of = after == "among" or (after == "has" and before not in WHO)
    is_set_apart = not before and after in BREAKS and cursor.peek(2).is_plural
    is_label = token.kind == "number" and before == "species" and after not in WHO
    if may_lead and is_some_of and cursor.peek(2).kind != "role":
        if stack and _are_among(cursor, stack, token):
            cursor.narrow(stack, number)
            cursor.modes = set()
        else:
            cursor.count = number
            cursor.begin()
    elif may_lead and (after in _COUNTABLE or is_some_of or is_set_apart) and not is_label:
        cursor.count = number
    elif stack and cursor.begun and stack.stated_count is None:
        if token.kind != "number" or _is_count(cursor, stack, token):
            stack.stated_count = number
    elif not before or (token.kind != "number" and stack and number != stack.size):
        cursor.draft.pass_over(f"“{token.text}”")


def _are_among(cursor: Cursor, stack: Stack, token: Token) -> bool:
    """Whether “2 with shotguns” are of those just listed."""
    if token.number > stack.size or stack.role in LEADERS or stack.kind is None:
        return False
    choices = {"among": f"part of the {stack.size}", "beside": f"an addition to the {stack.size}"}
    is_sure = bool(cursor.begun) or cursor.is_under or cursor.sees(1, "among")
    return is_sure or cursor.draft.choose(token.text, choices) == "among"


def _is_count(cursor: Cursor, stack: Stack, token: Token) -> bool:
    """For a bare number that comes after, as in “Baboons: 4”."""
    is_plural = stack.kind is not None and stack.kind.is_plural
    is_priced = cursor.has_gear or stack.role in LEADERS or stack.is_vehicle
    if token.number > LIKELY_COUNT or (is_priced and not is_plural):
        return False
    is_apart = cursor.peek(-1).kind in BREAKS and cursor.peek(2).kind not in GEAR
    choices = {"count": "how many there are", "label": "a label or a price"}
    guess = "count" if is_plural or is_apart else "label"
    return cursor.draft.choose(token.text, choices, guess) == "count"


def _name(cursor: Cursor, token: Token) -> None:
    opens_clause = cursor.peek(-1).kind in ("", "comma", "plus", "both", "stop")
    is_for_next = opens_clause and cursor.sees(2, *WHO) and cursor.stack and cursor.stack.kind
    if not cursor.begun or is_for_next:
        cursor.names_waiting.append(token)
    else:
        is_no_ones = cursor.peek(-1).kind in GEAR or len(cursor.targets) != 1
        cursor.names.append((None if is_no_ones else cursor.targets[0], token))


def _give_names(cursor: Cursor) -> None:
    """Last, since only now is it known who is alone. Strange words name no crowd."""
    alone = cursor.targets[0] if len(cursor.targets) == 1 and not cursor.begun else None
    for stack, token in [*cursor.names, *((alone, token) for token in cursor.names_waiting)]:
        is_sure, choices = token.kind == "name", {"name": "a name", "remark": "a remark"}
        if stack is None or stack.name or not (is_sure or stack.count == 1):
            cursor.draft.pass_over(f"“{token.text}”")
        elif is_sure or cursor.draft.choose(token.text, choices) == "name":
            stack.name = token.text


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
