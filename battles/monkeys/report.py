"""What came of a battle: its casualties, and what each ammo type achieved for its scrap."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from battles.engine import LogEvent, Record
from battles.monkeys.rules.aftermath import is_dead
from battles.monkeys.rules.conditions import Condition
from battles.monkeys.rules.events.field import BattleEnded
from battles.monkeys.rules.events.fighting import Attacked, SmokeMade
from battles.monkeys.rules.events.flow import RoundStarted, TurnStarted
from battles.monkeys.rules.events.harm import ConditionChanged, Injured
from battles.monkeys.rules.state import (
    MonkeysState,
    Pile,
    PrimateState,
    Reason,
    Side,
    UnitState,
    VehicleState,
)
from rulebooks.catalogue import Rulebook, scrap

FELLED = ("wia", "kia", "wrecked")


class AmmoTally(Struct):
    """`scrap_felled` is the price of the enemies that it put out. With no `ammo`, it is for the
    weapons that take none. `bonuses` counts the later firings that tracers helped."""

    ammo: str | None
    scrap: float = 0
    shots: int = 0
    wounded: int = 0
    killed: int = 0
    wrecked: int = 0
    stunned: int = 0
    pinned: int = 0
    died_later: int = 0
    friends_felled: int = 0
    bonuses: int = 0
    clouds: int = 0
    scrap_felled: float = 0

    @property
    def felled(self) -> int:
        return self.wounded + self.killed + self.wrecked

    @property
    def yield_per_scrap(self) -> float | None:
        return self.scrap_felled / self.scrap if self.scrap else None

    @property
    def feats(self) -> list[str]:
        counts = {
            "shot" if self.shots == 1 else "shots": self.shots,
            "killed": self.killed,
            "wounded": self.wounded,
            "died of wounds": self.died_later,
            "wrecked": self.wrecked,
            "stunned": self.stunned,
            "pinned": self.pinned,
            "of its own side felled": self.friends_felled,
            "later fired with +1": self.bonuses,
            "cloud" if self.clouds == 1 else "clouds": self.clouds,
        }
        return [f"{count} {what}" for what, count in counts.items() if count]


class Casualty(Struct):
    """`injuries` is null for the wounded who have yet to roll, and for all others.

    `kind` is the key of its species or vehicle.
    """

    id: str
    name: str
    squad: str
    status: Condition
    pile: Pile | None
    injuries: list[str] | None
    dead: bool
    kind: str


class SideReport(Struct):
    id: str
    name: str
    cost: float
    strength: int
    scrap_lost: float
    casualties: list[Casualty]
    ammo: list[AmmoTally]

    @property
    def unhurt(self) -> int:
        return self.strength - len(self.casualties)

    @property
    def ammo_used(self) -> list[AmmoTally]:
        """What felled the most comes first."""
        return sorted((t for t in self.ammo if t.feats), key=lambda tally: -tally.scrap_felled)

    @property
    def ammo_unused(self) -> list[AmmoTally]:
        """Of what it paid for."""
        return [tally for tally in self.ammo if tally.scrap and not tally.feats]

    @property
    def scrap_unused(self) -> float:
        return scrap(sum(tally.scrap for tally in self.ammo_unused))


class Report(Struct):
    winner: str | None
    reason: Reason | None
    rounds: int
    sides: list[SideReport]

    @property
    def compared(self) -> list[tuple[str, float, float]]:
        first, second = self.sides
        return [
            ("Unhurt", first.unhurt, second.unhurt),
            ("Casualties", len(first.casualties), len(second.casualties)),
            ("Scrap lost", first.scrap_lost, second.scrap_lost),
            ("Scrap fielded", first.cost, second.cost),
        ]

    @property
    def most_felled(self) -> float:
        """By any one side's ammo type, in scrap."""
        return max((tally.scrap_felled for side in self.sides for tally in side.ammo), default=0)


def report(state: MonkeysState, records: Iterable[Record], book: Rulebook, now: int) -> Report:
    standing = [record for record in records if not record.undone]
    tallies = _tally(state, standing, book)
    sides = [_side(state, side, tallies[side.id].values(), book) for side in state.sides]
    return Report(state.winner, state.reason, _rounds_played(state, standing), sides)


