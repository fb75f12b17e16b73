"""Events in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from battles.engine import Event
from battles.monkeys.rules import events
from battles.monkeys.rules.actions import weapon_name
from battles.monkeys.rules.state import MonkeysState, Pile, PlatoonState
from core.words import counted, listed, number
from rulebooks.catalogue import Rulebook

PILES: dict[Pile, str] = {
    "ordinary": "Wounded",
    "wounding": "Hollow-point wounds",
    "burning": "Burning wounds",
}
_RESULTS = {
    "blocked": "stopped by armor",
    "miss": "missed",
    "pinned": "pinned",
    "unharmed": "unharmed",
    "wia": "wounded",
    "kia": "killed",
    "routed": "routed",
    "wrecked": "wrecked",
}


def narrate(event: Event, state: MonkeysState, book: Rulebook) -> Iterator[str]:
    def names(ids: Iterable[str]) -> str:
        return listed(state.pieces[id].name for id in ids)

    match event:
        case events.Deployed(side=side):
            platoons = counted(len(event.platoons), "platoon")
            yield f"{side.name} deploys: {platoons}, {number(side.cost)} scrap."
        case events.TurnStarted():
            yield f"{platoon_name(state, event.platoon)} starts its turn."
        case events.TurnEnded():
            yield f"{platoon_name(state, event.platoon)} ends its turn."
        case events.RoundStarted():
            yield f"Round {event.round} begins."
        case events.Acted(kind="move"):
            yield f"{names([event.squad])} moves."
        case events.Attacked():
            yield from _attack(event, state, book)
        case events.ConditionChanged(cause="time"):
            yield f"{names([event.unit])} can act again."
        case events.ConditionChanged(cause="hand"):
            yield f"{names([event.unit])} is {_condition(event)}, recorded by hand."
        case events.TracersFired():
            bonus = f"+1 Accuracy at {names([event.target])} in round {event.round}"
            yield f"Tracers: {bonus} for {names(event.units)}."
        case events.AmmoRolled():
            yield f"Ammo die {event.roll}: {'ammo holds' if event.holds else 'ammo runs out'}."
        case events.Emptied():
            emptied = (weapon_name(state, state.pieces[id], book) for id in event.weapons)
            yield f"Empty: {listed(emptied)}."
        case events.Reloaded():
            ammo = f"{'a spare ' if event.from_spare else ''}{book.ammo[event.ammo].label}"
            yield f"{weapon_name(state, state.pieces[event.weapon], book)} is reloaded with {ammo}."
        case events.SmokeMade(cloud=cloud):
            over = f" over {names(cloud.squads)}" if cloud.squads else ""
            ends = until(state, cloud.platoon, cloud.until)
            yield f"{names([event.unit])} lays smoke{over}, {ends}."
        case events.SmokeChanged():
            yield f"In the smoke now: {names(event.squads) or 'no one'}."
        case events.SmokeLifted():
            yield "A smoke cloud lifts."
        case events.BattleEnded(winner=winner):
            yield f"Victory for {state.seats[winner]}." if winner else "The battle is a draw."


def platoon_name(state: MonkeysState, id: str) -> str:
    """The troop's name will do for its only platoon."""
    platoon = state.get(PlatoonState, id)
    troop = state.seats[platoon.side]
    is_alone = sum(other.side == platoon.side for other in state.platoons) == 1
    return troop if is_alone else f"{platoon.name} of {troop}"


def until(state: MonkeysState, platoon: str, round: int) -> str:
    return f"until {platoon_name(state, platoon)} ends its turn in round {round}"


def _attack(event: events.Attacked, state: MonkeysState, book: Rulebook) -> Iterator[str]:
    who, target = state.pieces[event.squad].name, state.pieces[event.target].name
    if len(event.weapons) == 1:
        who = weapon_name(state, state.pieces[event.weapons[0].weapon], book)
    if event.by_hand:
        yield f"{who} fires at {target}, with the dice rolled at the table."
    elif not event.shots:
        yield f"{who} fires at {target}, but no shot can do harm."
    else:
        tally = Counter(shot_result(shot) for shot in event.shots)
        harm = [f"{n} {word}" for word, n in tally.items() if word not in ("missed", "unharmed")]
        shots = f"{counted(len(event.shots), 'shot')} at attack {number(event.attack_score or 0)}"
        yield f"{who} fires at {target}, {shots}: {listed(harm) or 'no harm done'}."
    for shot in event.shots:
        ammo = f"{book.ammo[shot.ammo].label} " if shot.ammo else ""
        dice = f"effect {shot.effect}{' in cover' if shot.cover else ''}"
        if shot.wound is not None:
            score = event.attack_score or 0
            dice += f", wound {shot.wound} + {number(score)} − {shot.defense}"
            dice += f" = {number(shot.wound + score - shot.defense)}"
        yield f"{state.pieces[shot.primate].name}: {shot_result(shot)} ({ammo}{dice})."


def shot_result(shot: events.FiredShot) -> str:
    return "stunned" if shot.stunned else _RESULTS[shot.result]


def _condition(event: events.ConditionChanged) -> str:
    if event.stunned or event.pinned:
        return "stunned" if event.stunned else "pinned"
    if event.pile and event.pile != "ordinary":
        return f"wounded ({PILES[event.pile].lower()})"
    return _RESULTS.get(event.status, "fit to fight")
