"""Rounds, phases and the one Action clock (E9, E10)."""

from typing import Annotated, ClassVar, get_args

from msgspec import Meta
from msgspec.structs import replace

from battles.elite.rules.actions import TeamCommand
from battles.elite.rules.board import require_set_up
from battles.elite.rules.events import ClockSet, MissionEnded, PhaseChanged, SearchRuled
from battles.elite.rules.state import ACTION_PHASE_MS, ROUNDS, Clock, EliteState, Phase
from battles.engine import Event, Table
from core.errors import Refusal

PHASES: tuple[Phase, ...] = get_args(Phase)
Round = Annotated[int, Meta(ge=1, le=99)]


class PhaseCommand(TeamCommand):
    lapses: ClassVar[bool] = True


class NextPhase(PhaseCommand, tag="next_phase"):
    def decide(self, state: EliteState, table: Table) -> list[Event]:
        if state.phase != "end":
            return _going_to(state, state.round, PHASES[PHASES.index(state.phase) + 1], table)
        return SetPhase(phase="event", round=state.round + 1, overrule=self.overrule).decide(
            state, table
        )


class SetPhase(PhaseCommand, tag="set_phase", kw_only=True):
    """Goes straight to a phase, of this round unless another is named."""

    phase: Phase
    round: Round | None = None

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        round = self.round or state.round
        if (round, self.phase) == (state.round, state.phase):
            raise Refusal("same-phase", "The game is in that phase already.")
        happened = _going_to(state, round, self.phase, table)
        if round > max(ROUNDS, state.round):
            happened.append(
                self.overruling("last-round", f"A game has up to {ROUNDS} rounds.", "E9")
            )
        return happened


class StartClock(PhaseCommand, tag="start_clock"):
    """From an earlier phase, it goes to the Action phase too.

    With a later `round`, it goes to that round's, with a full clock.
    """

    round: Round | None = None

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        if state.clock.is_running(table.now):
            raise Refusal("clock-running", "The clock is already running.")
        if self.round and self.round < state.round:
            raise Refusal("time-up", f"Round {self.round} is over.", rule="E9")
        if self.round and self.round > state.round:
            jump = SetPhase(phase="action", round=self.round, overrule=self.overrule)
            happened = [e for e in jump.decide(state, table) if not isinstance(e, ClockSet)]
            return [*happened, ClockSet("started", Clock(since=table.now, used=True))]
        if not (left := state.clock.left_at(table.now)) or is_after_action(state):
            raise Refusal("time-up", "This round's Action phase is over.", rule="E10")
        arrival = [] if state.phase == "action" else _going_to(state, state.round, "action", table)
        return [ClockSet("started", Clock(left, table.now, used=True)), *arrival]


class PauseClock(PhaseCommand, tag="pause_clock"):
    def decide(self, state: EliteState, table: Table) -> list[Event]:
        if not state.clock.is_running(table.now):
            raise Refusal("clock-stopped", "The clock is not running.")
        return [ClockSet("paused", Clock(state.clock.left_at(table.now), used=True))]


class ShortenClock(TeamCommand, tag="shorten_clock", kw_only=True):
    """For this round, before the clock starts or while it runs."""

    seconds: Annotated[int, Meta(ge=1, le=ACTION_PHASE_MS // 1000)]

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        clock = state.clock
        if not (left := clock.left_at(table.now)):
            raise Refusal("time-up", "There is no time left to take.", rule="E10")
        since = None if clock.since is None else table.now
        return [
            ClockSet(
                "shortened", replace(clock, left=max(0, left - 1000 * self.seconds), since=since)
            )
        ]


class ResetClock(PhaseCommand, tag="reset_clock"):
    def decide(self, state: EliteState, table: Table) -> list[Event]:
        return [ClockSet("reset", Clock())]


class ForbidSearch(TeamCommand, tag="forbid_search"):
    """Until the round ends."""

    forbidden: bool = True

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        return [SearchRuled(self.forbidden)]


class EndMission(TeamCommand, tag="finish", kw_only=True):
    won: bool

    def decide(self, state: EliteState, table: Table) -> list[Event]:
        return [MissionEnded(self.won), *_stopping(state, table)]


def is_after_action(state: EliteState) -> bool:
    return PHASES.index(state.phase) > PHASES.index("action")


def _going_to(state: EliteState, round: int, phase: Phase, table: Table) -> list[Event]:
    if state.phase == "setup":
        require_set_up(state)
    clock = _stopping(state, table) if round == state.round else [ClockSet("reset", Clock())]
    return [PhaseChanged(round, phase), *clock]


def _stopping(state: EliteState, table: Table) -> list[Event]:
    if state.clock.since is None:
        return []
    return [ClockSet("stopped", Clock(state.clock.left_at(table.now), used=True))]
