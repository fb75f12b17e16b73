"""Action dice (E11), and the wounds that can cost one."""

from typing import Annotated, get_args

from msgspec import Meta

from battles.elite.rules.actions import HeroCommand, require_action_time, require_no_alien
from battles.elite.rules.events import DiceRolled, DiceUsed, Wounded
from battles.elite.rules.state import ACTION_DICE, EliteState, Face, Hero
from battles.engine import Event, Table
from core.errors import Refusal

FACES: tuple[Face, ...] = get_args(Face)
MOST_WOUNDS = 20

DieIndex = Annotated[int, Meta(ge=0, lt=ACTION_DICE)]
Change = Annotated[int, Meta(ge=-MOST_WOUNDS, le=MOST_WOUNDS)]


class RollDice(HeroCommand, tag="roll_dice"):
    """All that are free, but those to `keep`, counted from 0. `faces` stand in for the roll."""

    keep: Annotated[list[DieIndex], Meta(max_length=ACTION_DICE)] = []
    faces: Annotated[list[Face], Meta(max_length=ACTION_DICE)] = []

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero = _roller(state, self.hero)
        remarks = require_action_time(state, self, table)
        require_no_alien(hero)
        rolled = [
            index
            for index, die in enumerate(hero.dice)
            if not die.held and not (die.face and index in self.keep)
        ]
        if not rolled:
            raise Refusal("no-dice", f"{hero.name} has no die to roll.", rule="E11")
        faces = self.faces[: len(rolled)]
        faces += (FACES[table.roll() - 1] for _ in rolled[len(faces) :])
        return [DiceRolled(hero.id, rolled, faces), *remarks]


class SettleDie(HeroCommand, tag="settle_die", kw_only=True):
    """For an alien, or a die used at the table. With `lock`, it stays there for the round."""

    die: DieIndex
    lock: bool = False

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero = _roller(state, self.hero)
        die = hero.dice[self.die]
        if die.face is None or die.held:
            raise Refusal("no-dice", "That die has no face to use.", rule="E11")
        if die.face != "alien" or self.lock:
            require_no_alien(hero)
        return [DiceUsed(hero.id, [self.die], "locked" if self.lock else "settled", die.face)]


class Wound(HeroCommand, tag="wound"):
    """A negative `change` heals."""

    change: Change = 1

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero = state.hero(self.hero)
        if not 0 <= hero.wounds + self.change <= MOST_WOUNDS:
            raise Refusal("wrong-count", f"A hero has from 0 to {MOST_WOUNDS} wounds.")
        return [Wounded(hero.id, self.change)]


class LoseDie(HeroCommand, tag="lose_die"):
    """The one that matters least just now. With `regain`, one comes back."""

    regain: bool = False

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        hero = state.hero(self.hero)
        dice = [i for i, die in enumerate(hero.dice) if (die.held == "lost") == self.regain]
        if not dice:
            raise Refusal(
                "wrong-count", f"{hero.name} has no die to {'regain' if self.regain else 'lose'}."
            )
        index = min(dice, key=lambda i: (bool(hero.dice[i].held), bool(hero.dice[i].face), -i))
        return [DiceUsed(hero.id, [index], "regained" if self.regain else "lost")]


def _roller(state: EliteState, id: str) -> Hero:
    if not state.uses_dice:
        raise Refusal("real-dice", "This game is played with the real dice.")
    return state.hero(id)
