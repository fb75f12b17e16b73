"""A troop as the API tells of it."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict

from roster.loading import Roster
from roster.rules.appraisal import Appraisal
from roster.rules.file import TroopFile, pointers
from roster.rules.findings import Finding
from roster.rules.profiles import SquadProfile, Weight, total_firepower
from roster.rules.troop import Platoon, Troop
from rulebooks.catalogue import Standing


class Remark(Struct, frozen=True):
    """`path` is a JSON Pointer into the troop file that was sent, or else into the export."""

    code: str
    path: str
    message: str
    rule: str
    standing: Standing


class Check(Struct, kw_only=True):
    cost: float
    budget: float
    legal: bool
    problems: list[Remark]
    advice: list[Remark]


class TroopSummary(Check):
    id: str
    name: str
    page: str
    rulebook: str
    visibility: str
    archived: bool
    revision: int
    updated: datetime


class TroopDetail(TroopSummary):
    """`platoons` has the ids that edits name; `costs` and `slots` go by those ids."""

    notes: str
    platoons: list[Platoon]
    costs: dict[str, float]
    slots: dict[str, float]


class TroopProfiles(Struct):
    """`firepower` is the sum of the `squads`', which go by their ids."""

    revision: int
    firepower: dict[Weight, float]
    squads: dict[str, SquadProfile]


def check(troop: Troop, appraisal: Appraisal, file: TroopFile) -> Check:
    paths = pointers(troop, file)

    def remarks(findings: list[Finding]) -> list[Remark]:
        found = []
        for finding in findings:
            path = paths[finding.at]
            if finding.weapon is not None:
                path += f"/weapons/{finding.weapon}"
            found.append(
                Remark(finding.code, path, finding.message, finding.rule, finding.standing)
            )
        return list(dict.fromkeys(found))

    problems, advice = remarks(appraisal.problems), remarks(appraisal.advice)
    return Check(
        cost=appraisal.cost,
        budget=appraisal.budget,
        legal=appraisal.legal,
        problems=problems,
        advice=advice,
    )


def summary(roster: Roster, file: TroopFile | None = None) -> TroopSummary:
    row = roster.row
    return TroopSummary(
        **asdict(check(roster.troop, roster.appraisal, file or roster.file)),
        id=row.pk,
        name=row.name,
        page=row.get_absolute_url(),
        rulebook=row.rulebook_id,
        visibility=str(row.visibility),
        archived=row.archived,
        revision=row.revision,
        updated=row.updated,
    )


def detail(roster: Roster, file: TroopFile | None = None) -> TroopDetail:
    appraisal = roster.appraisal
    return TroopDetail(
        **asdict(summary(roster, file)),
        notes=roster.troop.notes,
        platoons=roster.troop.platoons,
        costs=appraisal.costs,
        slots={primate.id: appraisal.bills[primate.id].slots for primate in roster.troop.primates},
    )


def profiles(roster: Roster) -> TroopProfiles:
    squads = roster.profiles
    return TroopProfiles(roster.row.revision, total_firepower(squads.values()), squads)
