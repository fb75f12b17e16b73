"""Where the learner has used up what a step needs, the tutor sets it up again, by hand."""

from collections.abc import Iterator

from battles.engine import Command
from battles.monkeys.lesson.field import BOARD, FLAG, GRENADIERS
from battles.monkeys.lesson.steps import Kit, step_of
from battles.monkeys.rules.by_hand import SetCondition, SetLoad
from battles.monkeys.rules.scenario import PlacePoint
from battles.monkeys.rules.state import MonkeysState, PrimateState, SquadState, WeaponState
from battles.monkeys.rules.terrain import LETTERS, Paint


def repairs(state: MonkeysState) -> Iterator[Command]:
    """Nothing, if the step can be played as things stand."""
    yield from _table(state)
    step = step_of(state)
    doers = state.get(SquadState, step.goal.squad if step else GRENADIERS).primates
    # A stun that was set by hand to last would hold the whole squad back.
    yield from _revived([p for p in doers if p.until and p.until > state.round + 1])
    if step and step.kit:
        doers = [primate for primate in doers if primate.id in step.kit.holders]
        yield from _restocked([primate for primate in doers if primate.can_act], step.kit)
    if not any(primate.can_act for primate in doers):
        yield from _revived(doers)
    if step and step.goal.target and not (enemy := state.pieces[step.goal.target]).standing:
        yield from _revived(enemy.primates)


def _table(state: MonkeysState) -> Iterator[Command]:
    grid = state.require_map()
    if grid.rows != BOARD.rows:
        changed = [at for at in BOARD.nearest_first((0, 0)) if grid.at(at) != BOARD.at(at)]
        for terrain, letter in LETTERS.items():
            if squares := [at for at in changed if BOARD.at(at) == letter]:
                yield Paint(terrain=terrain, squares=squares)
    if FLAG.at and state.points[0].at != FLAG.at:
        yield PlacePoint(point=FLAG.id, at=FLAG.at)


def _restocked(primates: list[PrimateState], kit: Kit) -> Iterator[Command]:
    spares = [kit.spare] if kit.spare else []
    for weapon in (weapon for primate in primates for weapon in primate.weapons):
        if not _is_as(weapon, kit):
            yield SetLoad(weapon=weapon.id, ammo=kit.ammo, empty=kit.empty, spares=spares)


def _is_as(weapon: WeaponState, kit: Kit) -> bool:
    if kit.empty:
        return weapon.empty and kit.spare in (None, *weapon.spares)
    return not weapon.empty and weapon.ammo == kit.ammo


def _revived(primates: list[PrimateState]) -> Iterator[Command]:
    return (SetCondition(unit=primate.id, condition="ok") for primate in primates)
