"""Finishes a squad: what its list left unsaid is filled in, and the draft takes its members."""

from dataclasses import replace
from typing import Any

from core.words import counted
from roster.formats.draft import Draft
from roster.formats.lexicon import squash
from roster.formats.typed import clauses
from roster.formats.typed.cursor import Cursor
from roster.formats.typed.english import NICKNAMES
from roster.formats.typed.gear import Outfit, key_of
from roster.formats.typed.remarks import Sifted
from roster.formats.typed.stacks import Grant, Members, Stack
from roster.formats.typed.tokens import Token
from roster.formats.typed.vocabulary import GEAR
from roster.rules.file import SquadEntry
from roster.rules.troop import LEADERS, ROLE_NAMES

OFFICERS = {"co", "xo"}


def read_members(
    draft: Draft, members: Members, sifted: Sifted, depth: int = 0, lists_all: bool = False
) -> list[Stack]:
    """Reads a line into the squad, and returns the stacks that it began."""
    for remark in sifted.remarks:
        draft.pass_over(f"“{remark}”")
    tokens = [token for token in sifted.tokens if _is_settled(draft, token)]
    clauses.read(cursor := Cursor(draft, members, tokens, depth, lists_all))
    return cursor.begun


def _is_settled(draft: Draft, token: Token) -> bool:
    """Whether it is to be read. A word that is not in the rulebook is asked about first."""
    if token.kind == "stranger":
        term = draft.ask_about(token.text, *([section for section, _ in token.terms] or GEAR))
    elif token.is_misspelled:
        term = draft.ask_about(token.text, token.kind, near=token.terms)
    else:
        return True
    if term:
        token.kind, token.terms, token.is_misspelled = term[0], [term], False
    return term is not None


def kind_of(members: Members, said: str) -> str:
    roles = {stack.role for stack in _stacks(members)}
    return said or ("command" if roles & OFFICERS and "sergeant" not in roles else "standard")


def hand_over(
    draft: Draft, members: Members, squad: SquadEntry, species: Token | None = None
) -> None:
    """`species` is that of the squad's heading."""
    stacks = _stacks(members)
    _fill_in_counts(draft, stacks)
    _fill_in_leaders(draft, stacks)
    _fill_in_species(draft, stacks, species)
    if squad.kind == "command" and any(stack.role in OFFICERS for stack in stacks):
        stacks = _in_fireteams(draft, stacks)
    for stack in stacks:
        draft.line = stack.line
        if stack.kind is None:
            if not draft.has_failed_here():
                draft.fail(f"What species is this {_role_name(stack)}?")
        else:
            _add(draft, squad, stack, key_of(draft, stack.kind), members.shared)


def _stacks(members: Members) -> list[Stack]:
    """A leader who was picked out of a stack comes before it."""
    families = (sorted(s.family, key=lambda part: part.role == s.role) for s in members.stacks)
    return [stack for family in families for stack in family]


def _fill_in_counts(draft: Draft, stacks: list[Stack]) -> None:
    """For a plural that has no number."""
    for stack in stacks:
        if stack.stated_count is None and stack.kind and stack.kind.is_plural:
            draft.line, is_team = (
                stack.line,
                stack.fireteam is not None or stack.role == "specialist",
            )
            counts = {str(count): f"{count} of them" for count in range(1, 7)}
            guess = str(min(draft.book.troop.fireteam_size, 6) if is_team else 1)
            stack.stated_count = int(draft.choose(stack.kind.text, counts, guess))


def _fill_in_leaders(draft: Draft, stacks: list[Stack]) -> None:
    """From a name such as “Sgt. Bob”, where the squad has no such leader."""
    held = {stack.role for stack in stacks}
    for stack in stacks:
        rank = squash(stack.name.partition(" ")[0])
        role = NICKNAMES.get(rank, rank)
        if role in LEADERS - held and not (stack.role or stack.is_vehicle) and stack.count == 1:
            draft.line, choices = (
                stack.line,
                {"rank": "its name and its role", "name": "only a name"},
            )
            if draft.choose(stack.name, choices) == "rank":
                stack.role = role
                held.add(role)


def _role_name(stack: Stack) -> str:
    return next((name for role, name in ROLE_NAMES.items() if role == stack.role), "primate")


def _fill_in_species(draft: Draft, stacks: list[Stack], species: Token | None) -> None:
    """From the heading, or else from the most numerous of the others."""
    known = [stack for stack in stacks if stack.kind and not stack.is_vehicle]
    usual = species or (max(known, key=lambda stack: stack.count).kind if known else None)
    for stack in stacks:
        if stack.kind is None and usual:
            draft.line, stack.kind = stack.line, usual
            if not species:
                role = _role_name(stack)
                keys = dict.fromkeys(key for s in known[:20] if s.kind for _, key in s.kind.terms)
                names = {k: e.name for k, e in draft.book.species.items() if k in keys}
                names |= {usual.terms[0][1]: draft.book.species[usual.terms[0][1]].name}
                key = draft.choose(role, names, usual.terms[0][1])
                stack.kind = Token("species", usual.text, terms=[("species", key)])


def _in_fireteams(draft: Draft, stacks: list[Stack]) -> list[Stack]:
    """All but the officers are specialists, and those with no fireteam are paired in order."""
    size, placed = draft.book.troop.fireteam_size, []
    number = max((stack.fireteam or 0 for stack in stacks), default=0)
    room = 0
    for stack in stacks:
        draft.line = stack.line
        if stack.role in OFFICERS:
            stack.fireteam = None
        elif not stack.is_vehicle and stack.role != "sergeant":
            if stack.role != "specialist" and stack.fireteam is None:
                draft.tell(
                    f"took {counted(stack.count, 'trooper')} of a command squad for specialists"
                )
            stack.role = "specialist"
        left = stack.count if stack.role == "specialist" and stack.fireteam is None else 0
        if not 0 < left <= size * draft.book.troop.fireteams[1]:
            placed.append(stack)
            continue
        first = number + (not room)
        while left:
            number, room = (number, room) if room else (number + 1, size)
            count = min(left, room)
            placed.append(replace(stack, stated_count=count, fireteam=number, parts=[]))
            left, room = left - count, room - count
        teams = f"fireteam {first}" if first == number else f"fireteams {first} to {number}"
        draft.tell(f"put {counted(stack.count, 'specialist')} in {teams}")
    return placed


def _add(draft: Draft, squad: SquadEntry, stack: Stack, key: str, shared: list[Grant]) -> None:
    fields: dict[str, Any] = {"name": stack.name, "count": stack.count, "role": stack.role}
    fields |= {"fireteam": stack.fireteam, "notes": "\n".join(stack.notes)}
    if stack.is_vehicle:
        if notes := fields.pop("notes").strip():
            draft.pass_over(f"“{notes}”, as a vehicle has no notes")
        usual = [mount.weapon for mount in draft.book.vehicles[key].mounts]
        draft.add_vehicle(squad, fields | {"vehicle": key} | Outfit(draft, stack, usual).fields([]))
    else:
        if stack.fireteam is not None and not stack.role:
            fields["role"] = "specialist" if squad.kind == "command" else ""
        draft.count_work(len(shared))
        outfit = Outfit(draft, stack, [draft.book.species[key].weapon])
        draft.add_primate(squad, fields | {"species": key} | outfit.fields(shared))
