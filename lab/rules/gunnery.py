"""The casualties to expect of a squad's fire, averaged over an enemy's squads.

It takes the steps of a real attack, with the real functions, and remembers what repeats.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from battles.monkeys.rules.aim import Victim, is_special
from battles.monkeys.rules.odds import Odds, ways
from battles.monkeys.rules.plan import dealing_order, least_armor, shot_at
from battles.monkeys.rules.shot import case_of
from battles.monkeys.rules.state import MonkeysState, SquadState, WeaponState
from battles.monkeys.rules.volley import Effects, Share, volley
from rulebooks.catalogue import Rulebook


def attacks_of(squad: SquadState, book: Rulebook) -> Iterator[list[WeaponState]]:
    """Its volley, then each Special Weapon's own. A primate fires its first weapon that can join
    the volley, or else its first; a vehicle fires every mount."""
    firing = [
        min(p.weapons, key=lambda w: is_special(w, book)) for p in squad.primates if p.weapons
    ]
    firing += (weapon for vehicle in squad.vehicles for weapon in vehicle.weapons)
    if together := [weapon for weapon in firing if not is_special(weapon, book)]:
        yield together
    yield from ([weapon] for weapon in firing if is_special(weapon, book))


class Gunnery:
    def __init__(
        self, state: MonkeysState, enemy: Sequence[SquadState], cover: bool, book: Rulebook
    ) -> None:
        self._cover, self._book, self._odds = cover, book, Odds(book)
        builds: dict[tuple[int, tuple[str, ...]], int] = {}
        self._victims: list[Victim] = []
        self._squads = Counter[tuple[int, ...]]()
        for squad in (squad for squad in enemy if squad.primates):
            by_id = {p.id: (p.size, tuple(sorted(p.armor))) for p in squad.primates}
            order = dealing_order(state, squad)
            for victim in order:
                if builds.setdefault(by_id[victim.id], len(builds)) == len(self._victims):
                    self._victims.append(victim)
            self._squads[tuple(builds[by_id[victim.id]] for victim in order)] += 1
        self._useful: dict[tuple[int, Effects], tuple[bool, ...]] = {}
        self._chances: dict[tuple[int, Effects, int], list[float]] = {}

    def mean(self, shares: Sequence[Share]) -> float:
        by_firing: dict[tuple[bool, ...], list[tuple[int, ...]]] = {}
        for squad, firing in zip(
            self._squads, zip(*map(self.adds_fire, shares), strict=True), strict=True
        ):
            by_firing.setdefault(firing, []).append(squad)
        total = 0.0
        for firing, squads in by_firing.items():
            fire = volley(
                [share for share, fires in zip(shares, firing, strict=True) if fires], self._book
            )
            score = fire.score or 0
            shots = [self.chances(group[0], score) for group in fire.dealt]
            for squad in squads:
                total += self._squads[squad] * sum(map(list.__getitem__, shots, squad))
        return total / max(1, self._squads.total())

    def reach(self, shares: Sequence[Share]) -> float:
        """The share of the enemy's squads that any of these can hurt."""
        hurt = map(any, zip(*map(self.adds_fire, shares), strict=True))
        reached = sum(n for n, is_hurt in zip(self._squads.values(), hurt, strict=True) if is_hurt)
        return reached / max(1, self._squads.total())

    def adds_fire(self, share: Share) -> tuple[bool, ...]:
        """Against each kind of enemy squad."""
        key = share.damage, share.effects
        if key not in self._useful:
            squads = ([self._victims[build] for build in set(squad)] for squad in self._squads)
            armors = (least_armor(victims, share.effects, self._book) for victims in squads)
            self._useful[key] = tuple(not share.idle_against(armor) for armor in armors)
        return self._useful[key]

    def chances(self, share: Share, score: int) -> list[float]:
        """That one of its shots fells each build of primate."""
        key = share.damage, share.effects, score
        if key not in self._chances:
            shots = (
                shot_at(v, share, "terrain" if self._cover else None, self._book)
                for v in self._victims
            )
            each = (self._odds.of_shot(case_of(shot, score)) for shot in shots)
            self._chances[key] = [ways(fates) / fates.total() for fates in each]
        return self._chances[key]
