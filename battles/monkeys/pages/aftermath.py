"""The aftermath's piles, in the order that they are rolled."""

from dataclasses import dataclass

from battles.monkeys.rules.aftermath import DICE_EACH, wounded
from battles.monkeys.rules.state import MonkeysState, Pile, PrimateState, Side
from battles.monkeys.wording import PILES
from rulebooks.catalogue import Injury, Rulebook

HOW = {
    "ordinary": "One die each.",
    "wounding": "Two dice each, and the higher stands.",
    "burning": "Two dice each, and both apply.",
}


@dataclass
class PileToRoll:
    side: Side
    pile: Pile
    name: str
    how: str
    dice: range
    wounded: list[tuple[PrimateState, str, list[Injury]]]
    is_done: bool


def piles_to_roll(state: MonkeysState, book: Rulebook) -> list[PileToRoll]:
    return [
        PileToRoll(
            side,
            pile,
            PILES[pile],
            HOW[pile],
            range(1, DICE_EACH[pile] + 1),
            [
                (p, state.squad_of(p).name, [book.injuries[key] for key in p.injuries or []])
                for p in primates
            ],
            all(primate.injuries is not None for primate in primates),
        )
        for side in state.sides
        for pile in PILES
        if (primates := wounded(state, side.id, pile))
    ]


def injury_ticks(primate: PrimateState, book: Rulebook) -> list[tuple[str, str, bool]]:
    """A key, a label and whether it is ticked, for each time that it could have each injury."""
    has, usual = primate.injuries or [], 2 if primate.pile == "burning" else 1
    return [
        (key, injury.name + " again" * bool(time), time < has.count(key))
        for key, injury in book.injuries.items()
        for time in range(
            max(has.count(key), usual if injury.is_lasting and not injury.fatal else 1)
        )
    ]
