"""One troop against another, many times over, with the sides swapped after each game."""

from collections.abc import Sequence
from statistics import median
from typing import Literal

from msgspec import Struct

from battles.monkeys.report import AmmoTally
from battles.monkeys.rules.state import Battlefield, Scenario
from lab.selfplay.game import Entrant, Pairing, Result
from lab.selfplay.rates import Rate, rate
from rulebooks.catalogue import Rulebook


class AmmoShowing(Struct):
    """The figures are means for a game. `scrap_felled` is the price of the enemies put out."""

    ammo: str | None
    scrap: float
    shots: float
    felled: float
    stunned: float
    bonuses: float
    clouds: float
    scrap_felled: float
    felled_per_scrap: float | None

    @property
    def feats(self) -> list[str]:
        means = {
            "shots": self.shots,
            "felled": self.felled,
            "stunned": self.stunned,
            "later fired with +1": self.bonuses,
            "clouds": self.clouds,
        }
        return [f"{mean:.1f} {what}" for what, mean in means.items() if mean >= 0.05]


class Record(Struct):
    name: str
    player: str
    wins: Rate
    ammo: list[AmmoShowing]


class DuelReport(Struct):
    """`undecided` counts draws too. `typical_game` is the number of one to replay, from 0: the
    first that the likelier winner won in about the usual number of rounds."""

    troops: list[Record]
    undecided: int
    median_rounds: float
    typical_game: int

    @property
    def is_close(self) -> bool:
        first, second = (troop.wins for troop in self.troops)
        return abs(first.share - second.share) <= first.margin + second.margin


class Duel(Struct, tag="duel"):
    entrants: tuple[Entrant, Entrant]
    games: int = 100
    seed: int = 1
    scenario: Scenario = "battle"
    battlefield: Battlefield | Literal["any"] = "any"

    def pairing(self, number: int, book: Rulebook) -> Pairing:
        seed, swapped = f"duel {self.seed} {number}", number % 2 == 1
        return Pairing(self.entrants, seed, swapped, self.scenario, self.battlefield)

    def report(self, results: Sequence[Result], book: Rulebook) -> DuelReport:
        first, second = (entrant.troop.name for entrant in self.entrants)
        names = first, f"{second} (opponent)" if first == second else second
        troops = [
            Record(
                names[index],
                entrant.player,
                rate(result.winner == index for result in results),
                _ammo([result.showings[index].ammo for result in results]),
            )
            for index, entrant in enumerate(self.entrants)
        ]
        rounds = median(result.rounds for result in results)
        likelier = int(troops[1].wins.count > troops[0].wins.count)
        typical = min(
            range(len(results)),
            key=lambda n: (results[n].winner != likelier, abs(results[n].rounds - rounds)),
        )
        undecided = sum(result.winner is None for result in results)
        return DuelReport(troops, undecided, rounds, typical)


def _ammo(games: list[list[AmmoTally]]) -> list[AmmoShowing]:
    by_ammo: dict[str | None, list[AmmoTally]] = {}
    for tally in (tally for tallies in games for tally in tallies):
        by_ammo.setdefault(tally.ammo, []).append(tally)
    showings = []
    for ammo, tallies in by_ammo.items():
        shots, felled, stunned, bonuses, clouds, scrap_felled = (
            round(sum(getattr(tally, field) for tally in tallies) / len(games), 2)
            for field in ("shots", "felled", "stunned", "bonuses", "clouds", "scrap_felled")
        )
        scrap = tallies[0].scrap
        per_scrap = round(scrap_felled / scrap, 2) if scrap else None
        showings.append(
            AmmoShowing(
                ammo, scrap, shots, felled, stunned, bonuses, clouds, scrap_felled, per_scrap
            )
        )
    return sorted(showings, key=lambda showing: (-showing.scrap, -showing.scrap_felled))
