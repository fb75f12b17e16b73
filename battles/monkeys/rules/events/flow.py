"""Events of turns, rounds and actions."""

from battles.engine import Event
from battles.monkeys.rules.state import (
    Action,
    ActionKind,
    Goal,
    Lesson,
    Level,
    MonkeysState,
    PlatoonState,
    Scoring,
    Side,
    SquadState,
)
from core.shapes import clone


class Deployed(Event, tag="deployed"):
    side: Side
    platoons: list[PlatoonState]

    def apply(self, state: MonkeysState) -> None:
        state.sides = [self.side if side.id == self.side.id else side for side in state.sides]
        state.platoons += map(clone, self.platoons)
        state.platoons.sort(key=lambda platoon: platoon.side)
        vars(state).pop("pieces", None)


class ScoringSet(Event, tag="scoring_set"):
    scoring: Scoring

    def apply(self, state: MonkeysState) -> None:
        state.scoring = self.scoring


class RolledOff(Event, tag="rolled_off"):
    """`rolls` has each side's die, once they differed."""

    rolls: dict[str, int]
    winner: str

    def apply(self, state: MonkeysState) -> None:
        state.first = self.winner


class ComputerSeated(Event, tag="computer_seated"):
    """With `waits`, it takes no turn until the player is ready. With `goals`, it is a lesson."""

    side: str
    level: Level
    waits: bool = False
    goals: list[Goal] = []

    def apply(self, state: MonkeysState) -> None:
        state.computers[self.side], state.ready = self.level, not self.waits
        if self.goals:
            state.lesson = Lesson(self.goals)


class Readied(Event, tag="readied"):
    def apply(self, state: MonkeysState) -> None:
        state.ready = True


class TurnStarted(Event, tag="turn_started"):
    platoon: str
    round: int

    def apply(self, state: MonkeysState) -> None:
        state.active, state.ready = self.platoon, True
        state.started.append(self.platoon)
        if self.platoon not in state.order:
            state.order.append(self.platoon)


class TurnEnded(Event, tag="turn_ended"):
    platoon: str

    def apply(self, state: MonkeysState) -> None:
        state.active = None
        for squad in state.get(PlatoonState, self.platoon).squads:
            squad.actions, squad.extra_actions, squad.fired_braced = [], 0, False
        if state.lesson:
            state.lesson.last = None


class RoundStarted(Event, tag="round_started"):
    round: int

    def apply(self, state: MonkeysState) -> None:
        state.round, state.started = self.round, []
        for unit in state.units:
            unit.tracers = [tracer for tracer in unit.tracers if tracer.round >= self.round]


class Acted(Event, tag="acted"):
    """With `shared`, it is part of the squad's last action and uses up no new one."""

    squad: str
    kind: ActionKind
    shared: bool = False
    target: str | None = None
    shooters: list[str] = []
    braced: bool = False
    on_map: bool = False

    def apply(self, state: MonkeysState) -> None:
        squad = state.get(SquadState, self.squad)
        if not self.shared:
            squad.actions.append(Action(self.kind, self.target))
        squad.actions[-1].shooters += self.shooters
        squad.fired_braced |= self.braced
        if (lesson := state.lesson) and lesson.met < len(lesson.goals):
            if self._meets(lesson.goals[lesson.met], state):
                lesson.met, lesson.last = lesson.met + 1, "met"
            # More of the same, such as the second half of a double move, is not straying.
            elif not (lesson.last == "met" and self._meets(lesson.goals[lesson.met - 1], state)):
                lesson.last = "strayed"

    def _meets(self, goal: Goal, state: MonkeysState) -> bool:
        shooters = (u for u in state.get(SquadState, self.squad).units if u.id in self.shooters)
        return (
            (self.squad, self.kind) == (goal.squad, goal.kind)
            and goal.target in (None, self.target)
            and goal.shooter in (None, *self.shooters)
            and (not goal.marked or any(self.target in state.marked_by(u) for u in shooters))
        )


class ActionsGranted(Event, tag="actions_granted"):
    """By an `officer`, or else by hand."""

    squad: str
    count: int
    officer: str | None = None

    def apply(self, state: MonkeysState) -> None:
        state.get(SquadState, self.squad).extra_actions += self.count


FlowEvent = (
    Deployed
    | ScoringSet
    | RolledOff
    | ComputerSeated
    | Readied
    | TurnStarted
    | TurnEnded
    | RoundStarted
    | Acted
    | ActionsGranted
)
