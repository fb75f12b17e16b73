"""A result as its page shows it, and as its form sends it."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

from django.http import QueryDict

from battles.monkeys.game import MONKEYS
from campaigns.answers import FixtureDetail
from campaigns.models import Enrollment, Fixture
from campaigns.orders.reporting import ReportResult
from campaigns.pages import Soldier, muster_roll
from campaigns.proposals import tracked_result
from campaigns.rules.results import SIDE_NAMES, Loss, Result, Toll
from core.shapes import parse
from core.words import listed
from roster.loading import load
from rulebooks.catalogue import Rulebook

KILLED, WOUNDED, ROLL = "killed", "wounded", "?"
PILES = {
    "ordinary": "Roll it: an ordinary wound",
    "wounding": "Roll it: a hollow point's",
    "burning": "Roll it: a burn",
}


@dataclass
class SideOfIt:
    key: str
    troop: Enrollment
    purse: int | None
    losses: list[tuple[str, str, bool]]
    """A name, what befell it, and whether that was the end of it."""
    spares: list[str]


def sides_of(fixture: Fixture, detail: FixtureDetail, book: Rulebook) -> list[SideOfIt]:
    sides = []
    for key, troop in zip(SIDE_NAMES, fixture.sides, strict=False):
        toll: Toll = getattr(detail.result, key, None) or Toll()
        roll = _roll_of(fixture, troop) if toll.losses else []
        names = {s.unit.id: f"{s.name} ({squad})" for squad, soldiers in roll for s in soldiers}
        losses = [
            (names[each.unit], _fate(each, book), each.is_fatal(book)) for each in toll.losses
        ]
        spares = [spare.ammo for spare in toll.spares]
        sides.append(SideOfIt(key, troop, detail.purses.get(troop.member_id), losses, spares))
    return sides


@dataclass
class Line:
    """One primate or vehicle in the form."""

    soldier: Soldier
    fate: str
    injury: str
    spares: list[tuple[str, str, bool]]


class ReportForm:
    """It starts from the last report, or else from what the tracker has so far."""

    def __init__(self, fixture: Fixture, detail: FixtureDetail, book: Rulebook) -> None:
        result, self._piles = detail.result, dict[str, str | None]()
        self.is_from_the_tracker = fixture.status == "playing" and fixture.battle is not None
        self.is_decided = result is not None
        if self.is_from_the_tracker and (battle := fixture.battle):
            result, self.is_decided = tracked_result(fixture, battle), battle.status == "finished"
            squads = MONKEYS.own(battle.read_state()).squads
            self._piles = {p.origin or "": p.pile for squad in squads for p in squad.primates}
        result = result or Result(Toll(), Toll())
        self.winner, self.injuries = result.winner, _injuries(book)
        self.sides = [
            (key, troop, self._squads(fixture, troop, getattr(result, key)))
            for key, troop in zip(SIDE_NAMES, fixture.sides, strict=True)
        ]

    def _squads(
        self, fixture: Fixture, troop: Enrollment, toll: Toll
    ) -> list[tuple[str, list[Line]]]:
        losses = {loss.unit: loss for loss in toll.losses}
        used = [f"{spare.unit} {spare.slot} {spare.ammo}" for spare in toll.spares]

        def line(soldier: Soldier) -> Line:
            loss, pile = losses.get(soldier.unit.id), self._piles.get(soldier.unit.id)
            fate = "" if loss is None else KILLED if loss.killed else WOUNDED
            injury = " ".join(loss.injuries if loss else ()) or ROLL + (pile or "ordinary")
            return Line(soldier, fate, injury, _ticks(soldier, used))

        return [(squad, list(map(line, soldiers))) for squad, soldiers in _roll_of(fixture, troop)]


def report_in(form: QueryDict, battle: str) -> ReportResult:
    roll = {}

    def loss(unit: str, fate: object) -> dict[str, object]:
        injury = form.get(f"injury.{unit}", "")
        if fate == KILLED:
            return {"unit": unit, "killed": True}
        if injury.startswith(ROLL):
            roll[unit], injury = injury.removeprefix(ROLL), ""
        return {"unit": unit, "injuries": injury.split()}

    def toll(side: str) -> dict[str, object]:
        fallen = (name for name in form if name.startswith(f"{side}.") and form[name])
        used = (
            dict(zip(("unit", "slot", "ammo"), s.split(), strict=False))
            for s in form.getlist(f"{side}-spares")
        )
        losses = [loss(name.partition(".")[2], form[name]) for name in fallen]
        return {"losses": losses, "spares": list(used)}

    result = {"winner": form.get("winner") or None} | {side: toll(side) for side in SIDE_NAMES}
    fields = {"battle": battle, "result": result, "roll": roll}
    order: ReportResult = parse(fields, ReportResult, strict=False)
    return order


def _roll_of(fixture: Fixture, side: Enrollment) -> list[tuple[str, list[Soldier]]]:
    """As it fought, or else as it stands."""
    if fixture.lists:
        return muster_roll(fixture.fought[fixture.sides.index(side)], side)
    return muster_roll(load(side.troop).troop, side) if side.troop else []


def _injuries(book: Rulebook) -> dict[str, str]:
    """A roll of Bandolier's, or what the table rolled: one injury, or the two of a burn."""
    lasting = [key for key, each in book.injuries.items() if each.is_lasting and not each.fatal]
    rolled = [*([key] for key in book.injuries), *combinations_with_replacement(lasting[:6], 2)]
    names = {" ".join(keys): listed(book.injuries[key].name for key in keys) for keys in rolled}
    return {ROLL + pile: words for pile, words in PILES.items()} | names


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
