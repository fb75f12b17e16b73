"""Whether a rulebook makes a good game: veteran against veteran, on a fixed field of lists."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean, median

from msgspec import Struct

from core.words import counted, listed
from lab.selfplay.game import Entrant, Pairing, Result
from lab.selfplay.lists import ammo_trials, appraised, field
from lab.selfplay.rates import Rate, rate
from roster.rules.file import TroopFile
from rulebooks.catalogue import Rulebook

PARTS = ("mirror", "field", "ammo", "field", "ammo")
"""Games are dealt out in this order, so that a run that is cut short has some of each."""

FIRST_SIDE_WINS = 0.42, 0.58
MEDIAN_ROUNDS = 4, 7
MAX_FIRST_TURN = 0.2
MAX_WINS = 0.65


class ListRecord(Struct):
    name: str
    cost: float
    legal: bool
    wins: Rate


class AmmoTrial(Struct):
    """Of the decided games between a list that buys it and one with more primates instead.

    `cost` and `rival_cost` are those two lists' prices on this rulebook.
    """

    ammo: str
    cost: float
    rival_cost: float
    wins: Rate


class Target(Struct):
    """It is not `is_sure` if the margin of error reaches across the target."""

    name: str
    figure: str
    wanted: str
    is_met: bool
    is_sure: bool = True

    @property
    def verdict(self) -> str:
        verdict = "met" if self.is_met else "missed"
        return verdict if self.is_sure else f"maybe {verdict}"


class BalanceReport(Struct):
    """`first_side` is of the decided mirror games. The rest down to `spares` are of the mirror and
    field games: `rounds[n]` is the share that lasted n, and `first_turn` the mean share of the
    enemy that the first turn put out, for the side that goes first and for the other."""

    targets: list[Target]
    first_side: Rate
    median_rounds: float
    rounds: list[float]
    endings: dict[str, int]
    first_turn: tuple[float, float]
    spares: Rate
    lists: list[ListRecord]
    ammo: list[AmmoTrial]


class Balance(Struct, tag="balance"):
    games: int = 400
    seed: int = 1

    def pairing(self, number: int, book: Rulebook) -> Pairing:
        _, ammo, troops, swapped = _slot(number, book)
        entrants = Entrant(troops[0]), Entrant(troops[1])
        ground = ammo_trials()[ammo].battlefield if ammo else "any"
        return Pairing(entrants, f"balance {self.seed} {number}", swapped, "battle", ground)

    def report(self, results: Sequence[Result], book: Rulebook) -> BalanceReport:
        games = [(*_slot(number, book)[:3], result) for number, result in enumerate(results)]
        mirrors = [r for part, _, _, r in games if part == "mirror" and r.winner is not None]
        usual = [(troops, r) for part, _, troops, r in games if part != "ammo"]
        lengths = Counter(result.rounds for _, result in usual)
        first, second = (
            round(fmean(r.showings[r.went_first ^ later].first_turn for _, r in usual), 4)
            for later in (0, 1)
        )
        report = BalanceReport(
            targets=[],
            first_side=rate(result.winner == result.went_first for result in mirrors),
            median_rounds=median(lengths.elements()),
            rounds=[lengths[n] / len(usual) for n in range(max(lengths) + 1)],
            endings=Counter(
                r.reason if r.reason and r.winner is not None else "undecided" for _, r in usual
            ),
            first_turn=(first, second),
            spares=rate(
                showing.spares_loaded > 0
                for troops, result in usual
                for troop, showing in zip(troops, result.showings, strict=True)
                if _has_spares(troop)
            ),
            lists=sorted(
                (_record(troop, usual, book) for troop in field()), key=lambda r: -r.wins.share
            ),
            ammo=[
                AmmoTrial(
                    ammo,
                    appraised(troops[0], book).cost,
                    appraised(troops[1], book).cost,
                    rate(
                        r.winner == 0
                        for _, key, _, r in games
                        if key == ammo and r.winner is not None
                    ),
                )
                for ammo, troops in _trials(book).items()
            ],
        )
        report.targets = _targets(report, book)
        return report


Troops = tuple[TroopFile, TroopFile]


def _trials(book: Rulebook) -> dict[str, Troops]:
    trials = ammo_trials()
    return {ammo: (trials[ammo].troop, trials[ammo].rival) for ammo in book.ammo if ammo in trials}


def _slot(number: int, book: Rulebook) -> tuple[str, str, Troops, bool]:
    """A game's part of the report, its ammo if it is a trial, its lists, and whether they swap."""
    lap, place = divmod(number, len(PARTS))
    part, lists = PARTS[place], field()
    index = lap * PARTS.count(part) + PARTS[:place].count(part)
    if part == "ammo" and (trials := list(_trials(book).items())):
        lap, place = divmod(index, len(trials))
        return part, *trials[place], lap % 2 == 1
    if part == "field":
        # Neighbors first, so that every list has about as many games at any time.
        pairs = sorted(
            combinations(range(len(lists)), 2),
            key=lambda p: min(p[1] - p[0], len(lists) + p[0] - p[1]),
        )
        lap, place = divmod(index, len(pairs))
        return part, "", (lists[pairs[place][0]], lists[pairs[place][1]]), (lap + place) % 2 == 1
    return "mirror", "", (lists[index % len(lists)],) * 2, False


