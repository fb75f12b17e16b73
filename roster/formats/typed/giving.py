"""Who gets the gear that a line names, and how many of it."""

from dataclasses import replace

from roster.formats.typed.cursor import Cursor
from roster.formats.typed.stacks import Grant, Stack
from roster.formats.typed.tokens import BREAKS, Token, kinds_in
from roster.rules.troop import LEADERS, MOST_SPARES

_SPARES = {"spare", "spares", "one spare"}
"""In force until a break, through a list, and for one thing."""


def spare(cursor: Cursor, token: Token) -> None:
    """With no ammo named, it is more of the same."""
    between = ("colon", "open", "count", "number", "has")
    ahead = [each for each in map(cursor.peek, (1, 2, 3)) if each.kind not in between]
    if kinds_in(ahead[:1], "ammo", "magazine", "spare", "weapons"):
        cursor.modes.add("spares" if cursor.sees(1, *BREAKS) else "spare")
    elif token.kind == "spare" or cursor.count is not None or cursor.modes & {"spare", "added"}:
        cursor.modes.add("spare")
        gear(cursor, Token("ammo", token.text))


def gear(cursor: Cursor, token: Token) -> None:
    if "without" in cursor.modes or cursor.sees(1, "instead"):
        cursor.modes.discard("without")
        cursor.draft.tell(f"left out “{token.text}”")
        return
    if token.kind != "ammo":
        cursor.modes -= _SPARES
    elif _is_called_a_spare(cursor):
        cursor.modes.add("one spare")
    if cursor.sees(1, "after") and not _counts_the_stack(cursor, token):
        cursor.at += 1
        cursor.count = int(cursor.peek(0).number)
    give(cursor, token)


def _is_called_a_spare(cursor: Cursor) -> bool:
    """As in “extra AP”, “AP (spare)” or “2 AP mags”. It goes past those words."""
    is_extra = cursor.peek(-1).text.lower() == "extra"
    if cursor.sees(1, "spare", "magazine") and cursor.peek(2).kind != "ammo":
        cursor.at += 1
        return cursor.peek(0).kind == "spare" or cursor.count is not None or "added" in cursor.modes
    if [cursor.peek(n).kind for n in (1, 2, 3)] == ["open", "spare", "close"]:
        cursor.at += 3
        return True
    return is_extra


def _counts_the_stack(cursor: Cursor, token: Token) -> bool:
    """Whether “baboon with a rifle x4” means four baboons."""
    stack = cursor.stack
    if not (stack and cursor.begun and stack.stated_count is None) or stack.role in LEADERS:
        return False
    if stack.is_vehicle or cursor.brackets or cursor.modes & _SPARES:
        return False
    is_small = token.kind == "weapons" and cursor.draft.book.weapons[token.terms[0][1]].size <= 1
    choices = {"stack": "how many primates", "gear": f"how many of “{token.text}”"}
    guess = "gear" if is_small or cursor.names or cursor.lists_all else "stack"
    return cursor.draft.choose(cursor.peek().text, choices, guess) == "stack"


def give(cursor: Cursor, token: Token) -> None:
    count, cursor.has_gear = cursor.take_count(), True
    grant = Grant(token, cursor.draft.line_number, is_spare=bool(cursor.modes & _SPARES))
    grant.is_added = "added" in cursor.modes or cursor.sees(1, "added")
    cursor.modes.discard("one spare")
    if token.kind == "talents" and not cursor.begun:
        holder = cursor.members.holders.get(cursor.draft.book.talents[token.terms[0][1]].role)
        cursor.targets = [holder] if holder else cursor.targets
    is_for_all = "all" in cursor.modes or (cursor.sees(1, "all") and not cursor.peek(2).kind)
    if not cursor.targets or (is_for_all and not cursor.is_under and len(cursor.begun) != 1):
        grant.is_general, grant.copies = True, min(count or 1, MOST_SPARES)
        if not cursor.begun:
            cursor.members.shared.append(grant)
            cursor.draft.tell(f"gave “{token.text}” to all of the squad's primates")
            return
        cursor.targets = [part for s in cursor.begun if not s.is_vehicle for part in s.family]
    elif is_for_all and cursor.stack:
        cursor.targets = cursor.stack.family
    elif count is None and (leader := _leader_joined_to(cursor)):
        choices = {
            "last": f"gear for the {cursor.targets[0].count}",
            "both": "gear for their leader too",
        }
        cursor.targets = cursor.targets + [leader] * (
            cursor.draft.choose(token.text, choices) == "both"
        )
    if count is not None:
        grant.copies = count if is_for_all else _share_out(cursor, grant, count)
    _grant(cursor, grant)


def _leader_joined_to(cursor: Cursor) -> Stack | None:
    """In “a sergeant and 4 lemurs with rifles”, he may have one too."""
    if len(cursor.begun) < 2 or cursor.targets != cursor.begun[-1:] or cursor.targets[0].grants:
        return None
    leader, rest = cursor.begun[-2:]
    is_bare = leader.role in LEADERS and not leader.grants
    return leader if is_bare and rest.is_joined and rest.count > 1 and not rest.is_vehicle else None


def _share_out(cursor: Cursor, grant: Grant, count: int) -> int:
    """How many each of the targets gets. Any that are left over go to some of them."""
    stack, is_bracketed = cursor.stack, bool(cursor.brackets)
    # In “2 shotguns (2 AP)” the ammo is theirs, but in “1 gas, 1 smoke” it is another's.
    is_next_share = (cursor.last_shared == grant.token.kind and not grant.is_spare) or not (
        is_bracketed or grant.token.kind == "ammo"
    )
    if stack and "shared" in cursor.modes and is_next_share:
        cursor.targets = stack.family
    size = sum(target.count for target in cursor.targets)
    is_each = "each" in cursor.modes or cursor.sees(1, "each") or (grant.is_spare and is_bracketed)
    if size <= 1 or is_each or stack is None:
        return count
    choices = {"shared": f"{count} among the {size}", "each": f"{count} each"}
    guess = "each" if grant.is_spare and count % size else "shared"
    if (
        count != size
        and cursor.draft.choose(f"{count} {grant.token.text}", choices, guess) == "each"
    ):
        return count
    each, left = divmod(count, size)
    if not left:
        return each
    _grant(cursor, replace(grant, copies=each))
    cursor.narrow(stack, left)
    cursor.modes.add("shared")
    cursor.last_shared = "" if grant.is_spare else grant.token.kind
    return 1


def _grant(cursor: Cursor, grant: Grant) -> None:
    if grant.copies and len(cursor.draft.copies("", grant.copies)) == grant.copies:
        cursor.draft.count_work(len(cursor.targets) * grant.copies)
        for stack in cursor.targets:
            stack.grants.append(grant)
