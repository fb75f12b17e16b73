"""What the coach says now. It comes from the state alone, so undo can't put it out of step."""

from typing import Literal

from msgspec import Struct

from battles.engine import Command
from battles.grid import Square, distance
from battles.monkeys.lesson.field import (
    GRENADIERS,
    GUNNERS,
    LEARNER,
    POSTS,
    SMOKE_AT,
    TUTOR,
)
from battles.monkeys.lesson.repairs import repairs
from battles.monkeys.lesson.steps import DICE, STEPS, WINNING, Kit, Step, Topic, step_of
from battles.monkeys.preview import preview
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.aim import is_special
from battles.monkeys.rules.firing import Attack, Smoke
from battles.monkeys.rules.marching import SQUAD_RADIUS, around, on_foot
from battles.monkeys.rules.movement import MoveSquad
from battles.monkeys.rules.reloading import Reload
from battles.monkeys.rules.scenario import HOLDING_RANGE, can_hold
from battles.monkeys.rules.state import MonkeysState, PlatoonState, SquadState, WeaponState
from battles.monkeys.rules.turns import EndTurn
from battles.options import goes_through
from rulebooks.catalogue import Rulebook

Control = Literal["end_turn", "reload", "smoke", "special"]


class Prompt(Struct):
    """What to do: in words, as a command, and as what to mark on the screen."""

    words: str
    command: Command | None = None
    squad: str | None = None
    square: Square | None = None
    target: str | None = None
    control: Control | None = None


class Advice(Struct):
    """`news` is what has just happened, and `point` is what there is to learn."""

    topic: Topic
    news: str
    point: str
    prompt: Prompt

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.news, self.point, self.prompt.words]))


def advice(state: MonkeysState, book: Rulebook) -> Advice:
    """For a lesson that is being played."""
    step = step_of(state)
    topic = step.topic if step else WINNING
    if state.active is None or state.get(PlatoonState, state.active).side != LEARNER:
        return Advice(topic, f"The {state.seats[TUTOR]} take their turn.", DICE, Prompt(""))
    if next(repairs(state), None):
        prompt = _end_turn("Tap End turn to reset this step.")
    else:
        prompt = _for_step(state, step, book) if step else _for_flag(state, book)
    point = step.point(state, book) if step else _winning(state)
    return Advice(topic, _news(state, book), point, prompt)


def _news(state: MonkeysState, book: Rulebook) -> str:
    lesson = state.lesson
    if lesson and lesson.last == "met":
        is_stale = lesson.met == len(STEPS) and _is_at_flag(state)
        return "" if is_stale else STEPS[lesson.met - 1].outcome(state, book)
    if lesson and lesson.last == "strayed":
        return "That's allowed too."
    pinned = (p.name for p in state.get(SquadState, GUNNERS).standing if p.pinned)
    if (step := step_of(state)) and step.goal.marked and (name := next(pinned, None)):
        return f"{name} is pinned and can't act: better than a hit in the open."
    return ""


def _for_step(state: MonkeysState, step: Step, book: Rulebook) -> Prompt:
    goal, squad = step.goal, state.get(SquadState, step.goal.squad)
    if goal.marked and _must_wait_for_tracers(state, squad, goal.target):
        return _end_turn()
    if actions_left(squad, book) <= 0:
        return _out_of_actions(squad)
    shot = None
    if kit := step.kit:
        weapons = _weapons(squad, kit)
        if goal.kind == "reload":
            return _reload(squad, weapons[0], kit, book)
        shot = _fire(state, step, weapons, book) if goal.target else _smoke(state, weapons[0], book)
    return shot or _move(state, squad, POSTS[squad.id], book)


def _for_flag(state: MonkeysState, book: Rulebook) -> Prompt:
    squad = state.get(SquadState, GRENADIERS)
    if _is_at_flag(state):
        return _end_turn()
    if actions_left(squad, book) <= 0:
        return _out_of_actions(squad)
    return _move(state, squad, state.points[0].at or POSTS[squad.id], book)


