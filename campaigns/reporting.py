"""A result as its page shows it, and as its form sends it."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

from django.http import QueryDict

from campaigns.answers import FixtureDetail
from campaigns.models import Enrollment, Fixture
from campaigns.orders.settling import ReportResult
from campaigns.pages import Soldier, muster_roll
from campaigns.rules.results import SIDE_NAMES, Loss, Toll
from core.shapes import parse
from core.words import listed
from roster.loading import load
from rulebooks.catalogue import Rulebook

KILLED = "!"


@dataclass
class SideOfIt:
    key: str
    troop: Enrollment
    purse: int | None
    losses: list[tuple[str, str, bool]]
    """A name, what befell it, and whether that was the end of it."""
    spares: list[str]
    squads: list[tuple[str, list[tuple[Soldier, str, list[tuple[str, str, bool]]]]]]
    """For the form: each with its fate as last reported, and its spares."""


def fates(book: Rulebook) -> dict[str, str]:
    """What the form offers for a primate: one injury, or the two of a burn."""
    lasting = [
        key for key, injury in book.injuries.items() if injury.is_lasting and not injury.fatal
    ]
    each = [*([key] for key in book.injuries), *combinations_with_replacement(lasting[:6], 2)]
    wounds = {
        " ".join(keys): f"Wounded: {listed(book.injuries[k].name for k in keys)}" for keys in each
    }
    return {"": "Unhurt", KILLED: "Killed", **wounds}


def sides_of(fixture: Fixture, detail: FixtureDetail, book: Rulebook) -> list[SideOfIt]:
    sides, fought = [], fixture.fought
    for index, (key, troop) in enumerate(zip(SIDE_NAMES, fixture.sides, strict=False)):
        toll: Toll = getattr(detail.result, key, None) or Toll()
        tree = fought[index] if fought else troop.troop and load(troop.troop).troop
        roll = muster_roll(tree) if tree else []
        names = {s.unit.id: f"{s.name} ({squad})" for squad, soldiers in roll for s in soldiers}
        losses = [
            (names[loss.unit], _fate(loss, book), loss.is_fatal(book)) for loss in toll.losses
        ]
        chosen = {
            loss.unit: KILLED if loss.killed else " ".join(loss.injuries) for loss in toll.losses
        }
        used = [f"{spare.unit} {spare.slot} {spare.ammo}" for spare in toll.spares]
        squads = [
            (squad, [(s, chosen.get(s.unit.id, ""), _ticks(s, used)) for s in soldiers])
            for squad, soldiers in roll
        ]
        spares = [spare.ammo for spare in toll.spares]
        sides.append(
            SideOfIt(key, troop, detail.purses.get(troop.member_id), losses, spares, squads)
        )
    return sides


def report_in(form: QueryDict, battle: str) -> ReportResult:
    def toll(side: str) -> dict[str, object]:
        fallen = (
            (name.partition(".")[2], form.get(name, ""))
            for name in form
            if name.startswith(f"{side}.")
        )
        losses = [
            {"unit": unit, "killed": True}
            if fate == KILLED
            else {"unit": unit, "injuries": fate.split()}
            for unit, fate in fallen
            if fate
        ]
        used = (
            dict(zip(("unit", "slot", "ammo"), s.split(), strict=False))
            for s in form.getlist(f"{side}-spares")
        )
        return {"losses": losses, "spares": list(used)}

    result = {
        "winner": form.get("winner") or None,
        "first": toll("first"),
        "second": toll("second"),
    }
    order: ReportResult = parse({"battle": battle, "result": result}, ReportResult, strict=False)
    return order


def _fate(loss: Loss, book: Rulebook) -> str:
    injuries = listed(book.injuries[key].name for key in loss.injuries)
    return "Lost" if loss.killed else injuries or "Wounded"


def _ticks(soldier: Soldier, used: list[str]) -> list[tuple[str, str, bool]]:
    """It takes each that it ticks out of `used`."""
    ticks = []
    for slot, ammo in soldier.spares:
        value = f"{soldier.unit.id} {slot} {ammo}"
        ticks.append((value, ammo, value in used))
        if value in used:
            used.remove(value)
    return ticks
