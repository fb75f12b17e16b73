"""The recruit shoots at the nearest thing that it can hurt, and otherwise walks to its goal."""

from collections.abc import Iterator

from battles.grid import Square, distance
from battles.monkeys.computer.player import Player
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.choices import Fire
from battles.monkeys.rules.escape import Escape, exit_square, may_escape
from battles.monkeys.rules.marching import march, marchers, standing_squares
from battles.monkeys.rules.movement import MoveSquad
from battles.monkeys.rules.options import Offered
from battles.monkeys.rules.plan import plan_attack
from battles.monkeys.rules.reloading import Reload, ReloadSquad
from battles.monkeys.rules.state import MonkeysState, SquadState
from battles.options import Decision
from core.errors import Refusal


class Recruit(Player):
    def squad_ideas(
        self, state: MonkeysState, squad: SquadState, offered: Offered
    ) -> Iterator[Decision]:
        yield from (Decision(escape, "It can get away.") for escape in offered.to(squad, Escape))
        if not may_escape(state, squad):
            yield from self.attacks(state, offered.to(squad, Fire))
            reloads = [*offered.to(squad, ReloadSquad), *offered.to(squad, Reload)]
            yield from (Decision(reload, "A weapon is empty.") for reload in reloads)
        movers = marchers(squad)
        if actions_left(squad, self.book) > 0 and movers and (start := movers[0].at):
            goal = self._goal(state, squad, start)
            to = goal and march(state.require_map(), movers, goal, standing_squares(state, movers))
            if to:
                yield Decision(MoveSquad(squad=squad.id, to=to), "There is nothing to shoot at.")

    def attacks(self, state: MonkeysState, choices: list[Fire]) -> Iterator[Decision]:
        for attack in (attack for fire in choices for attack in fire.commands(state, self.book)):
            try:
                shots = plan_attack(state, attack, self.book).shots
            except Refusal:
                continue
            if shots and all(state.side_of(shot.target) != self.side for shot in shots):
                yield Decision(attack, "It is the nearest target.")

    def _goal(self, state: MonkeysState, squad: SquadState, start: Square) -> Square | None:
        """The way out, the point that it stands on, one that it doesn't hold, or the enemy."""
        if may_escape(state, squad):
            return exit_square(state.require_map(), self.side, start)
        points = [point for point in state.points if point.at]
        if any(point.at and distance(start, point.at) <= 1 for point in points):
            return None
        enemies = (u for u in state.units if u.is_standing and state.side_of(u) != self.side)
        goals = [point.at for point in points if point.at and point.holder != self.side]
        goals = goals or [at for unit in enemies if (at := state.position(unit))]
        return min(goals, key=lambda at: distance(start, at), default=None)