def _winning(state: MonkeysState) -> str:
    if not _is_at_flag(state):
        return "To win, hold over half the flags for a full round. Here there is one."
    if state.points[0].holder == LEARNER:
        return "The flag is yours. Keep it for a full round to win."
    return "You take the flag when a turn ends with only your side holding it."


def _is_at_flag(state: MonkeysState) -> bool:
    flag, squads = state.points[0].at, (s for s in state.squads if state.side_of(s) == LEARNER)
    holders = (p.at for squad in squads for p in squad.primates if can_hold(state, p))
    return any(flag and at and distance(at, flag) <= HOLDING_RANGE for at in holders)


def _must_wait_for_tracers(state: MonkeysState, squad: SquadState, target: str | None) -> bool:
    able = (primate for primate in squad.primates if primate.can_act)
    rounds = {t.round for primate in able for t in primate.tracers if t.target == target}
    return state.round + 1 in rounds and state.round not in rounds


def _weapons(squad: SquadState, kit: Kit) -> list[WeaponState]:
    holders = (p for p in squad.primates if p.id in kit.holders and p.can_act)
    return [weapon for primate in holders for weapon in primate.weapons]


def _out_of_actions(squad: SquadState) -> Prompt:
    return _end_turn(f"The {squad.name} have no action left: tap End turn.")


def _end_turn(words: str = "Tap End turn.") -> Prompt:
    return Prompt(words, EndTurn(start_next=True), control="end_turn")


def _move(state: MonkeysState, squad: SquadState, goal: Square, book: Rulebook) -> Prompt:
    """It marks where the leader would end: at the goal, or as near as one action gets."""
    leader = on_foot(squad)[0].id
    for square in around(state.require_map(), goal, SQUAD_RADIUS):
        move = MoveSquad(squad=squad.id, toward=square)
        if goes_through(move, state, book) and (end := move.destinations(state).get(leader)):
            words = f"Move the {squad.name}: tap the ring, then Move here."
            return Prompt(words, move, squad.id, end)
    return _end_turn()


def _fire(
    state: MonkeysState, step: Step, weapons: list[WeaponState], book: Rulebook
) -> Prompt | None:
    """None if no shot would reach."""
    squad, enemy = state.squad_of(weapons[0]), state.get(SquadState, step.goal.target or "")
    attack = Attack(weapons=[weapon.id for weapon in weapons], target=enemy.id)
    if not goes_through(attack, state, book) or not (odds := preview(state, attack, book)).shots:
        return None
    if is_special(weapon := weapons[0], book):
        grenade = f"{state.holder(weapon).name}'s {book.ammo[weapon.ammo or ''].name}"
        words = f"Fire {grenade} at the {enemy.name}."
        return Prompt(words, attack, squad.id, target=enemy.id, control="special")
    words = f"Have the {squad.name} fire at the {enemy.name}."
    if step.is_first_attack:
        words = f"Tap the {enemy.name} ({odds.mean_casualties:.1f}), then Fire."
    return Prompt(words, attack, squad.id, target=enemy.id)


def _smoke(state: MonkeysState, weapon: WeaponState, book: Rulebook) -> Prompt | None:
    """None if it is out of range."""
    squad, smoke = state.squad_of(weapon), Smoke(weapon=weapon.id, at=SMOKE_AT)
    if not goes_through(smoke, state, book):
        return None
    words = f"With the {squad.name}, tap Smoke, the ring, then Smoke here."
    return Prompt(words, smoke, squad.id, SMOKE_AT, control="smoke")


def _reload(squad: SquadState, weapon: WeaponState, kit: Kit, book: Rulebook) -> Prompt:
    words = f"Reload with the spare {book.ammo[kit.spare].name}." if kit.spare else "Tap Reload."
    return Prompt(words, Reload(weapon=weapon.id, spare=kit.spare), squad.id, control="reload")
