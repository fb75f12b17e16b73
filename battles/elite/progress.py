from battles.elite.rules.state import EliteState
from battles.progress import Progress


def progress(state: EliteState) -> Progress:
    if state.won is not None:
        return Progress(outcome="Mission won" if state.won else "Mission lost", is_team=True)
    is_setting_up = state.phase == "setup"
    return Progress("Setting up" if is_setting_up else f"Round {state.round}", is_team=True)
