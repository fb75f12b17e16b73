"""Identical primates of a squad are shown, and may be edited, as one stack."""

from roster.rules.troop import Primate, Squad


def stacks(squad: Squad) -> list[list[Primate]]:
    by_likeness: dict[object, list[Primate]] = {}
    for primate in squad.primates:
        by_likeness.setdefault(_likeness(primate), []).append(primate)
    return list(by_likeness.values())


def stack_of(primate: Primate, squad: Squad) -> list[Primate]:
    likeness = _likeness(primate)
    return [other for other in squad.primates if _likeness(other) == likeness]


def _likeness(primate: Primate) -> object:
    """Everything but the id, and the order in which the gear was bought."""
    weapons = tuple(
        (w.weapon, w.ammo, tuple(sorted(w.spares)), tuple(sorted(w.accessories)))
        for w in primate.weapons
    )
    gear = (weapons, tuple(sorted(primate.armor)), tuple(sorted(primate.talents)))
    return primate.species, primate.name, primate.role, primate.fireteam, primate.notes, gear
