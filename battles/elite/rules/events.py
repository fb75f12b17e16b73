"""What has happened, and how each happening changes the state. No rule is judged here."""

from typing import Literal

from battles.elite.rules.state import (
    ActionDie,
    Board,
    Card,
    Clock,
    EliteState,
    Face,
    Hero,
    HeroWeapon,
    Phase,
    TableOptions,
)
from battles.engine import Event
from battles.grid import Square
from core.shapes import clone
from rulebooks.catalogue import Die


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
    card: Card

    def apply(self, state: EliteState) -> None:
        weapon = HeroWeapon(self.weapon, self.name, self.basic, self.tokens, self.card)
        state.hero(self.hero).weapons.append(weapon)


class Activated(WeaponEvent, tag="activated"):
    spent: int
    hit_dice: list[Die] = []
    hits: int | None = None
    locked: bool = False

    def apply(self, state: EliteState) -> None:
        _, weapon = state.holding(self.weapon)
        weapon.tokens -= self.spent
        weapon.hit_dice, weapon.locked = list(self.hit_dice), self.locked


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
    """It refills the `teammate`, if there is one, in place of the hero."""

    hero: str
    refilled_to: int | None
    teammate: str | None = None

    def apply(self, state: EliteState) -> None:
        for weapon in state.hero(self.teammate or self.hero).weapons:
            if self.refilled_to is not None and not weapon.basic:
                weapon.tokens = self.refilled_to


class Wounded(Event, tag="wounded"):
    hero: str
    change: int

    def apply(self, state: EliteState) -> None:
        state.hero(self.hero).wounds += self.change


class DiceRolled(Event, tag="dice_rolled"):
    hero: str
    dice: list[int]
    faces: list[Face]

    def apply(self, state: EliteState) -> None:
        for index, face in zip(self.dice, self.faces, strict=True):
            state.hero(self.hero).dice[index].face = face


class DiceUsed(Event, tag="dice_used"):
    """`spent` on an action that has its own event, `settled` at the table, or the rest."""

    hero: str
    dice: list[int]
    how: Literal["spent", "settled", "locked", "lost", "regained"]
    face: Face | None = None

    def apply(self, state: EliteState) -> None:
        dice = state.hero(self.hero).dice
        for index in self.dice:
            match self.how:
                case "locked":
                    dice[index].held = "locked"
                case "lost":
                    dice[index] = ActionDie(held="lost")
                case _:
                    dice[index] = ActionDie()


class PhaseChanged(Event, tag="phase_changed"):
    round: int
    phase: Phase

    def apply(self, state: EliteState) -> None:
        is_new_round, state.round, state.phase = self.round != state.round, self.round, self.phase
        state.search_forbidden &= not is_new_round
        for hero in state.heroes:
            kept = ("lost",) if is_new_round else ("lost", "locked")
            hero.dice = [die if die.held in kept else ActionDie() for die in hero.dice]
            for weapon in hero.weapons:
                weapon.locked &= not is_new_round
                weapon.hit_dice = []


class ClockSet(Event, tag="clock_set"):
    how: Literal["started", "paused", "shortened", "stopped", "reset"]
    clock: Clock

    def apply(self, state: EliteState) -> None:
        state.clock = self.clock


class SearchRuled(Event, tag="search_ruled"):
    forbidden: bool

    def apply(self, state: EliteState) -> None:
        state.search_forbidden = self.forbidden


class OptionsSet(Event, tag="options_set"):
    options: TableOptions

    def apply(self, state: EliteState) -> None:
        state.options = self.options


class BoardLaid(Event, tag="board_laid"):
    board: Board

    def apply(self, state: EliteState) -> None:
        state.board = clone(self.board)
        for hero in state.heroes:
            hero.at = self.board.start


class WallsPainted(Event, tag="walls_painted"):
    letter: str
    squares: list[Square]

    def apply(self, state: EliteState) -> None:
        state.require_board().grid.paint(self.squares, self.letter)


class HeroMoved(Event, tag="hero_moved"):
    """With no `spaces`, it was placed by hand."""

    hero: str
    to: Square
    spaces: int | None

    def apply(self, state: EliteState) -> None:
        state.hero(self.hero).at = self.to


class CrateMoved(Event, tag="crate_moved"):
    """With no `hero`, it was placed by hand. Crates are numbered from 1."""

    crate: int
    to: Square
    hero: str | None = None
    spaces: int = 0

    def apply(self, state: EliteState) -> None:
        state.require_board().crates[self.crate - 1] = self.to


class MissionEnded(Event, tag="mission_ended"):
    won: bool

    def apply(self, state: EliteState) -> None:
        state.won = self.won


GearEvent = HeroJoined | Equipped | Activated | Discarded | HandedOver | Searched
DiceEvent = Wounded | DiceRolled | DiceUsed
RoundEvent = PhaseChanged | ClockSet | SearchRuled | OptionsSet | MissionEnded
BoardEvent = BoardLaid | WallsPainted | HeroMoved | CrateMoved
EliteEvent = GearEvent | DiceEvent | RoundEvent | BoardEvent
