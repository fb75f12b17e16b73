"""Events in a player's words."""

from collections.abc import Iterator
from typing import assert_never

from battles.elite.rules import events
from battles.elite.rules.state import WALL, EliteState, Phase
from core.words import counted, listed, minutes
from rulebooks.catalogue import Rulebook

PHASE_NAMES: dict[Phase, str] = {
    "setup": "Set-up",
    "event": "Event",
    "spawning": "Alien Spawning",
    "action": "Action",
    "activation": "Alien Activation",
    "end": "End of Round",
}


def narrate(event: events.EliteEvent, state: EliteState, book: Rulebook) -> Iterator[str]:
    """Every number comes from the event. `assert_never` fails the type check for one left out."""
    if isinstance(event, events.GearEvent):
        return _gear(event, state.seats)
    if isinstance(event, events.DiceEvent):
        return _dice(event, state.seats)
    if isinstance(event, events.RoundEvent):
        return _rounds(event)
    return _board(event, state.seats)


def _gear(event: events.GearEvent, names: dict[str, str]) -> Iterator[str]:
    match event:
        case events.HeroJoined():
            yield f"{event.name} joins the squad."
        case events.Equipped():
            ammo = "it needs no ammo" if event.basic else f"{event.tokens} tokens"
            yield f"{names[event.hero]} equips {event.name}: {ammo}."
        case events.Activated():
            cost = " and spends a token" if event.spent else ""
            roll = f": {listed(map(str, event.hit_dice))}" if event.hit_dice else ""
            hits = "" if event.hits is None else f", {counted(event.hits, 'hit')}"
            yield f"{names[event.hero]} fires {event.name}{cost}{roll}{hits}."
        case events.Searched(refilled_to=None):
            yield f"{names[event.hero]} searches away from a crate, and reloads nothing."
        case events.Searched():
            deed = f"refills {names[event.teammate]}" if event.teammate else "reloads"
            yield f"{names[event.hero]} {deed} at a crate: {event.refilled_to} tokens a weapon."
        case events.Discarded():
            yield f"{names[event.hero]} discards {event.name}."
        case events.HandedOver():
            yield f"{names[event.hero]} hands {event.name} to {names[event.to]}."
        case _:
            assert_never(event)


def _dice(event: events.DiceEvent, names: dict[str, str]) -> Iterator[str]:
    match event:
        case events.DiceRolled():
            yield f"{names[event.hero]} rolls {listed(event.faces)}."
        case events.DiceUsed(how="settled", face="alien"):
            yield f"{names[event.hero]} settles an alien."
        case events.DiceUsed(how="settled"):
            yield f"{names[event.hero]} uses a {event.face} at the table."
        case events.DiceUsed(how="locked"):
            dice = "a die" if len(event.dice) == 1 else f"{len(event.dice)} dice"
            yield f"{names[event.hero]} locks {dice} for the round."
        case events.DiceUsed(how="lost" | "regained"):
            yield f"{names[event.hero]} {'loses' if event.how == 'lost' else 'regains'} a die."
        case events.DiceUsed():
            pass  # the action that they were spent on tells of it
        case events.Wounded():
            wounds = counted(abs(event.change), "wound")
            yield f"{names[event.hero]} {'heals' if event.change < 0 else 'takes'} {wounds}."
        case _:
            assert_never(event)


def _rounds(event: events.RoundEvent) -> Iterator[str]:
    match event:
        case events.PhaseChanged():
            yield f"Round {event.round}: {PHASE_NAMES[event.phase]}."
        case events.ClockSet():
            yield f"The clock is {event.how}: {minutes(event.clock.left / 1000)} left."
        case events.SearchRuled():
            yield f"Search is {'forbidden this round' if event.forbidden else 'allowed again'}."
        case events.OptionsSet(options=options):
            rules = [
                f"next to is {'four' if options.four_way else 'eight'} spaces",
                f"a Search {'may' if options.refill_teammate else 'may not'} refill a teammate",
                f"the dice are {'rolled here' if options.app_dice else 'real'}",
            ]
            yield f"At this table {listed(rules)}."
        case events.MissionEnded():
            yield f"The mission is {'won' if event.won else 'lost'}."
        case _:
            assert_never(event)


def _board(event: events.BoardEvent, names: dict[str, str]) -> Iterator[str]:
    match event:
        case events.BoardLaid():
            yield "The heroes stand on the start, with two crates next to it."
        case events.WallsPainted():
            spaces = counted(len(event.squares), "space")
            yield f"{spaces} {'walled' if event.letter == WALL else 'opened'}."
        case events.HeroMoved(spaces=int(steps)):
            yield f"{names[event.hero]} moves {counted(steps, 'space')}."
        case events.HeroMoved():
            yield f"{names[event.hero]} is placed by hand."
        case events.CrateMoved(hero=str(hero)):
            yield f"{names[hero]} pushes crate {event.crate} by {counted(event.spaces, 'space')}."
        case events.CrateMoved():
            yield f"Crate {event.crate} is placed by hand."
        case _:
            assert_never(event)
