"""Turning a standard squad into a command squad, and back."""

from core.errors import TooBig
from core.shapes import Reference
from roster.rules.edits.base import Change, Workbench
from roster.rules.edits.details import assign
from roster.rules.file import LAST_FIRETEAM
from roster.rules.recruiting import squad_name
from roster.rules.troop import Primate, Squad, SquadKind


class SetSquadKind(Change, tag="set_squad_kind", kw_only=True):
    """Everyone stays, in the roles of that kind, and gives up the talents of their old role.

    Recruits fill any places that are left. `target` is a squad.
    """

    target: Reference
    kind: SquadKind

    def apply(self, bench: Workbench) -> str:
        squad = bench.find(self.target, Squad)
        summary, before = f"{squad.name}: now a {self.kind} squad", len(squad.primates)
        if squad.kind == self.kind:
            return summary
        if squad.name == squad_name("command") and self.kind == "standard":
            squad.name = squad_name("standard", bench.place(self.target).siblings)
        squad.kind = self.kind
        (_form_command if self.kind == "command" else _form_standard)(squad, bench)
        recruits = squad.primates[before:]
        return f"{summary}, with {bench.names(recruits)} recruited" if recruits else summary


def _form_standard(squad: Squad, bench: Workbench) -> None:
    sergeant, *troopers = _ranks(squad, max(1, bench.book.troop.squad_size[0]), bench)
    assign(sergeant, "sergeant", None, bench.book)
    for trooper in troopers:
        assign(trooper, "trooper", None, bench.book)


def _form_command(squad: Squad, bench: Workbench) -> None:
    book, size = bench.book, bench.book.troop.fireteam_size
    teams = max(book.troop.fireteams[0], -(-(len(squad.primates) - 2) // size))
    if teams > LAST_FIRETEAM:
        raise TooBig(f"A squad has at most {LAST_FIRETEAM} fireteams.")
    co, xo, *specialists = _ranks(squad, 2 + teams * size, bench)
    assign(co, "co", None, book)
    assign(xo, "xo", None, book)
    # Those of one species go together, since monkeys share a fireteam with no others.
    for place, specialist in enumerate(sorted(specialists, key=lambda primate: primate.species)):
        assign(specialist, "specialist", 1 + place // size, book)


def _ranks(squad: Squad, places: int, bench: Workbench) -> list[Primate]:
    """The most senior first, and then recruits like the most junior for any places left."""
    seniority = ["co", "sergeant", "xo", "specialist", "trooper"]
    ranks = sorted(squad.primates, key=lambda primate: seniority.index(primate.role))
    species = ranks[-1].species if ranks else next(iter(bench.book.species))
    recruits = [bench.primate(species) for _ in range(places - len(ranks))]
    squad.primates += recruits
    return ranks + recruits
