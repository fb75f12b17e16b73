"""The ways to load one attack, and what each would do."""

from collections import Counter
from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from ammo.rules import fitting_ammo, load_price
from battles.monkeys.rules.plan import accuracy_with
from battles.monkeys.rules.state import MonkeysState, WeaponState
from battles.monkeys.rules.talents import coaching
from battles.monkeys.rules.volley import TICKS, Share, volley
from lab.rules.gunnery import Gunnery
from lab.rules.search import Choice, Offer, explore
from lab.rules.waste import OTHER_USES
from rulebooks.catalogue import Rulebook

NOT_FOR_HARM = OTHER_USES - {"wounding"}
"""Ammo with these stays even in a rethink. Worse wounds are worth nothing without casualties."""


class Figures(Struct):
    """`score` and `shots` are against a squad whose armor stops none of its weapons."""

    casualties: float
    score: int | None
    shots: int
    reach: float
    """The share of the enemy's squads that any of its weapons can hurt."""


class Arming:
    """One attack's weapons. Those that may be reloaded are sorted into kinds, each with options."""

    def __init__(
        self,
        state: MonkeysState,
        weapons: list[WeaponState],
        gunnery: Gunnery,
        book: Rulebook,
        rethink: bool,
    ) -> None:
        self.squad, self._gunnery, self._book = state.squad_of(weapons[0]), gunnery, book
        bonus = coaching(state, self.squad, None, book)
        self.present = [
            Share.of(w, accuracy_with(state.holder(w), w, book) + bonus, book) for w in weapons
        ]
        kinds: dict[Hashable, list[Share]] = {}
        self._fixed = []
        for share in self.present:
            weapon = share.weapon
            standard = book.weapons[weapon.weapon].standard
            is_open = weapon.ammo == standard or (
                rethink and share.effects.isdisjoint(NOT_FOR_HARM)
            )
            if weapon.ammo and standard and is_open:
                kinds.setdefault((weapon.weapon, share.accuracy, weapon.never_runs_out), []).append(
                    share
                )
            else:
                self._fixed.append(share)
        self._kinds = list(kinds.values())
        self.kept = sum(
            s.weapon.ammo != book.weapons[s.weapon.weapon].standard for s in self._fixed
        )
        self._options = [self._options_for(kind[0]) for kind in self._kinds]
        self.refund = sum(self.price(share) for kind in self._kinds for share in kind)

    @property
    def signature(self) -> Hashable:
        """Attacks that share it have the same offers."""
        fixed = tuple((s.weapon.weapon, s.weapon.ammo, s.accuracy) for s in self._fixed)
        open = (
            (len(k), k[0].weapon.weapon, k[0].accuracy, k[0].weapon.never_runs_out)
            for k in self._kinds
        )
        return fixed, tuple(open)

    def price(self, share: Share) -> float:
        weapon, book = share.weapon, self._book
        return load_price(
            book.weapons[weapon.weapon], weapon.ammo, book, backpack=weapon.never_runs_out
        )

    def offers(self, budget: float, tries: int) -> list[Offer[Choice]]:
        prices = [list(map(self.price, options)) for options in self._options]
        counts = list(map(len, self._kinds))
        return explore(counts, prices, lambda c: self._gunnery.mean(self.shares(c)), budget, tries)

    def shares(self, choice: Choice) -> list[Share]:
        chosen = (
            pair
            for kind in zip(self._options, choice, strict=True)
            for pair in zip(*kind, strict=True)
        )
        return [*self._fixed, *(share for share, count in chosen for _ in range(count))]

    def changes(self, choice: Choice) -> list[tuple[WeaponState, str]]:
        """A weapon that already has an ammo that is wanted keeps it."""
        changed: list[tuple[WeaponState, str]] = []
        for kind, options, counts in zip(self._kinds, self._options, choice, strict=True):
            wanted = Counter({o.weapon.ammo or "": n for o, n in zip(options, counts, strict=True)})
            free = []
            for share in reversed(kind):
                if wanted[share.weapon.ammo or ""] > 0:
                    wanted[share.weapon.ammo or ""] -= 1
                else:
                    free.append(share.weapon)
            changed += zip(reversed(free), wanted.elements(), strict=True)
        return changed

    def figures(self, shares: list[Share]) -> Figures:
        fire = volley([share for share in shares if not share.idle_against(0)], self._book)
        return Figures(
            self._gunnery.mean(shares), fire.score, len(fire.dealt), self._gunnery.reach(shares)
        )

    def _options_for(self, share: Share) -> list[Share]:
        """The standard load first, then the cheapest ammo for each different result."""
        book, kind = self._book, self._book.weapons[share.weapon.weapon]
        accuracy, options = share.accuracy - kind.accuracy, dict[Hashable, Share]()
        each = [
            Share.of(replace(share.weapon, ammo=key), accuracy, book)
            for key in fitting_ammo(kind, book)
        ]
        # Even an ammo that adds nothing splits its group, which can win it a leftover shot (A4).
        splits = share.ticks % TICKS > 0 and len({s.weapon.weapon for s in self.present}) > 1
        for option in [each[0], *sorted(each[1:], key=self.price)]:
            useful = self._gunnery.adds_fire(option)
            scores = (accuracy + option.damage + offset for offset in (-2, 0, 2, 4))
            chances = tuple(tuple(self._gunnery.chances(option, score)) for score in scores)
            if not options or any(useful):
                options.setdefault(
                    (option.damage, useful, chances, splits and bool(options)), option
                )
        return list(options.values())
