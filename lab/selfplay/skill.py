"""One player against another. Both have the same list, so that only skill tells them apart."""

from collections.abc import Sequence

from msgspec import Struct

from battles.monkeys.rules.state import Scenario
from lab.selfplay.game import Entrant, Pairing, Result
from lab.selfplay.lists import field
from lab.selfplay.rates import Rate, rate
from rulebooks.catalogue import Rulebook


class SkillReport(Struct):
    players: tuple[str, str]
    wins: tuple[Rate, Rate]


class Skill(Struct):
    players: tuple[str, str]
    games: int = 400
    seed: int = 1
    scenario: Scenario = "battle"

    def pairing(self, number: int, book: Rulebook) -> Pairing:
        troop = field()[number // 2 % len(field())]
        entrants = Entrant(troop, self.players[0]), Entrant(troop, self.players[1])
        return Pairing(entrants, f"skill {self.seed} {number}", number % 2 == 1, self.scenario)

    def report(self, results: Sequence[Result], book: Rulebook) -> SkillReport:
        first, second = (rate(result.winner == index for result in results) for index in (0, 1))
        return SkillReport(self.players, (first, second))
