"""Running empty and reloading (M4-M6)."""

from typing import ClassVar

from ammo.rules import needs_spare
from battles.engine import Event, Table
from battles.monkeys.rules.actions import (
    SquadCommand,
    WeaponCommand,
    last_action,
    require_able,
    require_turn,
    spend,
    weapon_name,
)
from battles.monkeys.rules.events.fighting import Emptied, Reloaded
from battles.monkeys.rules.events.flow import Acted
from battles.monkeys.rules.state import MonkeysState, SquadState, WeaponState
from core.errors import Refusal
from core.shapes import Reference, unknown
from rulebooks.catalogue import Rulebook


class MarkEmpty(WeaponCommand, tag="mark_empty"):
    """At any time, and for no action (A10)."""

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        weapon = self.chosen(state)
        name = weapon_name(state, weapon, table.book)
        if weapon.never_runs_out:
            raise Refusal("never-empty", f"{name} has a backpack, and never runs out.", rule="M6")
        if weapon.empty:
            raise Refusal("weapon-empty", f"{name} is already empty.", rule="A10")
        return [Emptied([weapon.id])]


class Reload(WeaponCommand, tag="reload"):
    """With one of its spares, or without `spare` with its standard ammo."""

    spare: Reference | None = None

    lapses: ClassVar[bool] = True

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        loaded, squad = self.loading(state, table.book), state.squad_of(self.chosen(state))
        return [*spend(state, _reload_action(squad), self, table.book), *loaded]

    def loading(self, state: MonkeysState, book: Rulebook) -> list[Event]:
        weapon = self.chosen(state)
        squad, name = state.squad_of(weapon), weapon_name(state, weapon, book)
        standard = book.weapons[weapon.weapon].standard
        if self.spare is not None and self.spare not in book.ammo:
            raise unknown("ammo", self.spare, book.ammo, "/spare")
        require_turn(state, squad)
        require_able(state.holder(weapon))
        if standard is None:
            raise Refusal("cannot-reload", f"{name} can't be reloaded.", rule="M2")
        early = (
            []
            if weapon.empty
            else [self.overruling("not-empty", f"{name} is not empty yet.", "M5")]
        )
        if self.spare is None and needs_spare(book.weapons[weapon.weapon], book):
            raise Refusal("spare-needed", f"{name} reloads only from a spare.", rule="M5")
        if self.spare is not None and self.spare not in weapon.spares:
            message = f"{name} has no spare {book.ammo[self.spare].label}."
            raise Refusal("no-spare", message, rule="M4")
        return [Reloaded(weapon.id, self.spare or standard, self.spare is not None), *early]


def reloads_for(weapon: WeaponState, book: Rulebook) -> list[Reload]:
    """With each kind of spare that it has, and with its standard ammo if that needs none."""
    kind = book.weapons[weapon.weapon]
    spares: list[str | None] = [*dict.fromkeys(weapon.spares)] if kind.standard else []
    spares += [] if needs_spare(kind, book) else [None]
    return [Reload(weapon=weapon.id, spare=spare) for spare in spares]


def plain_reloads(squad: SquadState, book: Rulebook) -> list[WeaponState]:
    """The empty weapons whose reload leaves nothing to choose."""
    return [
        weapon
        for unit in squad.units
        for weapon in unit.weapons
        if unit.can_act
        and weapon.empty
        and not weapon.spares
        and not needs_spare(book.weapons[weapon.weapon], book)
    ]


class ReloadSquad(SquadCommand, tag="reload_squad"):
    """Gives its standard ammo to each of the squad's empty weapons that has no spare."""

    lapses: ClassVar[bool] = True

    def decide(self, state: MonkeysState, table: Table) -> list[Event]:
        squad, book = self.chosen(state), table.book
        loaded = [
            event
            for weapon in plain_reloads(squad, book)
            for event in Reload(weapon=weapon.id).loading(state, book)
        ]
        if not loaded:
            raise Refusal("not-empty", f"{squad.name} has no such weapon to reload.", rule="M5")
        return [*spend(state, _reload_action(squad), self, book), *loaded]


def _reload_action(squad: SquadState) -> Acted:
    return Acted(squad.id, "reload", shared=bool(last_action(squad, "reload")))
