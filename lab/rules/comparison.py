"""Every ammo type that the shooters can take, side by side."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from msgspec import Struct

from ammo.rules import fitting_ammo, load_price, needs_spare
from battles.monkeys.preview import Preview, preview_of
from battles.monkeys.rules.aftermath import DICE_EACH, injuries_for
from battles.monkeys.rules.conditions import pile_for
from battles.monkeys.rules.odds import Odds, ways
from battles.monkeys.rules.plan import Plan
from battles.monkeys.rules.shot import FACES, case_of
from battles.monkeys.rules.state import Pile
from lab.rules.firing_range import FiringRange, Loads
from lab.rules.setup import Setup, staged
from rulebooks.catalogue import Item, Rulebook, scrap

ARMORS = range(7)
ROUNDS = 6


class Lasting(Struct):
    """What to expect of the primates that one attack fells, once their injuries are rolled."""

    killed: float
    wounded: float
    die_of_wounds: float
    lasting_injuries: float

    @property
    def gone_for_good(self) -> float:
        return self.killed + self.die_of_wounds


class SpareWorth(Struct):
    """`gains[n]` is the casualties that one spare for each loaded weapon adds over n + 1 rounds."""

    cost: float
    gains: list[float]


class Trial(Struct):
    """With no `ammo`, every weapon has its standard load, and `gain` is measured from that.

    `in_open[n]` and `in_cover[n]` are the casualties to expect against armor n. `next_round` is
    what to expect of the same attack with the bonus of its tracers.
    """

    ammo: str | None
    loaded: int
    cost: float
    gain: float
    gain_per_scrap: float | None
    attack: Preview
    in_open: list[float]
    in_cover: list[float]
    next_round: float | None
    lasting: Lasting
    spare: SpareWorth | None


class Comparison(Struct):
    """`house` names the entries with stand-in figures that these odds rest on."""

    trials: list[Trial]
    house: list[str]


def compare(setup: Setup, book: Rulebook) -> Comparison:
    firing_range = FiringRange(staged(setup, book), setup, book, Odds(book))
    by_armor = [firing_range.armored(armor) for armor in ARMORS]
    kinds = [book.weapons[weapon.weapon] for weapon in firing_range.weapons]
    special = [fitting_ammo(kind, book)[1:] for kind in kinds]
    trials = []
    for ammo in [None, *(key for key in book.ammo if any(key in keys for keys in special))]:
        chosen = [index for index, keys in enumerate(special) if ammo in keys][: setup.loaded]
        loads = tuple(
            ammo if i in chosen else usual for i, usual in enumerate(firing_range.standard)
        )
        cost = scrap(sum(load_price(kinds[index], ammo, book, backpack=False) for index in chosen))
        gain = float(firing_range.mean(loads) - firing_range.mean(firing_range.standard))
        marked, plan = firing_range.after_tracers(loads), firing_range.plan(loads)
        attack, lasting = (
            preview_of(plan, firing_range.odds, book),
            _lasting(plan, firing_range.odds, book),
        )
        spared = (
            chosen
            if ammo
            else [i for i, k in enumerate(kinds) if k.standard and needs_spare(k, book)]
        )
        trials.append(
            Trial(
                ammo=ammo,
                loaded=len(chosen),
                cost=cost,
                gain=gain,
                gain_per_scrap=gain / cost if cost else None,
                attack=attack,
                in_open=[float(armored.mean(loads, cover=False)) for armored in by_armor],
                in_cover=[float(armored.mean(loads, cover=True)) for armored in by_armor],
                next_round=float(marked.mean(loads)) if marked else None,
                lasting=lasting,
                spare=_spare(firing_range, loads, spared) if spared else None,
            )
        )
    entries = {item.name: item for item in _entries(setup, trials, book)}
    return Comparison(trials, [name for name, item in entries.items() if is_house(item)])


def is_house(item: Item) -> bool:
    return item.source == "house" or bool(set(item.house) - {"name", "weapon"})


def injury_odds(pile: Pile, book: Rulebook) -> tuple[Fraction, Fraction]:
    """The chances that one of its wounded dies, and that it lives with a lasting injury."""
    rolls = list(product(FACES, repeat=DICE_EACH[pile]))
    results = [
        [book.injuries[key] for key in injuries_for(pile, list(dice), book)] for dice in rolls
    ]
    living = [result for result in results if not any(injury.fatal for injury in result)]
    hurt = sum(any(injury.is_lasting for injury in result) for result in living)
    return Fraction(len(rolls) - len(living), len(rolls)), Fraction(hurt, len(rolls))


def _lasting(plan: Plan, odds: Odds, book: Rulebook) -> Lasting:
    killed = wounded = die = hurt = Fraction()
    charts = {
        pile: injury_odds(pile, book) for pile in {pile_for(s.share.effects) for s in plan.shots}
    }
    for shot in plan.shots:
        fates = odds.of_shot(case_of(shot, plan.score or 0))
        wounds = Fraction(ways(fates, ["wia"]), fates.total())
        dies, lasts = charts[pile_for(shot.share.effects)]
        killed += Fraction(ways(fates, ["kia"]), fates.total())
        wounded, die, hurt = wounded + wounds, die + wounds * dies, hurt + wounds * lasts
    return Lasting(*map(float, (killed, wounded, die, hurt)))


def _spare(firing_range: FiringRange, loads: Loads, spared: list[int]) -> SpareWorth:
    one_each = [int(index in spared) for index in range(len(loads))]
    with_one, without = (
        firing_range.over_rounds(loads, s, ROUNDS) for s in (one_each, [0] * len(loads))
    )
    cost = sum(firing_range.book.ammo[loads[index] or ""].cost for index in spared)
    return SpareWorth(scrap(cost), [float(a - b) for a, b in zip(with_one, without, strict=True)])


def _entries(setup: Setup, trials: list[Trial], book: Rulebook) -> Iterator[Item]:
    yield from (book.species[group.species] for group in setup.shooters if group.species)
    yield from (book.weapons[group.weapon] for group in setup.shooters)
    yield from (book.ammo[trial.ammo] for trial in trials if trial.ammo)
    if setup.vehicle:
        yield book.vehicles[setup.vehicle]
    for group in [] if setup.vehicle else setup.targets:
        yield from (book.species[group.species], *(book.armor[key] for key in group.armor))
