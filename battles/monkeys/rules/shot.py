"""What one shot does with its two dice (A8, A9)."""

from msgspec import Struct

from battles.monkeys.rules.conditions import Condition
from battles.monkeys.rules.events.fighting import ShotResult
from battles.monkeys.rules.plan import Shot
from battles.monkeys.rules.state import VehicleState
from battles.monkeys.rules.volley import Effects
from rulebooks.catalogue import Rulebook

FACES = range(1, 7)


class Outcome(Struct, frozen=True):
    result: ShotResult
    stunned: bool = False
    used_wound_die: bool = False
    wound_total: int | None = None

    @property
    def condition(self) -> Condition | None:
        """What the target is afterwards, if the shot changed that."""
        match self.result:
            case "pinned" | "wia" | "kia" | "wrecked":
                return self.result
            case _:
                return "stunned" if self.stunned else None


class Case(Struct, frozen=True):
    """All that a shot's result depends on besides its dice. `margin` is attack less defense."""

    is_blocked: bool
    effects: Effects
    margin: int
    can_be_pinned: bool
    is_vehicle: bool


def case_of(shot: Shot, score: int) -> Case:
    target = shot.target
    return Case(
        shot.is_blocked,
        shot.share.effects,
        score - shot.defense,
        (shot.cover or target.pinned) and not target.stunned,
        isinstance(target, VehicleState),
    )


def resolve(case: Case, effect: int, wound: int, book: Rulebook) -> Outcome:
    if case.is_blocked:
        return Outcome("blocked")
    rolls, effects, is_vehicle = book.rolls, case.effects, case.is_vehicle
    stunning = bool(effects & {"choking", "stun"})
    stuns = stunning and effect >= book.battle.stun_from
    if effect < min(rolls.pin_from, rolls.hit_from):
        return Outcome("unharmed" if stuns else "miss", stuns)
    if effect < rolls.hit_from and case.can_be_pinned:
        return Outcome("unharmed" if stuns else "pinned", stuns)
    only_stuns = "stun" in effects and not book.options.stun_grenade_wounds
    if only_stuns or (stunning and is_vehicle):
        return Outcome("unharmed", stuns)
    total = wound + case.margin
    result: ShotResult = "unharmed"
    if is_vehicle:
        result = "wrecked" if total >= rolls.wreck_from else result
    elif total >= rolls.kia_from:
        result = "kia"
    elif total >= rolls.wia_from:
        result = "wia"
    return Outcome(result, stuns and result == "unharmed", used_wound_die=True, wound_total=total)


def after_both(first: Condition | None, second: Condition | None) -> Condition | None:
    """Of two shots at one target. Nothing more befalls what has been put out."""
    return first if is_out(first) else second or first


def is_out(condition: Condition | None) -> bool:
    return condition not in (None, "pinned", "stunned")
