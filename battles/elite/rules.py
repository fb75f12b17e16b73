"""Project: ELITE with the Ammo Pack, played without a board (E1, E2, E4, E6)."""

from msgspec import Struct

from ammo.rules import ELITE_TOKENS
from battles.engine import Command, Event, State, Status, Table
from core.errors import Malformed, Refusal
from core.shapes import Name, Reference, unknown
from core.words import listed, nearest

MOST_HEROES = 6
MOST_WEAPONS = 12


class HeroWeapon(Struct):
    """A basic weapon has no tokens, and needs none."""

    id: str
    name: str
    basic: bool
    tokens: int

    @property
    def is_dry(self) -> bool:
        return not self.basic and self.tokens == 0

    @property
    def pips(self) -> list[bool]:
        return [pip < self.tokens for pip in range(ELITE_TOKENS)]


class Hero(Struct):
    id: str
    name: str
    weapons: list[HeroWeapon] = []


class EliteState(State):
    heroes: list[Hero] = []
    won: bool | None = None

    @property
    def status(self) -> Status:
        return "playing" if self.won is None else "finished"

    @property
    def title(self) -> str:
        return listed(hero.name for hero in self.heroes)

    @property
    def seats(self) -> dict[str, str]:
        return {hero.id: hero.name for hero in self.heroes}

    def hero(self, id: str) -> Hero:
        for hero in self.heroes:
            if hero.id == id:
                return hero
        raise unknown("hero", id, self.seats, "/hero")

    def holding(self, id: str) -> tuple[Hero, HeroWeapon]:
        for hero in self.heroes:
            for weapon in hero.weapons:
                if weapon.id == id:
                    return hero, weapon
        held = (weapon.id for hero in self.heroes for weapon in hero.weapons)
        raise Malformed("No hero holds that weapon.", path="/weapon", nearest=nearest(id, held))


class HeroJoined(Event, tag="hero_joined"):
    hero: str
    name: str

    def apply(self, state: EliteState) -> None:
        state.heroes.append(Hero(self.hero, self.name))


class WeaponEvent(Event):
    """It carries the weapon's name, since the log outlasts a discarded weapon."""

    hero: str
    weapon: str
    name: str


class Equipped(WeaponEvent, tag="equipped"):
    basic: bool
    tokens: int

    def apply(self, state: EliteState) -> None:
        weapon = HeroWeapon(self.weapon, self.name, self.basic, self.tokens)
        state.hero(self.hero).weapons.append(weapon)


class Activated(WeaponEvent, tag="activated"):
    spent: int

    def apply(self, state: EliteState) -> None:
        state.holding(self.weapon)[1].tokens -= self.spent


class Discarded(WeaponEvent, tag="discarded"):
    def apply(self, state: EliteState) -> None:
        hero, weapon = state.holding(self.weapon)
        hero.weapons.remove(weapon)


class HandedOver(WeaponEvent, tag="handed_over"):
    to: str

    def apply(self, state: EliteState) -> None:
        hero, weapon = state.holding(self.weapon)
        hero.weapons.remove(weapon)
        state.hero(self.to).weapons.append(weapon)


class Searched(Event, tag="searched"):
    hero: str
    refilled_to: int | None

    def apply(self, state: EliteState) -> None:
        for weapon in state.hero(self.hero).weapons:
            if self.refilled_to is not None and not weapon.basic:
                weapon.tokens = self.refilled_to


class MissionEnded(Event, tag="mission_ended"):
    won: bool

    def apply(self, state: EliteState) -> None:
        state.won = self.won


class HeroCommand(Command, kw_only=True):
    hero: Reference

    def seat(self, state: EliteState) -> str:
        return state.hero(self.hero).id


class WeaponCommand(Command, kw_only=True):
    weapon: Reference

    def seat(self, state: EliteState) -> str:
        return state.holding(self.weapon)[0].id


class Equip(HeroCommand, tag="equip", kw_only=True):
    """A newly drawn weapon. Unless it is basic, it gets its tokens (E1)."""

    name: Name
    basic: bool = False

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        _require_room(state.hero(self.hero))
        tokens = 0 if self.basic else ELITE_TOKENS
        return [Equipped(self.hero, f"w{table.seq}", self.name.strip(), self.basic, tokens)]


class Activate(WeaponCommand, tag="activate"):
    """Spends one token, however many aliens are hit (E2)."""

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero, weapon = state.holding(self.weapon)
        if weapon.is_dry:
            message = (
                f"{hero.name}'s {weapon.name} is out of ammo. Search next to a crate to reload."
            )
            raise Refusal("no-ammo", message, rule="E2")
        return [Activated(hero.id, weapon.id, weapon.name, 0 if weapon.basic else 1)]


class Search(HeroCommand, tag="search", kw_only=True):
    """Next to a crate, it refills all of the hero's weapons (E4)."""

    at_crate: bool

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        return [Searched(state.hero(self.hero).id, ELITE_TOKENS if self.at_crate else None)]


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


class EndMission(Command, tag="finish", kw_only=True):
    won: bool

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        return [MissionEnded(self.won)]


EliteCommand = Equip | Activate | Search | Discard | HandOver | EndMission
EliteEvent = HeroJoined | Equipped | Activated | Discarded | HandedOver | Searched | MissionEnded


def set_up(names: list[str], basic_weapon: str | None = None) -> list[Event]:
    events: list[Event] = []
    names = [name.strip() for name in names]
    for number, name in enumerate(names, 1):
        hero, namesakes = f"h{number}", names[:number].count(name)
        events.append(HeroJoined(hero, name if namesakes == 1 else f"{name} {namesakes}"))
        if basic_weapon:
            events.append(Equipped(hero, f"{hero}w", basic_weapon.strip(), True, 0))
    return events


def check(state: EliteState, book: object) -> None:
    if not 0 < len(state.heroes) <= MOST_HEROES:
        raise Malformed(f"A game has 1 to {MOST_HEROES} heroes.")


def _require_room(hero: Hero) -> None:
    if len(hero.weapons) >= MOST_WEAPONS:
        message = f"{hero.name} has {MOST_WEAPONS} weapons, which is all that Bandolier tracks."
        raise Refusal("too-many-weapons", message)
