"""Templates: the smallest legal platoon, squad or fireteam of one species."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain, count

from roster.rules.squad_checks import fireteams
from roster.rules.troop import (
    NewId,
    Platoon,
    Primate,
    Role,
    Squad,
    SquadKind,
    Vehicle,
    Weapon,
    mounted,
)
from rulebooks.catalogue import Rulebook

_ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"]
_CALL_SIGNS = ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot"]


@dataclass
class Recruiter:
    book: Rulebook
    new_id: NewId

    def platoon(self, species: str, beside: Collection[Platoon] = ()) -> Platoon:
        names = chain(
            (f"{ordinal} Platoon" for ordinal in _ORDINALS),
            (f"Platoon {number}" for number in count(len(_ORDINALS) + 1)),
        )
        squads = [self.squad("command", species)]
        for _ in range(self.book.troop.standard_squads):
            squads.append(self.squad("standard", species, squads))
        return Platoon(self.new_id(), free_name(names, beside), squads)

    def squad(self, kind: SquadKind, species: str, beside: Collection[Squad] = ()) -> Squad:
        squad = Squad(self.new_id(), squad_name(kind, beside), kind)
        if kind == "command":
            squad.primates = [self.primate(species, "co"), self.primate(species, "xo")]
            for _ in range(self.book.troop.fireteams[0]):
                squad.primates += self.fireteam(species, squad)
        else:
            troopers = (self.primate(species) for _ in range(self.book.troop.squad_size[0] - 1))
            squad.primates = [self.primate(species, "sergeant"), *troopers]
        return squad

    def fireteam(self, species: str, squad: Squad) -> list[Primate]:
        taken = fireteams(squad)
        number = next(number for number in count(1) if number not in taken)
        size = self.book.troop.fireteam_size
        return [self.primate(species, "specialist", number) for _ in range(size)]

    def primate(self, species: str, role: Role = "trooper", fireteam: int | None = None) -> Primate:
        weapon = Weapon.as_issued(self.book.species[species].weapon, self.book)
        return Primate(self.new_id(), species, "", role, fireteam, [weapon])

    def vehicle(self, key: str) -> Vehicle:
        weapons = [
            Weapon.as_issued(mount.weapon, self.book) if mount.weapon else None
            for mount in self.book.vehicles[key].mounts
        ]
        return Vehicle(self.new_id(), key, weapons=mounted(weapons))


def squad_name(kind: SquadKind, beside: Collection[Squad] = ()) -> str:
    usual = ["Command"] if kind == "command" else _CALL_SIGNS
    return free_name(chain(usual, (f"Squad {n}" for n in count(len(beside) + 1))), beside)


def free_name(names: Iterable[str], beside: Iterable[Platoon | Squad]) -> str:
    taken = {part.name for part in beside}
    return next(name for name in names if name not in taken)
