"""Options that leave something to choose: a target, a place for smoke, a square or a vehicle."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from ammo.rules import makes_smoke
from battles.engine import Command
from battles.grid import Square, distance
from battles.monkeys.rules.actions import actions_left, last_action, shooter
from battles.monkeys.rules.aim import (
    GUNPORTS_A_SIDE,
    Target,
    gunports,
    is_ready,
    is_special,
    targets_of,
    victims_in,
)
from battles.monkeys.rules.firing import Attack, Smoke
from battles.monkeys.rules.maneuvers import useful_moves
from battles.monkeys.rules.movement import MoveSquad
from battles.monkeys.rules.odds import Odds, mean
from battles.monkeys.rules.plan import plan_attack, weapon_effects
from battles.monkeys.rules.state import MonkeysState, SquadState, VehicleState, WeaponState
from battles.monkeys.rules.terrain import reach_of
from battles.monkeys.rules.transport import Disembark, Embark, room_in
from battles.options import Choice
from rulebooks.catalogue import Rulebook

MAX_TARGETS = 30
"""An attack is spelled out for this many, the nearest first. That is all of six platoons."""


class Fire(Choice):
    """A squad's volley, or a Special Weapon's own attack (A1).

    `weapons` fire unless the player picks others of the `offered`, perhaps by overruling.
    """

    squad: SquadState
    weapons: list[WeaponState]
    offered: list[WeaponState]
    is_volley: bool

    def commands(self, state: MonkeysState, book: Rulebook) -> Iterator[Attack]:
        targets = _within_reach(state, self.squad, self.weapons, book)
        if actions_left(self.squad, book) <= 0:
            last = last_action(self.squad, "attack")
            targets = [target for target in targets if last and target.id == last.target]
        for target in targets[:MAX_TARGETS]:
            yield Attack(weapons=[weapon.id for weapon in self.weapons], target=target.id)

    def mean_casualties(self, command: Attack, state: MonkeysState, book: Rulebook) -> float:
        return float(mean(Odds(book).of_targets(plan_attack(state, command, book))))


class LaySmoke(Choice):
    """Over its own squad, over an enemy in reach, or on a map halfway to the nearest."""

    weapon: WeaponState

    def commands(self, state: MonkeysState, book: Rulebook) -> Iterator[Smoke]:
        squad = state.squad_of(self.weapon)
        reached = _within_reach(state, squad, [self.weapon], book)
        for other in [squad, *(t for t in reached[:MAX_TARGETS] if isinstance(t, SquadState))]:
            yield Smoke(weapon=self.weapon.id, squads=[other.id])
        if here := state.position(state.holder(self.weapon)):
            enemies = [at for target in targets_of(state, squad) for at in _squares(state, target)]
            if there := min(enemies, key=lambda at: distance(here, at), default=None):
                halfway = (here[0] + there[0] + 1) // 2, (here[1] + there[1] + 1) // 2
                yield Smoke(weapon=self.weapon.id, at=halfway)


class Move(Choice):
    squad: SquadState

    def commands(self, state: MonkeysState, book: Rulebook) -> Iterator[MoveSquad]:
        if state.map is None:
            yield MoveSquad(squad=self.squad.id)
        elif actions_left(self.squad, book) > 0:
            yield from useful_moves(state, self.squad)


class Ride(Struct):
    """Those of a squad who can get into a vehicle, and those who can get out of it."""

    vehicle: VehicleState
    boarding: list[str]
    inside: list[str]


class GetInOrOut(Choice):
    squad: SquadState

    def rides(self, state: MonkeysState, book: Rulebook) -> Iterator[Ride]:
        able, side = [p for p in self.squad.primates if p.can_act], state.side_of(self.squad)
        afoot = [primate.id for primate in able if not primate.aboard]
        friends = (squad for squad in state.squads if state.side_of(squad) == side)
        for vehicle in (v for squad in friends for v in squad.vehicles if v.is_standing):
            inside = [primate.id for primate in able if primate.aboard == vehicle.id]
            ride = Ride(vehicle, afoot[: room_in(state, vehicle, book)], inside)
            if ride.boarding or ride.inside:
                yield ride

    def commands(self, state: MonkeysState, book: Rulebook) -> Iterator[Command]:
        """Not those that are free and undo each other, with which a program could go on forever."""
        if last_action(self.squad, "board"):
            return
        for ride in islice(self.rides(state, book), MAX_TARGETS):
            if ride.boarding:
                yield Embark(vehicle=ride.vehicle.id, primates=ride.boarding)
            if ride.inside and not state.is_deploying:
                yield Disembark(primates=ride.inside)


def firing_choices(
    state: MonkeysState, squad: SquadState, book: Rulebook
) -> Iterator[Fire | LaySmoke]:
    """Its volley, then each Special Weapon's own attack, then its smoke."""
    held = (weapon for unit in squad.units for weapon in unit.weapons)
    ready = [weapon for weapon in held if is_ready(state, weapon, book, overrule=True)]
    if offered := [weapon for weapon in ready if not is_special(weapon, book)]:
        yield Fire(squad, _one_each(state, offered, book), offered, is_volley=True)
    yield from (Fire(squad, [w], [w], is_volley=False) for w in ready if is_special(w, book))
    yield from (LaySmoke(w) for w in ready if makes_smoke(weapon_effects(w, book)))


def squares_away(state: MonkeysState, weapons: list[WeaponState], target: Target) -> int:
    """From the nearest of them to the nearest of the target. Without a map it is 0."""
    starts = [at for weapon in weapons if (at := state.position(state.holder(weapon)))]
    ends = _squares(state, target) if starts else []
    return min((distance(start, end) for start in starts for end in ends), default=0)


def _one_each(state: MonkeysState, offered: list[WeaponState], book: Rulebook) -> list[WeaponState]:
    """Each primate's first weapon and every mount, as far as no rule objects."""
    chosen, ports = dict[str, WeaponState](), Counter[str | None]()
    for weapon in offered:
        who, port = shooter(state, weapon), gunports(state, weapon)
        has_room = port is None or ports[port] < GUNPORTS_A_SIDE
        if who not in chosen and has_room and is_ready(state, weapon, book):
            chosen[who] = weapon
            ports[port] += 1
    return list(chosen.values())


def _within_reach(
    state: MonkeysState, squad: SquadState, weapons: list[WeaponState], book: Rulebook
) -> list[Target]:
    """Those that are in the range of any of these, the nearest first."""
    by_reach: dict[int | None, list[WeaponState]] = {}
    for weapon in weapons:
        by_reach.setdefault(reach_of(book.weapons[weapon.weapon].range, book), []).append(weapon)
    reached = (
        target
        for target in targets_of(state, squad)
        if any(
            reach is None or squares_away(state, group, target) <= reach
            for reach, group in by_reach.items()
        )
    )
    return sorted(reached, key=lambda target: squares_away(state, weapons, target))


def _squares(state: MonkeysState, target: Target) -> list[Square]:
    return [at for victim in victims_in(state, target) if (at := state.position(victim))]
