"""A comparison laid out for the page, with its charts on shared scales."""

from dataclasses import dataclass
from math import ceil

from ammo.descriptions import look
from core.words import listed
from lab.rules.comparison import ARMORS, Comparison, Trial
from lab.rules.search import MARGIN
from lab.rules.setup import Setup, Targets
from lab.wording import shooters_in_words, target_in_words
from rulebooks.catalogue import Rulebook

SHOWN_ROUNDS = (2, 4, 6)


@dataclass
class Column:
    trial: Trial
    name: str
    look: str
    weapons: list[tuple[str, object]]

    @property
    def by_armor(self) -> list[tuple[int, float, float]]:
        return list(zip(ARMORS, self.trial.in_open, self.trial.in_cover, strict=True))

    @property
    def tracer_gain(self) -> float:
        return (self.trial.next_round or 0) - self.trial.attack.mean_casualties

    @property
    def spare_gains(self) -> list[tuple[int, float, float | None]]:
        if (spare := self.trial.spare) is None:
            return []
        gains = ((rounds, spare.gains[rounds - 1]) for rounds in SHOWN_ROUNDS)
        return [(rounds, gain, gain / spare.cost if spare.cost else None) for rounds, gain in gains]


class Results:
    def __init__(self, comparison: Comparison, setup: Setup, book: Rulebook) -> None:
        trials, self.house = comparison.trials, comparison.house
        # The rules list a squad's primates before its vehicles.
        groups = sorted(setup.shooters, key=lambda group: group.species is None)
        kinds = [book.weapons[group.weapon] for group in groups for _ in range(group.count)]
        usual = [book.ammo[key] for key in dict.fromkeys(k.standard for k in kinds) if key]
        self.shooters, self.target = shooters_in_words(setup, book), target_in_words(setup, book)
        self.columns = []
        for trial in trials:
            ammo = [book.ammo[trial.ammo]] if trial.ammo else usual
            name = listed(each.label for each in ammo) or "As issued"
            weapons = [(kind.name, w) for kind, w in zip(kinds, trial.attack.weapons, strict=True)]
            self.columns.append(
                Column(trial, name, look(ammo[0]) if ammo else "round", list(weapons))
            )
        self.standard, *self.special = self.columns
        gaining = [column for column in self.special if column.trial.gain > MARGIN]
        self.strongest = max(gaining, key=lambda c: (c.trial.gain, -c.trial.cost), default=None)
        self.thriftiest = max(
            gaining, key=lambda c: c.trial.gain / (c.trial.cost or MARGIN), default=None
        )
        self.most_casualties = max(trial.attack.mean_casualties for trial in trials)
        self.most_per_scrap = max(trial.gain_per_scrap or 0 for trial in trials)
        self.most_gone = max(trial.lasting.gone_for_good for trial in trials)
        self.most_shots = max(len(trial.attack.casualties) for trial in trials)
        self.top_chance = max(max(trial.attack.casualties) for trial in trials)
        self.top_mean = ceil(max(max(trial.in_open) for trial in trials)) or 1


def armor_choices(targets: list[Targets], book: Rulebook) -> dict[str, str]:
    """Each suit and each helmet, alone and together, by their keys with a space between."""
    suits, helmets = (
        [key for key, a in book.armor.items() if a.head == head] for head in (False, True)
    )
    worn = [
        [],
        *([key] for key in [*helmets, *suits]),
        *([s, h] for h in helmets[:3] for s in suits),
    ]
    worn += (group.armor for group in targets if all(key in book.armor for key in group.armor))

    def name(keys: list[str]) -> str:
        pieces = [book.armor[key] for key in keys]
        return f"{listed(piece.name for piece in pieces)} ({sum(piece.armor for piece in pieces)})"

    return {" ".join(keys): name(keys) if keys else "No armor" for keys in worn}
