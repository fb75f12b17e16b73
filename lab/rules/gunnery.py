"""The casualties to expect of a squad's fire, averaged over an enemy's squads.

It takes the steps of a real attack, with the real functions, and remembers what repeats.
"""

from collections.abc import Iterator, Sequence
from itertools import compress

from battles.monkeys.rules.actions import shooter
from battles.monkeys.rules.aim import Victim
from battles.monkeys.rules.choices import Fire
from battles.monkeys.rules.odds import Odds, ways
from battles.monkeys.rules.options import options
from battles.monkeys.rules.plan import deal, dealing_order, least_armor, shot_at
from battles.monkeys.rules.shot import case_of
from battles.monkeys.rules.state import (
    SIDES,
    MonkeysState,
    PlatoonState,
    Side,
    SquadState,
    WeaponState,
)
from battles.monkeys.rules.volley import Effects, Share, Volley, volley
from rulebooks.catalogue import Rulebook


def attacks_of(squad: SquadState, book: Rulebook) -> Iterator[list[WeaponState]]:
    """The attacks among its options on its turn, as far as no one fires twice."""
    turn = MonkeysState(
        sides=[Side(*side, deployed=True) for side in SIDES.items()],
        platoons=[PlatoonState(squad.platoon, "a", "", [squad])],
        active=squad.platoon,
        started=[squad.platoon],
    )
    fired: set[str] = set()
    for option in options(turn, ["a"], book):
        if isinstance(option.what, Fire):
            shooters = {shooter(turn, weapon) for weapon in option.what.weapons}
            if shooters and fired.isdisjoint(shooters):
                fired |= shooters
                yield option.what.weapons


class Gunnery:
    """Fire at one enemy troop. Primates of one size and armor are one build, and squads of the
    same builds are one kind, which is worked out once."""

    def __init__(
        self, state: MonkeysState, enemy: Sequence[SquadState], cover: bool, book: Rulebook
    ) -> None:
        self._cover, self._book, self._odds = cover, book, Odds(book)
        builds: dict[tuple[int, tuple[str, ...]], int] = {}
        self._build_of: dict[str, int] = {}
        self._one_of_each: dict[int, Victim] = {}
        kinds: dict[tuple[int, ...], list[list[Victim]]] = {}
        for squad in (squad for squad in enemy if squad.primates):
            for primate in squad.primates:
                key = primate.size, tuple(sorted(primate.armor))
                self._build_of[primate.id] = build = builds.setdefault(key, len(builds))
                self._one_of_each.setdefault(build, primate)
            order = dealing_order(state, squad)
            kinds.setdefault(tuple(self._build_of[v.id] for v in order), []).append(order)
        self._kinds = [(squads[0], len(squads)) for squads in kinds.values()]
        self._squad_count = max(1, sum(count for _, count in self._kinds))
        self._useful: dict[tuple[int, Effects], tuple[bool, ...]] = {}
        self._chances: dict[tuple[int, Effects, int], list[float]] = {}

    def mean(self, shares: Sequence[Share]) -> float:
        volleys: dict[tuple[bool, ...], Volley] = {}
        total = 0.0
        for (victims, count), firing in zip(
            self._kinds, zip(*map(self.adds_fire, shares), strict=True), strict=True
        ):
            if firing not in volleys:
                volleys[firing] = volley(list(compress(shares, firing)), self._book)
            fire = volleys[firing]
            score = fire.score or 0
            for victim, group in deal(fire.dealt, victims):
                total += count * self.chances(group[0], score)[self._build_of[victim.id]]
        return total / self._squad_count

    def reach(self, shares: Sequence[Share]) -> float:
        """The share of the enemy's squads that any of these can hurt."""
        hurt = map(any, zip(*map(self.adds_fire, shares), strict=True))
        return sum(count for _, count in compress(self._kinds, hurt)) / self._squad_count

    def adds_fire(self, share: Share) -> tuple[bool, ...]:
        """Against each kind of enemy squad."""
        key = share.damage, share.effects
        if key not in self._useful:
            armors = (least_armor(victims, share.effects, self._book) for victims, _ in self._kinds)
            self._useful[key] = tuple(not share.idle_against(armor) for armor in armors)
        return self._useful[key]

    def chances(self, share: Share, score: int) -> list[float]:
        """That one of its shots fells each build of primate."""
        key = share.damage, share.effects, score
        if key not in self._chances:
            shots = (
                shot_at(victim, share, "terrain" if self._cover else None, self._book)
                for victim in self._one_of_each.values()
            )
            each = (self._odds.of_shot(case_of(shot, score)) for shot in shots)
            self._chances[key] = [ways(fates) / fates.total() for fates in each]
        return self._chances[key]
