"""The lesson's opponent. It stands its ground and does no harm, and at the end it falls back."""

from collections.abc import Iterator

from battles.grid import distance
from battles.monkeys.computer.player import Player
from battles.monkeys.lesson.field import GUNNERS, LOOKOUTS, RETREAT
from battles.monkeys.lesson.repairs import repairs
from battles.monkeys.lesson.steps import step_of
from battles.monkeys.rules.choices import Fire
from battles.monkeys.rules.firing import Attack, Dice
from battles.monkeys.rules.movement import MoveSquad
from battles.monkeys.rules.options import Offered
from battles.monkeys.rules.plan import plan_attack
from battles.monkeys.rules.scenario import HOLDING_RANGE, EndBattle
from battles.monkeys.rules.state import MonkeysState, SquadState
from battles.monkeys.rules.turns import EndTurn
from battles.options import Decision, goes_through

MISS, AMMO_HOLDS = 1, 6


class Tutor(Player):
    def ideas(self, state: MonkeysState) -> Iterator[Decision]:
        for idea in super().ideas(state):
            match idea.command:
                case EndBattle(winner=winner) if step_of(state) or winner in (None, self.side):
                    pass  # the lesson ends when it has been learned, and in a win
                case EndTurn():
                    yield from (Decision(each, "The step needs it.") for each in repairs(state))
                    yield Decision(EndTurn(start_next=True), idea.reason)
                case _:
                    yield idea

    def squad_ideas(
        self, state: MonkeysState, squad: SquadState, offered: Offered
    ) -> Iterator[Decision]:
        if squad.actions:
            return
        if step_of(state) is None:
            yield from _falling_back(state, squad)
        elif squad.id == LOOKOUTS:
            for fire in offered.to(squad, Fire):
                attack = Attack(weapons=[weapon.id for weapon in fire.weapons], target=GUNNERS)
                if goes_through(attack, state, self.book):
                    attack.dice = self._set_dice(state, attack)
                    yield Decision(attack, "It shows what cover is for.")

    def _set_dice(self, state: MonkeysState, attack: Attack) -> Dice:
        """Every shot misses, but for one in round 1 that cover turns into a pin."""
        shots = plan_attack(state, attack, self.book).shots
        effect: list[int | None] = [MISS] * len(shots)
        if state.round == 1 and shots and shots[0].cover and not shots[0].target.stunned:
            effect[0] = self.book.rolls.pin_from
        return Dice(effect=effect, wound=[MISS] * len(shots), ammo=AMMO_HOLDS)


def _falling_back(state: MonkeysState, squad: SquadState) -> Iterator[Decision]:
    flag = state.points[0].at
    if any(flag and p.at and distance(p.at, flag) <= HOLDING_RANGE for p in squad.standing):
        yield Decision(MoveSquad(squad=squad.id, toward=RETREAT), "It gives up the flag.")