def _record(troop: TroopFile, games: list[tuple[Troops, Result]], book: Rulebook) -> ListRecord:
    own = [(pair.index(troop), r) for pair, r in games if troop in pair and pair[0] != pair[1]]
    appraisal, wins = appraised(troop, book), rate(result.winner == index for index, result in own)
    return ListRecord(troop.name, appraisal.cost, appraisal.legal, wins)


def _has_spares(troop: TroopFile) -> bool:
    primates = (p for platoon in troop.platoons for s in platoon.squads for p in s.primates)
    return any(weapon.spares for primate in primates for weapon in primate.weapons or ())


def _targets(report: BalanceReport, book: Rulebook) -> list[Target]:
    first, opening = report.first_side.share, max(report.first_turn)
    best = next((record for record in report.lists if record.legal), report.lists[0])
    losers = [trial for trial in report.ammo if trial.wins.share <= 0.5]
    weak = [book.ammo[trial.ammo].label for trial in losers]
    return [
        Target(
            "The side that goes first wins",
            f"{first:.0%}",
            "{:.0%} to {:.0%}".format(*FIRST_SIDE_WINS),
            FIRST_SIDE_WINS[0] <= first <= FIRST_SIDE_WINS[1],
            all(map(report.first_side.is_clear_of, FIRST_SIDE_WINS)),
        ),
        Target(
            "The median game lasts",
            counted(report.median_rounds, "round"),
            "{} to {}".format(*MEDIAN_ROUNDS),
            MEDIAN_ROUNDS[0] <= report.median_rounds <= MEDIAN_ROUNDS[1],
        ),
        Target(
            "A side's first turn puts out",
            f"{opening:.0%} of the enemy",
            f"under {MAX_FIRST_TURN:.0%}",
            opening < MAX_FIRST_TURN,
        ),
        Target(
            f"The best legal list, {best.name}, wins",
            f"{best.wins.share:.0%}",
            f"at most {MAX_WINS:.0%}",
            best.wins.share <= MAX_WINS,
            best.wins.is_clear_of(MAX_WINS),
        ),
        Target(
            "The ammo that beats more primates is",
            f"all but {listed(weak)}" if weak else f"all {len(report.ammo)}",
            "all",
            not weak,
            any(trial.wins.is_clear_of(0.5) for trial in losers)
            or all(trial.wins.is_clear_of(0.5) for trial in report.ammo),
        ),
        Target(
            "A list with spares loads one in",
            f"{report.spares.share:.0%} of games",
            "over 50%",
            report.spares.share > 0.5,
            report.spares.is_clear_of(0.5),
        ),
    ]
