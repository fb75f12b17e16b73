"""Every cloud, stun, pin and tracer bonus with when it ends, and how the scenario stands."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from battles.monkeys.rules.aim import victims_in
from battles.monkeys.rules.conditions import Condition, condition_of
from battles.monkeys.rules.scenario import DEFENDER, turns_to_hold
from battles.monkeys.rules.state import TRACER_BONUS, MonkeysState
from battles.monkeys.wording import CONDITIONS, name_of, until
from core.words import counted, listed, signed


class Timed(Struct):
    icon: str
    what: str
    ends: str
    link: str = ""


def in_effect(state: MonkeysState) -> list[Timed]:
    return [*_clouds(state), *_suppressed(state), *_tracers(state), *_scenario(state)]


def goal_in_brief(state: MonkeysState, side: str) -> str:
    if state.lead and state.points and turns_to_hold(state, state.lead) > 0:
        return f"{state.seats[state.lead.side]} is winning"
    if not state.points:
        return ""
    count, after = len(state.points), state.scoring.counts_after
    if count == 1:
        return "Hold the flag"
    held = f"{sum(point.holder == side for point in state.points)} of {count} flags held"
    if state.round <= after:
        return f"{held}; they count after round {after}"
    return f"{held}; {count // 2 + 1} would win"


def _clouds(state: MonkeysState) -> Iterator[Timed]:
    inside: dict[str, list[str]] = {cloud.id: [] for cloud in state.smoke}
    for squad in state.squads if inside else []:
        for cloud in state.clouds_over(squad):
            inside[cloud.id].append(name_of(state, squad.id))
    for cloud in state.smoke:
        what = f"Smoke over {listed(inside[cloud.id])}" if inside[cloud.id] else "Smoke"
        yield Timed("smoke", what, until(state, cloud.platoon, cloud.until), f"?cloud={cloud.id}")


def _suppressed(state: MonkeysState) -> Iterator[Timed]:
    groups: dict[tuple[Condition, str, int], list[str]] = {}
    for unit in state.units:
        if unit.until is not None:
            groups.setdefault((condition_of(unit), unit.squad, unit.until), []).append(unit.name)
    for (condition, id, round), names in groups.items():
        squad = state.pieces[id]
        who = listed(names) if len(names) < 4 else counted(len(names), "primate")
        what = f"{CONDITIONS[condition]} in {name_of(state, id)}: {who}"
        yield Timed(condition, what, until(state, squad.platoon, round), f"?squad={id}")


def _tracers(state: MonkeysState) -> Iterator[Timed]:
    groups = Counter((u.squad, t.target, t.round) for u in state.units for t in u.tracers)
    for (squad, target, round), count in groups.items():
        if victims_in(state, state.pieces[target]):
            who = f"{count} of {name_of(state, squad)}"
            ends = "until this round ends" if round == state.round else f"in round {round} only"
            what = f"{signed(TRACER_BONUS)} Accuracy at {name_of(state, target)} for {who}"
            yield Timed("tracer", what, ends, f"?squad={squad}")


def _scenario(state: MonkeysState) -> Iterator[Timed]:
    after = state.scoring.counts_after
    waiting = f"from the end of round {after}, " if state.round <= after > 0 else ""
    if state.points:
        held = Counter(point.holder for point in state.points)
        score = listed(f"{name} {held[side]}" for side, name in state.seats.items() if held[side])
        goal = f"hold {len(state.points) // 2 + 1} of {len(state.points)} for a full round to win"
        goal = waiting + goal
        if state.lead and (turns := turns_to_hold(state, state.lead)) > 0:
            leader = state.seats[state.lead.side]
            goal = f"{leader} wins by holding on for {counted(turns, 'more turn')}"
        yield Timed("flag", f"Victory points: {score or 'none held'}", goal, "?points=1")
    if state.points and state.scoring.keeps_score:
        score = ", ".join(
            f"{name} {state.score.get(side, 0)}" for side, name in state.seats.items()
        )
        goal = f"{waiting}1 for each point held as your turn ends"
        if limit := state.scoring.round_limit:
            goal += f"; the higher wins after round {limit}"
        yield Timed("flag", f"Score: {score}", goal, "?points=1")
    if state.scenario == "ambush":
        fates = Counter(platoon.fate for platoon in state.platoons if platoon.side == DEFENDER)
        score = f"{fates['destroyed']} destroyed, {fates['escaped']} off the board"
        goal = f"{counted(fates.total() // 2 + 1, 'platoon')} either way decides it"
        yield Timed("flag", f"{state.seats[DEFENDER]} is ambushed: {score}", goal)
