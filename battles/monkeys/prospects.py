"""What an attack would do to each target, so that a player knows before picking one."""

from itertools import islice

from msgspec import Struct

from ammo.rules import only_smokes
from battles.engine import evolve
from battles.grid import Square
from battles.monkeys.preview import why_idle
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.aim import Aim, Target, targets_of, victims_in
from battles.monkeys.rules.choices import Fire, firing_choices, squares_away
from battles.monkeys.rules.events.field import Placed
from battles.monkeys.rules.events.flow import Acted
from battles.monkeys.rules.firing import shares_action
from battles.monkeys.rules.odds import Fates, Odds, mean
from battles.monkeys.rules.plan import Plan, plan_attack, weapon_effects
from battles.monkeys.rules.state import MonkeysState, SquadState, WeaponState
from battles.monkeys.rules.terrain import reach_of
from core.errors import Refusal
from core.words import counted
from rulebooks.catalogue import Rulebook

MAX_LINES_OF_FIRE = 8000
"""From a weapon to a primate, for one screen. A platoon against five needs about half."""
MAX_ATTACKS = 12
"""Of one squad's: its volley and its Special Weapons."""
MAX_TARGETS = 60
STUN_WORTH, PIN_WORTH = 0.5, 0.1
"""Beside a casualty, in picking the best target."""


class Prospect(Struct, omit_defaults=True):
    """`casualties`, `stuns` and `pins` are means, and `own_losses` is that of the firing side.

    With a `why_not`, it can do no harm. With `is_free`, it shares the squad's last action.
    `casualties` is null if there were too many targets to work it out. `figure` sums it up in
    a few letters, for a map.
    """

    target: str
    casualties: float | None
    stuns: float = 0
    pins: float = 0
    own_losses: float = 0
    cover: bool = False
    tracer: bool = False
    is_free: bool = False
    why_not: str = ""
    figure: str = ""

    def __post_init__(self) -> None:
        if self.casualties is None:
            self.figure = "?"
        elif self.casualties or self.stuns or self.pins:
            self.figure = f"{self.casualties:.1f}" if self.casualties or not self.stuns else "Stun"

    @property
    def worth(self) -> float:
        harm = (self.casualties or 0) + STUN_WORTH * self.stuns + PIN_WORTH * self.pins
        return harm - self.own_losses

    @property
    def text(self) -> str:
        if self.why_not or self.casualties is None:
            return self.why_not or "Odds not worked out"
        stuns = [f"{self.stuns:.1f} stunned"] * bool(self.stuns)
        falls = [f"{self.casualties:.1f} likely to fall"] * bool(self.casualties or not stuns)
        own = [f"{self.own_losses:.1f} of your own"] * bool(self.own_losses)
        notes = ["in cover"] * self.cover + ["tracers +1"] * self.tracer
        return ", ".join(falls + stuns + own + notes)


class Outlook(Struct):
    """A squad's volley, or one Special Weapon's attack. The best target is first."""

    weapons: list[str]
    targets: list[Prospect]


class Spotter:
    """Works out one screen's prospects, the nearest first, until it has done its share."""

    def __init__(self, state: MonkeysState, book: Rulebook) -> None:
        self._state, self._book, self._odds = state, book, Odds(book)
        self._lines_left = MAX_LINES_OF_FIRE

    def outlooks(self, squad: SquadState) -> list[Outlook]:
        choices = firing_choices(self._state, squad, self._book)
        attacks = (c.weapons for c in choices if isinstance(c, Fire) and self._can_harm(c.weapons))
        return [
            Outlook([weapon.id for weapon in weapons], self.prospects(weapons))
            for weapons in islice(attacks, MAX_ATTACKS)
        ]

    def prospects(self, weapons: list[WeaponState]) -> list[Prospect]:
        """The best first, and of equals the nearest."""
        if not weapons or self._lines_left <= 0:
            return []
        state = self._state
        targets = targets_of(state, state.squad_of(weapons[0]))[: MAX_LINES_OF_FIRE // len(weapons)]
        self._lines_left -= len(targets)
        away = {target.id: squares_away(state, weapons, target) for target in targets}
        nearest = sorted(targets, key=lambda target: away[target.id])[:MAX_TARGETS]
        found = [self._prospect(weapons, target, away[target.id]) for target in nearest]
        return sorted(found, key=lambda prospect: (bool(prospect.why_not), -prospect.worth))

    def _can_harm(self, weapons: list[WeaponState]) -> bool:
        return not all(only_smokes(weapon_effects(weapon, self._book)) for weapon in weapons)

    def _prospect(self, weapons: list[WeaponState], target: Target, squares: int) -> Prospect:
        state, book = self._state, self._book
        if (reach := longest_reach(weapons, book)) is not None and squares > reach:
            why_not = f"Out of range: {counted(squares, 'square')}, of {reach}."
            return Prospect(target.id, 0, why_not=why_not)
        self._lines_left -= len(weapons) * len(victims_in(state, target))
        is_free = shares_action(state, weapons, target.id)
        if self._lines_left < 0:
            return Prospect(target.id, None, is_free=is_free)
        try:
            plan = plan_attack(state, Aim(weapons=[w.id for w in weapons], target=target.id), book)
        except Refusal as refusal:
            return Prospect(target.id, 0, why_not=refusal.plain)
        enemies, friends = self._fates(plan)
        prospect = Prospect(
            target=target.id,
            casualties=float(mean(enemies)),
            stuns=float(mean(enemies, ["stunned"])),
            pins=float(mean(enemies, ["pinned"])),
            own_losses=float(mean(friends)),
            cover=any(shot.cover for shot in plan.shots),
            tracer=any(share.tracer for share in plan.fired),
            is_free=is_free,
        )
        if not (prospect.casualties or prospect.stuns or prospect.pins):
            reasons = (why_idle(share, book) for share in plan.shares)
            prospect.why_not = next(filter(None, reasons), "No roll can hurt it.")
        return prospect

    def _fates(self, plan: Plan) -> tuple[list[Fates], list[Fates]]:
        """Of the enemy, and of the firing side's own that a blast catches."""
        state, enemies, friends = self._state, list[Fates](), list[Fates]()
        struck = {shot.target.id: shot.target for shot in plan.shots}.values()
        for victim, fates in zip(struck, self._odds.of_targets(plan), strict=True):
            is_own = state.side_of(victim) == state.side_of(plan.fight.squad)
            (friends if is_own else enemies).append(fates)
        return enemies, friends


def longest_reach(weapons: list[WeaponState], book: Rulebook) -> int | None:
    """In squares, or None if one of them has no limit."""
    reaches = {reach_of(book.weapons[weapon.weapon].range, book) for weapon in weapons}
    return None if None in reaches else max(filter(None, reaches), default=0)


def best_attack(
    outlooks: list[Outlook], squad: SquadState, book: Rulebook
) -> tuple[Outlook, Prospect] | None:
    """Of those that are worth making and need no overruling. One that takes no action leads."""
    has_action = actions_left(squad, book) > 0
    useful = [
        (outlook, prospect)
        for outlook in outlooks
        for prospect in outlook.targets
        if prospect.worth > 0 and (has_action or prospect.is_free)
    ]
    return max(useful, key=lambda pair: (pair[1].is_free, pair[1].worth), default=None)


def outlooks_after(
    state: MonkeysState, squad: str, to: dict[str, Square], book: Rulebook
) -> list[Outlook]:
    after = evolve(state, [Acted(squad, "move", on_map=True), Placed(to)])
    return Spotter(after, book).outlooks(after.get(SquadState, squad))
