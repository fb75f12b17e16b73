"""What the battle's things are called."""

from battles.monkeys.rules.conditions import Condition
from battles.monkeys.rules.events.fighting import FiredShot
from battles.monkeys.rules.state import (
    MonkeysState,
    Pile,
    Reason,
    Scenario,
    SquadState,
    VehicleState,
)

PILES: dict[Pile, str] = {
    "ordinary": "Wounded",
    "wounding": "Hollow-point wounds",
    "burning": "Burning wounds",
}
CONDITIONS: dict[Condition, str] = {
    "ok": "Fit",
    "pinned": "Pinned",
    "stunned": "Stunned",
    "wia": "Wounded",
    "kia": "Killed",
    "routed": "Routed",
    "wrecked": "Wrecked",
    "escaped": "Off the board",
}
SCENARIOS: dict[Scenario, str] = {"battle": "Battle", "ambush": "Ambush", "free": "No scenario"}
BATTLEFIELDS = {"any": "Any", "jungle": "Jungle", "ruins": "Ruins", "plains": "Plains"}
LEVELS = {"recruit": "Recruit", "veteran": "Veteran"}
_RESULTS = {
    "blocked": "stopped by armor",
    "miss": "missed",
    "wia": "wounded",
    "kia": "killed",
}
_REASONS: dict[Reason, str] = {
    "declared": "The players declared the result.",
    "conceded": "{loser} conceded.",
    "points": "{winner} held over half the victory points for a full round.",
    "ambushed": "Over half of the platoons of {loser} were destroyed.",
    "escaped": "{winner} got over half of its platoons off the board.",
    "wiped-out": "{loser} had no one left to fight.",
    "time": "The last round is over, and {winner} has more of its troop standing.",
}


def name_of(state: MonkeysState, id: str) -> str:
    """With whose it is, if another squad or vehicle has the same name."""
    piece = state.pieces[id]
    if isinstance(piece, SquadState | VehicleState):
        names = [squad.name for squad in state.squads]
        names += (vehicle.name for squad in state.squads for vehicle in squad.vehicles)
        if names.count(piece.name) > 1:
            return f"{piece.name} ({state.platoon_name(state.platoon_of(piece).id)})"
    return str(piece.name)


def until(state: MonkeysState, platoon: str, round: int) -> str:
    return f"until {state.platoon_name(platoon)} ends its turn in round {round}"


def shot_result(shot: FiredShot) -> str:
    return "stunned" if shot.stunned else _RESULTS.get(shot.result, shot.result)


def result(state: MonkeysState, winner: str | None) -> str:
    return f"Victory for {state.seats[winner]}" if winner else "A draw"


def round_of(state: MonkeysState) -> str:
    if 0 < (limit := state.scoring.round_limit) < state.round:
        return f"After round {limit}"
    return f"Round {state.round}" + f" of {limit}" * bool(limit)


def why(state: MonkeysState, winner: str | None, reason: Reason) -> str:
    if winner is None:
        return "Neither side won."
    seats, loser = state.seats, state.other_side(winner)
    won, lost = (state.score.get(side, 0) for side in (winner, loser))
    if reason == "time" and won > lost:
        return f"The last round is over, and {seats[winner]} leads by {won} to {lost}."
    return _REASONS[reason].format(winner=seats[winner], loser=seats[loser])
