"""Events in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import assert_never

from battles.monkeys.rules.actions import weapon_name
from battles.monkeys.rules.events import MonkeysEvent, field, fighting, flow, harm
from battles.monkeys.rules.state import MonkeysState
from battles.monkeys.rules.terrain import LETTERS
from battles.monkeys.wording import (
    CONDITIONS,
    PILES,
    SCENARIOS,
    name_of,
    result,
    shot_result,
    until,
    why,
)
from core.words import counted, listed, number, signed
from rulebooks.catalogue import Rulebook

_TERRAINS = {letter: terrain for terrain, letter in LETTERS.items()}


def narrate(event: MonkeysEvent, state: MonkeysState, book: Rulebook) -> Iterator[str]:
    """Every number comes from the event. `assert_never` fails the type check for one left out."""
    if isinstance(event, flow.FlowEvent):
        return _flow(event, state)
    if isinstance(event, fighting.FightingEvent):
        return _fighting(event, state, book)
    if isinstance(event, harm.HarmEvent):
        return _harm(event, state, book)
    return _field(event, state)


def _flow(event: flow.FlowEvent, state: MonkeysState) -> Iterator[str]:
    match event:
        case flow.Deployed(side=side):
            platoons = counted(len(event.platoons), "platoon")
            yield f"{side.name} deploys: {platoons}, {number(side.cost)} scrap."
        case flow.ScoringSet(scoring=scoring):
            if scoring.round_limit:
                yield f"The battle lasts up to {counted(scoring.round_limit, 'round')}."
        case flow.RolledOff():
            rolls = listed(f"{state.seats[side]} {roll}" for side, roll in event.rolls.items())
            yield f"{state.seats[event.winner]} wins the roll-off and goes first ({rolls})."
        case flow.ComputerSeated(goals=[_, *_]):
            yield f"This is a lesson. The computer plays {state.seats[event.side]}, with set dice."
        case flow.ComputerSeated():
            yield f"The computer plays {state.seats[event.side]}, as a {event.level}."
        case flow.Readied():
            yield "The troops are in place."
        case flow.TurnStarted():
            yield f"{state.platoon_name(event.platoon)} starts its turn."
        case flow.TurnEnded():
            yield f"{state.platoon_name(event.platoon)} ends its turn."
        case flow.RoundStarted():
            yield f"Round {event.round} begins."
        case flow.Acted(kind="move", on_map=False):
            yield f"{_names(state, [event.squad])} moves."
        case flow.Acted(kind="escape"):
            yield f"{_names(state, [event.squad])} leaves the board."
        case flow.Acted():
            pass  # the event of the action itself tells of it
        case flow.ActionsGranted(officer=str(officer)):
            yield f"{_names(state, [officer])} gives {_names(state, [event.squad])} an action."
        case flow.ActionsGranted():
            change = (
                f"{counted(abs(event.count), 'action')} {'less' if event.count < 0 else 'more'}"
            )
            yield f"{_names(state, [event.squad])} has {change}, set by hand."
        case _:
            assert_never(event)


def _fighting(event: fighting.FightingEvent, state: MonkeysState, book: Rulebook) -> Iterator[str]:
    def gun(id: str) -> str:
        return weapon_name(state, state.pieces[id], book)

    match event:
        case fighting.Attacked():
            yield from _attack(event, state, book)
        case fighting.TracersFired():
            target = _names(state, [event.target])
            bonus = f"{signed(event.bonus)} Accuracy at {target} in round {event.round}"
            yield f"Tracers: {bonus} for {_names(state, event.units)}."
        case fighting.TracersSet():
            marks = (f"at {_names(state, [t.target])} in round {t.round}" for t in event.tracers)
            bonus = f"a tracer bonus {listed(marks)}" if event.tracers else "no tracer bonus"
            yield f"{_names(state, [event.unit])} has {bonus}, set by hand."
        case fighting.AmmoRolled():
            yield f"Ammo die {event.roll}: {'ammo holds' if event.holds else 'ammo runs out'}."
        case fighting.Emptied():
            yield f"Empty: {listed(map(gun, event.weapons))}."
        case fighting.Reloaded():
            ammo = f"{'a spare ' if event.from_spare else ''}{book.ammo[event.ammo].label}"
            yield f"{gun(event.weapon)} is reloaded with {ammo}."
        case fighting.WeaponSet():
            load = f"holds {book.ammo[event.ammo].label}" if event.ammo else "is loaded"
            spares = counted(len(event.spares), "spare")
            load = "is empty" if event.empty else load
            yield f"{gun(event.weapon)} {load} with {spares}, set by hand."
        case fighting.SmokeMade(cloud=cloud):
            made = (
                f"{_names(state, [event.unit])} lays smoke"
                if event.unit
                else "Smoke is set by hand"
            )
            over = f" over {_names(state, cloud.squads)}" if cloud.squads else ""
            yield f"{made}{over}, {until(state, cloud.platoon, cloud.until)}."
        case fighting.SmokeChanged(at=None):
            yield f"In the smoke now: {_names(state, event.squads) or 'no one'}."
        case fighting.SmokeChanged():
            yield "A smoke cloud is moved by hand."
        case fighting.SmokeLifted():
            yield "A smoke cloud is lifted by hand." if event.by_hand else "A smoke cloud lifts."
        case _:
            assert_never(event)


def _harm(event: harm.HarmEvent, state: MonkeysState, book: Rulebook) -> Iterator[str]:
    match event:
        case harm.ConditionChanged(cause="time"):
            yield f"{_names(state, [event.unit])} can act again."
        case harm.ConditionChanged(cause="hand"):
            yield f"{_names(state, [event.unit])} is {_condition(event)}, recorded by hand."
        case harm.MoraleDue(due=True):
            yield f"{_names(state, [event.squad])} has lost its sergeant, and must test its morale."
        case harm.MoraleTested():
            outcome = "holds" if event.outcome == "holds" else f"is {event.outcome}"
            how = "settled by hand"
            if event.roll is not None:
                how = f"{event.roll} {_term(event.morale)} against {event.target}"
            yield f"{_names(state, [event.squad])} tests its morale and {outcome} ({how})."
        case harm.Injured():
            injuries = listed(book.injuries[key].name for key in event.injuries) or "no injury"
            how = f"rolled {listed(map(str, event.rolls))}" if event.rolls else "set by hand"
            yield f"{_names(state, [event.primate])}: {injuries} ({how})."
        case harm.ConditionChanged() | harm.MoraleDue():
            pass  # the attack, test or escape that caused it tells of it
        case _:
            assert_never(event)


def _field(event: field.FieldEvent, state: MonkeysState) -> Iterator[str]:
    match event:
        case field.TableSet():
            points = f" for {counted(len(event.points), 'victory point')}" if event.points else ""
            yield f"{SCENARIOS[event.scenario]}{points}, with {'a' if event.map else 'no'} map."
            if event.strict:
                yield "It is strict: what the rules would warn of is refused."
            elif event.strict is not None:
                yield "It is no longer strict: an illegal move goes ahead, with a warning."
        case field.Scored(head_start=True):
            yield f"{state.seats[event.side]} goes second, and starts on a score of {event.total}."
        case field.Scored():
            yield f"{state.seats[event.side]} scores {event.points}, and has {event.total}."
        case field.BattlefieldMade():
            yield f"The battlefield: {event.kind}."
        case field.Painted():
            yield f"{counted(len(event.squares), 'square')} painted as {_TERRAINS[event.letter]}."
        case field.Placed(by_hand=True):
            yield f"{_party(state, list(event.to))} is placed by hand."
        case field.Moved():
            far = "" if event.squares is None else f" {counted(event.squares, 'square')}"
            whence = " from where its move began" * bool(event.again and far)
            yield f"{_party(state, list(event.to))} {'is now' if whence else 'moves'}{far}{whence}."
        case field.Boarded():
            way = f"{'Into' if event.aboard else 'Out of'} {_names(state, [event.vehicle])}"
            yield f"{way}: {_names(state, event.primates)}."
        case field.PointChanged(point=point, moved=True):
            yield f"{point.name} is moved."
        case field.PointChanged(point=point):
            yield f"{state.seats[point.holder] if point.holder else 'No one'} holds {point.name}."
        case field.LeadChanged(lead=lead):
            leader = state.seats[lead.side] if lead else "No one"
            yield f"{leader} now holds over half the victory points."
        case field.BattleEnded():
            yield f"{result(state, event.winner)}. {why(state, event.winner, event.reason)}"
        case field.Placed():
            pass  # as part of a deployment, or of getting out of a vehicle
        case _:
            assert_never(event)


def _attack(event: fighting.Attacked, state: MonkeysState, book: Rulebook) -> Iterator[str]:
    who, target = name_of(state, event.squad), name_of(state, event.target)
    if len(event.weapons) == 1:
        who = weapon_name(state, state.pieces[event.weapons[0].weapon], book)
    if event.by_hand:
        yield f"{who} fires at {target}, with the dice rolled at the table."
    elif not event.shots:
        yield f"{who} fires at {target}, but no shot can do harm."
    else:
        tally = Counter(shot_result(shot) for shot in event.shots)
        done = [f"{n} {word}" for word, n in tally.items() if word not in ("missed", "unharmed")]
        shots = f"{counted(len(event.shots), 'shot')} at attack {number(event.attack_score or 0)}"
        yield f"{who} fires at {target}, {shots}: {listed(done) or 'no harm done'}."
    for shot in event.shots:
        ammo = f"{book.ammo[shot.ammo].label} " if shot.ammo else ""
        dice = f"effect {shot.effect}{' in cover' if shot.cover else ''}"
        if shot.wound_total is not None:
            dice += f", wound {shot.wound} + {number(event.attack_score or 0)} − {shot.defense}"
            dice += f" {_term(shot.wound_modifier)}" if shot.wound_modifier else ""
            dice += f" = {number(shot.wound_total)}"
        yield f"{state.pieces[shot.primate].name}: {shot_result(shot)} ({ammo}{dice})."


def _term(figure: int) -> str:
    return f"{'−' if figure < 0 else '+'} {abs(figure)}"


def _names(state: MonkeysState, ids: Iterable[str]) -> str:
    return listed(name_of(state, id) for id in ids)


def _party(state: MonkeysState, ids: list[str]) -> str:
    """One by its own name, and several by their squad's."""
    squads = dict.fromkeys(state.pieces[id].squad for id in ids)
    return _names(state, ids if len(ids) == 1 else squads)


def _condition(event: harm.ConditionChanged) -> str:
    if event.stunned or event.pinned:
        return "stunned" if event.stunned else "pinned"
    if event.pile and event.pile != "ordinary":
        return f"wounded ({PILES[event.pile].lower()})"
    return "fit to fight" if event.status == "ok" else CONDITIONS[event.status].lower()
