"""Simple players to measure the computer against. It was tuned on none of them but the recruit."""

import random
from collections.abc import Iterator

from battles.grid import distance
from battles.monkeys.computer.player import Player
from battles.monkeys.computer.recruit import Recruit
from battles.monkeys.rules.choices import Fire
from battles.monkeys.rules.marching import march, on_foot, standing_squares
from battles.monkeys.rules.movement import MoveSquad
from battles.monkeys.rules.options import Offered, options
from battles.monkeys.rules.scenario import HOLDING_RANGE, EndBattle, points_count
from battles.monkeys.rules.state import MonkeysState, PlatoonState, SquadState
from battles.options import Choice, Decision, Option, legal_commands
from core.shapes import to_json


class AtRandom(Player):
    """Any of its legal commands, each as likely as another, but it accepts a verdict."""

    def ideas(self, state: MonkeysState) -> Iterator[Decision]:
        commands = [
            command
            for what in (option.what for option in options(state, [self.side], self.book))
            for command in (what.commands(state, self.book) if isinstance(what, Choice) else [what])
        ]
        random.Random(to_json(state)).shuffle(commands)
        commands.sort(key=lambda command: not isinstance(command, EndBattle))
        return (Decision(command, "") for command in commands)


class Marksman(Recruit):
    """The recruit, but it always takes the attack with the most casualties to expect."""

    def attacks(self, state: MonkeysState, choices: list[Fire]) -> Iterator[Decision]:
        legal = legal_commands((Option(self.side, fire) for fire in choices), state, self.book)
        best = sorted(legal, key=lambda attack: -(attack.mean_casualties or 0))
        return (Decision(attack.command, "") for attack in best if attack.mean_casualties)


class Rusher(Marksman):
    """Each squad runs for a point of its own, and shoots only from there."""

    def squad_ideas(
        self, state: MonkeysState, squad: SquadState, offered: Offered
    ) -> Iterator[Decision]:
        squads, walkers = state.get(PlatoonState, squad.platoon).squads, on_foot(squad)
        points = [point.at for point in state.points if point.at]
        if points and walkers and walkers[0].at:
            goal = points[squads.index(squad) * len(points) // len(squads)]
            if distance(walkers[0].at, goal) > HOLDING_RANGE:
                to = march(state.require_map(), walkers, goal, standing_squares(state, walkers))
                if to:
                    yield Decision(MoveSquad(squad=squad.id, to=to), "")
        yield from super().squad_ideas(state, squad, offered)


class Gunline(Marksman):
    """It stands and shoots, and goes for the points only once they count."""

    def squad_ideas(
        self, state: MonkeysState, squad: SquadState, offered: Offered
    ) -> Iterator[Decision]:
        is_losing = state.lead is not None and state.lead.side != self.side
        if is_losing:
            yield from Rusher(self.side, self.book).squad_ideas(state, squad, offered)
        for idea in super().squad_ideas(state, squad, offered):
            is_early = not points_count(state) and squad.has_moved
            if not (is_early and isinstance(idea.command, MoveSquad)):
                yield idea


OPPONENTS: dict[str, type[Player]] = {
    "random": AtRandom,
    "marksman": Marksman,
    "rusher": Rusher,
    "gunline": Gunline,
}
