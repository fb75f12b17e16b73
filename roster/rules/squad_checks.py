"""The rules for who serves together (B2-B6, B11)."""

from collections import Counter
from collections.abc import Iterator

from core.words import counted, listed
from roster.rules.findings import Finding
from roster.rules.troop import ROLE_NAMES, Platoon, Primate, Role, Squad, SquadKind
from rulebooks.catalogue import Rulebook, Standing
from rulebooks.starter import troop_standing

LEADERS_NEEDED: dict[SquadKind, dict[Role, int]] = {
    "standard": {"sergeant": 1, "co": 0, "xo": 0},
    "command": {"co": 1, "xo": 1, "sergeant": 0},
}


def platoon_problems(platoon: Platoon, book: Rulebook) -> Iterator[Finding]:
    kinds = Counter(squad.kind for squad in platoon.squads)
    wanted = book.troop.standard_squads
    if (kinds["command"], kinds["standard"]) != (1, wanted):
        message = (
            f"A platoon is 1 command squad and {counted(wanted, 'standard squad')}; "
            f"this one has {kinds['command']} and {kinds['standard']}."
        )
        standing = troop_standing(book, "standard_squads")
        yield Finding("platoon-shape", message, platoon.id, "B2", standing=standing)


def squad_problems(squad: Squad, book: Rulebook) -> Iterator[Finding]:
    figures = book.troop
    fewest, most = figures.squad_size
    if squad.kind == "standard" and not fewest <= len(squad.primates) <= most:
        message = f"A squad has {fewest} to {most} primates; this one has {len(squad.primates)}."
        standing = troop_standing(book, "squad_size")
        yield Finding("squad-size", message, squad.id, "B3", standing=standing)
    for message in _leadership(squad):
        yield Finding("leader", message, squad.id, "B4")
    for message, standing in _fireteam_faults(squad, book):
        yield Finding("fireteam", message, squad.id, "B5", standing=standing)
    if len(squad.vehicles) > figures.vehicles_per_squad:
        limit = counted(figures.vehicles_per_squad, "vehicle")
        message = f"A squad has at most {limit}; this one has {len(squad.vehicles)}."
        standing = troop_standing(book, "vehicles_per_squad")
        yield Finding("too-many-vehicles", message, squad.id, "B6", standing=standing)
    groups = [squad.primates] if squad.kind == "standard" else fireteams(squad).values()
    for group in groups:
        if why := _bad_company(group, book):
            yield Finding("squad-mix", why[0], squad.id, "B11", standing=why[1])


def fireteams(squad: Squad) -> dict[int, list[Primate]]:
    teams: dict[int, list[Primate]] = {}
    for primate in squad.primates:
        if primate.role == "specialist" and primate.fireteam is not None:
            teams.setdefault(primate.fireteam, []).append(primate)
    return teams


def _leadership(squad: Squad) -> Iterator[str]:
    roles = Counter(primate.role for primate in squad.primates)
    for role, needed in LEADERS_NEEDED[squad.kind].items():
        if roles[role] != needed:
            rule = f"has {'one' if needed else 'no'} {ROLE_NAMES[role]}"
            yield f"A {squad.kind} squad {rule}; this one has {roles[role] or 'none'}."


def _fireteam_faults(squad: Squad, book: Rulebook) -> Iterator[tuple[str, Standing]]:
    if squad.kind == "standard":
        if any(p.role == "specialist" or p.fireteam is not None for p in squad.primates):
            yield "Only a command squad has specialists and fireteams.", "published"
        return
    if any(p.role == "trooper" for p in squad.primates):
        message = "A command squad has no troopers: apart from its officers, all are specialists."
        yield message, "published"
    if any((p.role == "specialist") != (p.fireteam is not None) for p in squad.primates):
        yield "Every specialist is in a fireteam, and no one else is.", "published"
    teams = fireteams(squad)
    fewest, most = book.troop.fireteams
    if not fewest <= len(teams) <= most:
        message = f"A command squad has {fewest} to {most} fireteams; this one has {len(teams)}."
        yield message, troop_standing(book, "fireteams")
    for number, team in teams.items():
        if len(team) != book.troop.fireteam_size:
            wanted = counted(book.troop.fireteam_size, "specialist")
            message = f"A fireteam is {wanted}; fireteam {number} has {len(team)}."
            yield message, troop_standing(book, "fireteam_size")


def _bad_company(group: list[Primate], book: Rulebook) -> tuple[str, Standing] | None:
    kinds = {primate.species: book.species[primate.species] for primate in group}
    monkeys = [species for species in kinds.values() if species.kind == "monkey"]
    if not monkeys:
        return None
    if len(monkeys) > 1:
        names = listed(monkey.name for monkey in monkeys)
        return f"Monkeys serve with no other monkeys: here are {names}.", "published"
    monkey = monkeys[0]
    for primate in group:
        other, is_sergeant = kinds[primate.species], primate.role == "sergeant"
        if other.kind == "prosimian":
            message = f"{monkey.name} is a monkey, and won't serve with a prosimian ({other.name})."
            return message, "published"
        if other.kind == "ape" and not (is_sergeant and other.size > monkey.size):
            message = (
                f"An ape ({other.name}) serves with monkeys ({monkey.name}) only as their "
                "sergeant, and only if it is bigger than they are."
            )
            return message, "published" if is_sergeant else "ruling"
    return None
