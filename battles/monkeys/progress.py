from statistics import mode

from battles.monkeys.rules.state import MonkeysState
from battles.monkeys.rules.turns import next_platoons
from battles.monkeys.wording import result, round_of
from battles.progress import Progress
from core.words import number


def progress(state: MonkeysState) -> Progress:
    faces = _faces(state)
    if state.status == "lobby":
        costs = {side.id: f"{number(side.cost)} scrap" for side in state.sides if side.deployed}
        return Progress(faces=faces, notes=costs)
    if state.status == "finished":
        outcome = "" if state.winner else result(state, None)
        return Progress(winner=state.winner, outcome=outcome, faces=faces)
    stage = "Setting up" if state.is_deploying else round_of(state)
    return Progress("Lesson" if state.lesson else stage, _side_up(state), faces=faces)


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
