from battles.monkeys.rules.state import MonkeysState
from battles.monkeys.rules.turns import next_platoons
from battles.monkeys.wording import result, round_of
from battles.progress import Progress


def progress(state: MonkeysState) -> Progress:
    faces = _faces(state)
    if state.status == "lobby":
        return Progress(faces=faces)
    if state.status == "finished":
        outcome = "" if state.winner else result(state, None)
        return Progress(winner=state.winner, outcome=outcome, faces=faces)
    return Progress(
        "Setting up" if state.is_deploying else round_of(state), _side_up(state), faces=faces
    )


def _side_up(state: MonkeysState) -> str | None:
    if not state.ready and state.first in state.computers:
        return state.other_side(state.first)
    active = [p for p in state.platoons if p.id == state.active]
    return next((platoon.side for platoon in active or next_platoons(state)), None)


def _faces(state: MonkeysState) -> dict[str, str]:
    """Each side's first primate, who is its commander in any usual troop."""
    faces: dict[str, str] = {}
    for platoon in state.platoons:
        if first := next((p for squad in platoon.squads for p in squad.primates), None):
            faces.setdefault(platoon.side, first.species)
    return faces
