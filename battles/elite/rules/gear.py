"""Weapons and their ammo tokens (E1, E2, E4, E6, E8, E12)."""

from typing import Annotated

from msgspec import Meta, field

from ammo.rules import ELITE_TOKENS
from battles.elite.rules.actions import HeroCommand, pay
from battles.elite.rules.board import is_at_crate
from battles.elite.rules.events import Activated, Discarded, Equipped, HandedOver, Searched
from battles.elite.rules.state import Card, EliteState, Hero
from battles.engine import Event, Table, TimedCommand
from core.errors import Malformed, Refusal
from core.shapes import Key, Name, Reference
from rulebooks.catalogue import Die

MOST_WEAPONS = 12


class WeaponCommand(TimedCommand, kw_only=True):
    weapon: Reference

    def seat(self, state: EliteState) -> str:
        return state.holding(self.weapon)[0].id


class Equip(HeroCommand, tag="equip", kw_only=True):
    """A newly drawn weapon. Unless it is basic, it gets its tokens (E1).

    A device that is offline chooses its id, `weapon`, and can then fire it before any answer.
    """

    name: Name
    basic: bool = False
    card: Card = field(default_factory=Card)
    weapon: Annotated[Key, Meta(min_length=12)] | None = None

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        _require_room(state.hero(self.hero))
        id, tokens = self.weapon or f"w{table.seq}", 0 if self.basic else ELITE_TOKENS
        if any(weapon.id == id for hero in state.heroes for weapon in hero.weapons):
            raise Refusal("same-weapon", "That weapon is already equipped.")
        return [Equipped(self.hero, id, self.name.strip(), self.basic, tokens, self.card)]


class Activate(WeaponCommand, tag="activate"):
    """Spends one token, however many aliens are hit (E2). `hit_dice` stand in for the roll."""

    hit_dice: Annotated[list[Die], Meta(max_length=20)] = []

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero, weapon = state.holding(self.weapon)
        name, card = f"{hero.name}'s {weapon.name}", weapon.card
        if weapon.is_dry:
            message = f"{name} is out of ammo. Search next to a crate to reload."
            raise Refusal("no-ammo", message, rule="E2")
        if weapon.locked and state.uses_dice:
            raise Refusal("locked", f"{name} is locked until the round ends.", rule="E11")
        paid = pay(state, hero, card.slots, self, table, card.locks)
        activated = Activated(hero.id, weapon.id, weapon.name, 0 if weapon.basic else 1)
        if state.uses_dice:
            typed, activated.locked = iter(self.hit_dice), card.locks
            activated.hit_dice = [table.roll(next(typed, None)) for _ in range(card.hit_dice or 0)]
            activated.hits = hits(activated.hit_dice, card)
        return [activated, *paid]


def hits(dice: list[int], card: Card) -> int | None:
    return sum(die >= card.to_hit for die in dice) if dice and card.to_hit else None


class Search(HeroCommand, tag="search", kw_only=True):
    """Next to a crate, it refills all of the hero's weapons (E4), or of a `teammate`'s (E8).

    `at_crate` is the player's word, which Bandolier's own board doesn't need.
    """

    at_crate: bool | None = None
    teammate: Reference | None = None

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero = state.hero(self.hero)
        teammate = state.hero(self.teammate or hero.id, "/teammate")
        at_crate = is_at_crate(state, hero) if state.board else self.at_crate
        if at_crate is None:
            raise Malformed("/at_crate is missing.", path="/at_crate")
        if teammate is not hero and not state.options.refill_teammate:
            message = "A Search refills the searcher alone, unless the table option says otherwise."
            raise Refusal("own-weapons-only", message, rule="E8")
        happened: list[Event] = [
            Searched(
                hero.id,
                ELITE_TOKENS if at_crate else None,
                None if teammate is hero else teammate.id,
            )
        ]
        if state.search_forbidden:
            happened.append(
                self.overruling("search-forbidden", "Search is forbidden this round.", "E10")
            )
        return [*happened, *pay(state, hero, ["search"], self, table)]


class Discard(WeaponCommand, tag="discard"):
    """Its tokens go with it (E6)."""

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero, weapon = state.holding(self.weapon)
        return [Discarded(hero.id, weapon.id, weapon.name)]


class HandOver(WeaponCommand, tag="hand_over", kw_only=True):
    """To `hero`, with the tokens that it has (E6)."""

    hero: Reference

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        holder, weapon = state.holding(self.weapon)
        if holder.id == self.hero:
            raise Refusal("same-hero", f"{holder.name} already has the {weapon.name}.")
        _require_room(state.hero(self.hero))
        return [HandedOver(holder.id, weapon.id, weapon.name, self.hero)]


def _require_room(hero: Hero) -> None:
    if len(hero.weapons) >= MOST_WEAPONS:
        message = f"{hero.name} has {MOST_WEAPONS} weapons, which is all that Bandolier tracks."
        raise Refusal("too-many-weapons", message)
