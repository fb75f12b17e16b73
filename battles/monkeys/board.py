"""A Monkeys With Guns battle laid out for the page."""

from collections import Counter
from dataclasses import dataclass

from ammo.descriptions import look
from ammo.rules import makes_smoke, needs_spare
from battles.monkeys.narration import PILES, platoon_name, until
from battles.monkeys.rules.actions import plain_reloads
from battles.monkeys.rules.aim import is_ready, is_special, is_there
from battles.monkeys.rules.conditions import condition_of
from battles.monkeys.rules.muster import warnings
from battles.monkeys.rules.plan import weapon_effects
from battles.monkeys.rules.state import (
    MonkeysState,
    PlatoonState,
    PrimateState,
    SquadState,
    UnitState,
    WeaponState,
)
from battles.monkeys.rules.turns import next_platoons
from core.words import listed
from roster.rules.troop import LEADERS, ROLE_NAMES
from rulebooks.catalogue import Rulebook

CONDITIONS = {
    "ok": "Fit",
    "pinned": "Pinned",
    "stunned": "Stunned",
    "wia": "Wounded",
    "kia": "Killed",
    "routed": "Routed",
    "wrecked": "Wrecked",
}


@dataclass
class Timed:
    """A cloud, stun, pin or tracer bonus, with when it ends."""

    icon: str
    what: str
    ends: str
    link: str = ""


class Gun:
    def __init__(self, weapon: WeaponState, state: MonkeysState, book: Rulebook) -> None:
        kind = book.weapons[weapon.weapon]
        self.weapon, self.kind, self.name = weapon, kind, kind.name
        self.icon = look(book.ammo[weapon.ammo]) if weapon.ammo else "target"
        self.is_ready = is_ready(state, weapon, book)
        self.is_special = is_special(weapon, book)
        effects = weapon_effects(weapon, book)
        self.only_smokes = makes_smoke(effects) and "non-lethal" in effects
        self.spares = list(Counter(weapon.spares).items())
        self.standard = None if needs_spare(kind, book) else kind.standard


class Fighter:
    def __init__(self, unit: UnitState, state: MonkeysState, book: Rulebook) -> None:
        self.unit = unit
        self.condition = condition_of(unit)
        self.condition_name = CONDITIONS[self.condition]
        self.guns = [Gun(weapon, state, book) for weapon in unit.weapons]
        self.icon, self.rank = "vehicle", ""
        if isinstance(unit, PrimateState):
            self.icon = book.species[unit.species].kind
            rank = ROLE_NAMES[unit.role]
            self.rank = rank if unit.role in LEADERS and rank not in unit.name else ""
        self.has_tracer = any(
            t.round == state.round and is_there(state.pieces[t.target]) for t in unit.tracers
        )


class SquadPanel:
    def __init__(self, squad: SquadState, state: MonkeysState, book: Rulebook) -> None:
        self.squad = squad
        self.fighters = [Fighter(unit, state, book) for unit in squad.units]
        self.standing = sum(unit.is_standing for unit in squad.units)
        self.actions_left = max(0, book.battle.actions - len(squad.actions))
        self.pips = [pip < self.actions_left for pip in range(book.battle.actions)]
        self.in_smoke = bool(state.clouds_over(squad))
        self.can_act = any(unit.can_act for unit in squad.units)
        guns = [gun for fighter in self.fighters for gun in fighter.guns]
        plain = [weapon.id for weapon in plain_reloads(squad, book)]
        self.reloaded_together = plain if len(plain) > 1 else []
        self.can_volley = any(gun.is_ready and not gun.is_special for gun in guns)


@dataclass
class PlatoonPanel:
    platoon: PlatoonState
    name: str
    squads: list[SquadPanel]
    is_active: bool
    is_playable: bool
    is_open: bool

    @property
    def standing(self) -> int:
        return sum(panel.standing for panel in self.squads)

    @property
    def strength(self) -> int:
        return sum(len(panel.fighters) for panel in self.squads)


class Board:
    def __init__(self, state: MonkeysState, book: Rulebook, seats: list[str]) -> None:
        self._state = state
        self.warnings = warnings(state)
        playing = state.status == "playing"
        waiting = [p.id for p in next_platoons(state)] if playing and not state.active else []
        panels = [
            PlatoonPanel(
                platoon,
                platoon_name(state, platoon.id),
                [SquadPanel(squad, state, book) for squad in platoon.squads],
                is_active=platoon.id == state.active,
                is_playable=playing and platoon.id == state.active and platoon.side in seats,
                is_open=platoon.id == state.active or [platoon.id] == waiting,
            )
            for platoon in state.platoons
        ]
        self.platoons = sorted(panels, key=lambda panel: not panel.is_open)
        self.active = next((panel for panel in panels if panel.is_active), None)
        self.next = [panel for panel in panels if panel.platoon.id in waiting]
        self.may_start = any(panel.platoon.side in seats for panel in self.next)
        self.winner = state.seats.get(state.winner or "")
        self.timed = [*self._clouds(), *self._suppressed(), *self._tracers()]
        self.piles = [(side, self._piles(side.id)) for side in state.sides]

    def _clouds(self) -> list[Timed]:
        state = self._state
        return [
            Timed(
                "smoke",
                f"Smoke over {listed(state.pieces[id].name for id in cloud.squads) or 'no one'}",
                until(state, cloud.platoon, cloud.until),
                f"?cloud={cloud.id}",
            )
            for cloud in state.smoke
        ]

    def _suppressed(self) -> list[Timed]:
        state, groups = self._state, dict[tuple[str, str, int], list[str]]()
        for unit in state.units:
            if unit.until is not None:
                groups.setdefault((condition_of(unit), unit.squad, unit.until), []).append(
                    unit.name
                )
        return [
            Timed(
                condition,
                f"{CONDITIONS[condition]} in {state.pieces[squad].name}: {listed(names)}",
                until(state, state.pieces[squad].platoon, round),
            )
            for (condition, squad, round), names in groups.items()
        ]

    def _tracers(self) -> list[Timed]:
        state = self._state
        groups = Counter(
            (unit.squad, tracer.target, tracer.round)
            for unit in state.units
            for tracer in unit.tracers
            if is_there(state.pieces[tracer.target])
        )
        return [
            Timed(
                "tracer",
                f"+1 Accuracy at {state.pieces[target].name} "
                f"for {count} of {state.pieces[squad].name}",
                "until this round ends" if round == state.round else f"in round {round} only",
            )
            for (squad, target, round), count in groups.items()
        ]

    def _piles(self, side: str) -> list[tuple[str, list[str]]]:
        state = self._state
        piles: dict[str, list[str]] = {name: [] for name in [*PILES.values(), *CONDITIONS.values()]}
        for unit in state.units:
            if not unit.is_standing and state.platoon_of(unit).side == side:
                pile = PILES[unit.pile] if unit.pile else CONDITIONS[unit.status]
                piles[pile].append(f"{unit.name} ({state.squad_of(unit).name})")
        return [(pile, names) for pile, names in piles.items() if names]
