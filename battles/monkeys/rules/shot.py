"""What one shot does with its two dice (A8, A9), and the exact odds that follow from that."""

from fractions import Fraction
from itertools import product
from math import prod

from msgspec import Struct

from battles.monkeys.rules.conditions import Condition
from battles.monkeys.rules.events.fighting import ShotResult
from battles.monkeys.rules.plan import Plan, Shot
from battles.monkeys.rules.state import VehicleState
from rulebooks.catalogue import Rulebook

FACES = range(1, 7)
CASUALTIES: frozenset[ShotResult] = frozenset({"wia", "kia", "wrecked"})


class Outcome(Struct, frozen=True):
    result: ShotResult
    stunned: bool = False
    used_wound_die: bool = False

    @property
    def condition(self) -> Condition | None:
        """What the target is afterwards, if the shot changed that."""
        match self.result:
            case "pinned" | "wia" | "kia" | "wrecked":
                return self.result
            case _:
                return "stunned" if self.stunned else None


def resolve(shot: Shot, score: int, effect: int, wound: int, book: Rulebook) -> Outcome:
    if shot.is_blocked:
        return Outcome("blocked")
    rolls, target, effects = book.rolls, shot.target, shot.share.effects
    is_vehicle = isinstance(target, VehicleState)
    stunning = bool(effects & {"choking", "stun"})
    stuns = stunning and effect >= book.battle.stun_from
    if effect < min(rolls.pin_from, rolls.hit_from):
        return Outcome("unharmed" if stuns else "miss", stuns)
    if effect < rolls.hit_from and (shot.cover or target.pinned) and not target.stunned:
        return Outcome("unharmed" if stuns else "pinned", stuns)
    only_stuns = "stun" in effects and not book.options.stun_grenade_wounds
    if only_stuns or (stunning and is_vehicle):
        return Outcome("unharmed", stuns)
    total = wound + score - shot.defense
    result: ShotResult = "unharmed"
    if is_vehicle:
        result = "wrecked" if total >= rolls.wreck_from else result
    elif total >= rolls.kia_from:
        result = "kia"
    elif total >= rolls.wia_from:
        result = "wia"
    return Outcome(result, stuns and result == "unharmed", used_wound_die=True)


def outcomes(shot: Shot, score: int, book: Rulebook) -> list[Outcome]:
    """One for each of the equally likely pairs of dice."""
    return [resolve(shot, score, effect, wound, book) for effect, wound in product(FACES, FACES)]


def casualty_odds(plan: Plan, book: Rulebook) -> list[Fraction]:
    """The chance of exactly k casualties, at index k."""
    spared: dict[str, list[Fraction]] = {}
    for shot in plan.shots:
        results = [outcome.result for outcome in outcomes(shot, plan.score or 0, book)]
        harmless = sum(result not in CASUALTIES for result in results)
        spared.setdefault(shot.target.id, []).append(Fraction(harmless, len(results)))
    odds = [Fraction(1)]
    for chances in spared.values():
        lives = prod(chances)
        pairs = zip([*odds, Fraction()], [Fraction(), *odds], strict=True)
        odds = [same * lives + one_fewer * (1 - lives) for same, one_fewer in pairs]
    return odds