def _rounds_played(state: MonkeysState, records: list[Record]) -> int:
    """Ending a round's last turn starts the next, which counts once anything happens in it."""
    for event in (event for record in reversed(records) for event in reversed(record.events)):
        if isinstance(event, RoundStarted):
            return event.round - 1
        if not isinstance(event, TurnStarted | BattleEnded | Injured | LogEvent):
            break
    return state.round


def _side(
    state: MonkeysState, side: Side, tallies: Iterable[AmmoTally], book: Rulebook
) -> SideReport:
    units = [unit for unit in state.units if state.side_of(unit) == side.id]
    lost = [unit for unit in units if unit.status not in ("ok", "escaped")]
    return SideReport(
        side.id,
        side.name,
        side.cost,
        len(units),
        scrap(sum(unit.cost for unit in lost)),
        [_casualty(state, unit, book) for unit in lost],
        sorted(tallies, key=lambda tally: (-tally.scrap, -tally.scrap_felled)),
    )


def _casualty(state: MonkeysState, unit: UnitState, book: Rulebook) -> Casualty:
    primate = unit if isinstance(unit, PrimateState) else None
    injuries, dead = (primate.injuries, is_dead(primate, book)) if primate else (None, False)
    squad = state.squad_of(unit).name
    kind = primate.species if primate else state.get(VehicleState, unit.id).vehicle
    return Casualty(unit.id, unit.name, squad, unit.status, unit.pile, injuries, dead, kind)


def _tally(
    state: MonkeysState, records: Iterable[Record], book: Rulebook
) -> dict[str, dict[str | None, AmmoTally]]:
    tallies = defaultdict[str, dict[str | None, AmmoTally]](dict)
    felled_by: dict[str, tuple[str, str | None]] = {}
    tracer_ammo: dict[tuple[str, str], str | None] = {}

    def of(side: str, ammo: str | None) -> AmmoTally:
        return tallies[side].setdefault(ammo, AmmoTally(ammo))

    for troop in state.sides:
        for key, paid in troop.ammo_scrap.items():
            of(troop.id, key).scrap = paid
    for record in records:
        side = None
        for event in record.events:
            match event:
                case Attacked():
                    side = state.side_of(state.pieces[event.squad])
                    for ammo in event.dealt:
                        of(side, ammo).shots += 1
                    for fired in event.weapons:
                        marking = state.pieces[fired.weapon].unit, event.target
                        if fired.tracer_bonus and marking in tracer_ammo:
                            of(side, tracer_ammo[marking]).bonuses += 1
                        if fired.ammo and "tracer" in book.ammo[fired.ammo].effects:
                            tracer_ammo[marking] = fired.ammo
                case SmokeMade(unit=str(unit)):
                    of(state.side_of(state.pieces[unit]), event.ammo).clouds += 1
                case ConditionChanged() if side and event.status in FELLED:
                    felled_by[event.unit] = side, event.ammo
                case ConditionChanged() if side and side != state.side_of(state.pieces[event.unit]):
                    of(side, event.ammo).stunned += event.stunned
                    of(side, event.ammo).pinned += event.pinned
                case ConditionChanged(status="ok"):
                    felled_by.pop(event.unit, None)
    for id, (side, ammo) in felled_by.items():
        _credit(of(side, ammo), state.pieces[id], state.side_of(state.pieces[id]) == side, book)
    return tallies


def _credit(tally: AmmoTally, unit: UnitState, is_friend: bool, book: Rulebook) -> None:
    """By how the casualty ended the battle, which a player may since have put right by hand."""
    if unit.status not in FELLED or is_friend:
        tally.friends_felled += unit.status in FELLED
        return
    tally.wounded += unit.status == "wia"
    tally.killed += unit.status == "kia"
    tally.wrecked += unit.status == "wrecked"
    tally.died_later += (
        unit.status == "wia" and isinstance(unit, PrimateState) and is_dead(unit, book)
    )
    tally.scrap_felled = scrap(tally.scrap_felled + unit.cost)
