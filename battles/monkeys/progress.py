from statistics import mode

from battles.monkeys.rules.state import MonkeysState, PrimateState
from battles.monkeys.rules.turns import next_platoons
from battles.monkeys.wording import result, round_of
from battles.progress import Duty, Progress
from core.words import number

MORALE, INJURIES = Duty("morale", "Test morale"), Duty("injuries", "Roll for your wounded")


def progress(state: MonkeysState) -> Progress:
    faces = _faces(state)
    if state.status == "lobby":
        costs = {side.id: f"{number(side.cost)} scrap" for side in state.sides if side.deployed}
        return Progress(faces=faces, notes=costs)
    if state.status == "finished":
        outcome = "" if state.winner else result(state, None)
        unrolled = (s for s in state.squads if any(map(_has_yet_to_roll, s.primates)))
        duties = {state.side_of(squad): INJURIES for squad in unrolled}
        return Progress(duties=duties, winner=state.winner, outcome=outcome, faces=faces)
    stage = "Setting up" if state.is_deploying else round_of(state)
    duties = {state.side_of(squad): MORALE for squad in state.squads if squad.morale_due}
    return Progress("Lesson" if state.lesson else stage, _side_up(state), duties, faces=faces)


def _has_yet_to_roll(primate: PrimateState) -> bool:
    return primate.status == "wia" and primate.injuries is None


def _side_up(state: MonkeysState) -> str | None:
    if not state.ready and state.first in state.computers:
        return state.other_side(state.first)
    active = [p for p in state.platoons if p.id == state.active]
    return next((platoon.side for platoon in active or next_platoons(state)), None)


def _faces(state: MonkeysState) -> dict[str, str]:
    """The commonest species in each side's first platoon."""
    faces: dict[str, str] = {}
    for platoon in state.platoons:
        if platoon.side not in faces and any(squad.primates for squad in platoon.squads):
            faces[platoon.side] = mode(p.species for s in platoon.squads for p in s.primates)
    return faces
