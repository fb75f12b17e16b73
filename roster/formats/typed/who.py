"""What a species, a role or a fireteam does to the stacks of a line."""

from roster.formats.typed.cursor import Cursor
from roster.formats.typed.stacks import Stack
from roster.formats.typed.tokens import BREAKS, WHO, Token, kinds_in
from roster.formats.typed.vocabulary import GEAR
from roster.rules.troop import LEADERS

RECENT = 20
"""Stacks that a line may refer back to."""
_JOINTS = {"added", "both", "led"}


def unit(cursor: Cursor, token: Token) -> None:
    if _is_mentioned_again(cursor, token):
        return
    stack = cursor.stack
    if stack and _awaits_its_species(cursor, stack, token):
        if (count := cursor.take_count()) is not None:
            stack.stated_count = count
    else:
        is_leader = "led" in cursor.modes and cursor.peek().kind != "role"
        stack = cursor.begin()
        stack.role = "sergeant" if is_leader else ""
    stack.kind, size = token, cursor.draft.book.troop.fireteam_size
    if stack.is_vehicle:
        stack.fireteam = None
    elif cursor.teams:
        if stack.stated_count != cursor.teams * size:
            stack.stated_count = cursor.teams * (stack.stated_count or size)
        stack.role, cursor.teams = "specialist", 0


def _awaits_its_species(cursor: Cursor, stack: Stack, token: Token) -> bool:
    """As after “Sergeant:”, but not in “sergeant and 4 baboons”."""
    if stack.kind or not (cursor.begun or cursor.is_under) or token.kind == "vehicles":
        return False
    if cursor.count is None:
        return not cursor.modes & _JOINTS
    is_a_crowd = stack.role in LEADERS and cursor.count > 1
    return cursor.peek(-2).kind in ("colon", "dash", "open") and not is_a_crowd


def _is_mentioned_again(cursor: Cursor, token: Token) -> bool:
    """As in “the baboons all have helmets”."""
    is_counted = cursor.count is not None or cursor.teams
    if is_counted or not token.is_plural or not cursor.sees(1, "has", "all"):
        return False
    recent = [stack for stack in cursor.members.stacks[-RECENT:] if stack.size > 1]
    if stacks := [stack for stack in recent if stack.kind and stack.kind.terms == token.terms]:
        cursor.stack, cursor.is_under = stacks[-1], True
        cursor.targets = [part for stack in stacks for part in stack.family]
        cursor.at += cursor.sees(1, "all")
        cursor.draft.tell(f"took “{token.text}” for those already listed")
    return bool(stacks)


def role(cursor: Cursor, token: Token) -> None:
    key, holders = token.terms[0][1], cursor.members.holders
    stack = cursor.stack if cursor.stack and not cursor.stack.is_vehicle else None
    is_near = bool(cursor.begun) or cursor.is_under
    starts_another = cursor.sees(1, "species") and bool(stack and stack.kind)
    is_apart = starts_another or bool(cursor.modes & _JOINTS)
    is_after_species = cursor.peek(-1).kind == "species" and not cursor.sees(1, "species")
    # As in “the sergeant has a helmet”.
    refers_back = not cursor.sees(5, "species") and (
        cursor.sees(5, *GEAR) or not cursor.peek().kind
    )

    if stack and cursor.begun and stack.role == key and cursor.count is None and not is_apart:
        return
    if stack and is_near and is_after_species and (not stack.role or key == "trooper"):
        if key in LEADERS and stack.count > 1 and not token.is_plural:
            _pick_out(cursor, stack, key)
        else:
            _appoint(cursor, stack, stack.role or key)
    elif key in holders and refers_back:
        cursor.targets, cursor.count = [holders[key]], None
    elif stack and is_near and not (is_apart or stack.role):
        if stack.size > 1 and (key in LEADERS or cursor.count is not None):
            _among_or_beside(cursor, stack, token)
        else:
            _appoint(cursor, stack, key)
    elif stack and stack.size > 1 and key in LEADERS and refers_back and not is_apart:
        _among_or_beside(cursor, stack, token)
    else:
        _appoint(cursor, cursor.begin(), key)


def _appoint(cursor: Cursor, stack: Stack, key: str) -> None:
    stack.role = key
    if key in LEADERS:
        cursor.members.holders[key] = stack


def _among_or_beside(cursor: Cursor, stack: Stack, token: Token) -> None:
    """In “5 baboons, sergeant”, he may be one of the five."""
    key = token.terms[0][1]
    is_sure = "among" in cursor.modes or (bool(cursor.brackets) and cursor.count is not None)
    is_whole = stack.size >= cursor.draft.book.troop.squad_size[0] or key not in LEADERS
    choices = {"among": f"part of the {stack.size}", "beside": f"an addition to the {stack.size}"}
    guess = "among" if is_whole or cursor.brackets else "beside"
    if is_sure or cursor.draft.choose(token.text, choices, guess) == "among":
        _pick_out(cursor, stack, key)
    else:
        _appoint(cursor, cursor.begin(), key)


def _pick_out(cursor: Cursor, stack: Stack, key: str) -> None:
    cursor.narrow(stack, cursor.take_count() or 1)
    for part in cursor.targets:
        part.line = cursor.draft.line_number
        _appoint(cursor, part, key)
    # Unless it has gear of its own, what follows is for them all.
    cursor.modes = {"shared"} if cursor.sees(1, "comma") and cursor.begun else set()


def fireteam(cursor: Cursor, token: Token) -> None:
    members, label = cursor.members, cursor.peek()
    if cursor.count is not None or label.kind == "species" or token.text[-1] in "sS":
        cursor.teams, cursor.begun, members.fireteam = cursor.take_count() or 1, [], None
        return
    is_heading = _heads_its_members(cursor)
    number = 1 + max((stack.fireteam or 0 for stack in members.stacks[-RECENT:]), default=0)
    if label.kind in ("number", "guessed", "name", "unknown") and cursor.peek(2).kind != "species":
        number = int(label.number) if label.kind == "number" else number
        cursor.at += 1
    if is_heading:
        # Unless its members are on its own line, it covers the lines at its depth too.
        members.fireteam, members.fireteam_depth = number, cursor.depth + cursor.sees(12, *WHO)
        cursor.stack, cursor.begun, cursor.targets = None, [], []
    for stack in cursor.targets:
        stack.fireteam = number


def _heads_its_members(cursor: Cursor) -> bool:
    """As in “Fireteam 1: 2 gibbons”, and not in “2 gibbons (fireteam 1)”."""
    if cursor.begun and not cursor.sees(12, *WHO):
        return False
    if not kinds_in(cursor.tokens[max(cursor.at - 3, 0) : cursor.at], "species"):
        return True
    is_apart = cursor.peek(-1).kind in BREAKS and not cursor.sees(2, "close")
    return is_apart and cursor.sees(5, "species")
