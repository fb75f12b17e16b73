"""What each die does, found by putting it through the rules that settle a real one."""

from collections.abc import Collection

from battles.monkeys.rules.firing import ammo_holds
from battles.monkeys.rules.morale import morale_outcome
from battles.monkeys.rules.shot import FACES, Case, Outcome, resolve
from roster.rules.profiles import DiceTables, WoundRow
from rulebooks.catalogue import Rulebook

MORALES = range(-2, 4)
MARGINS = range(-60, 61)


def dice_tables(book: Rulebook) -> DiceTables:
    return DiceTables(
        in_open=[_effect(_shot(book, die)) for die in FACES],
        in_cover=[_effect(_shot(book, die, in_cover=True)) for die in FACES],
        ammo=["holds" if ammo_holds(die, book) else "empty" for die in FACES],
        wound=_wound_rows(book),
        morale={m: [morale_outcome(die + m, book) for die in FACES] for m in MORALES},
    )


def _shot(book: Rulebook, effect: int, in_cover: bool = False) -> Outcome:
    return resolve(Case(False, frozenset(), 0, in_cover, False), effect, 1, book)


def _effect(outcome: Outcome) -> str:
    return "hit" if outcome.used_wound_die else outcome.result


def _wound_rows(book: Rulebook) -> list[WoundRow]:
    """The first and the last stand for all the margins beyond them."""

    def least(margin: int, results: Collection[str], is_vehicle: bool = False) -> int | None:
        case = Case(False, frozenset(), margin, False, is_vehicle)
        dice = (die for die in FACES if resolve(case, max(FACES), die, book).result in results)
        return next(dice, None)

    needs = {
        m: (least(m, ("wia", "kia")), least(m, ["kia"]), least(m, ["wrecked"], True))
        for m in MARGINS
    }
    steps = [m for m in MARGINS[1:] if needs[m] != needs[m - 1]] or [0]
    return [WoundRow(margin, *needs[margin]) for margin in range(steps[0] - 1, steps[-1] + 1)]
