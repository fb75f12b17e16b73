from collections.abc import Iterator

from battles.elite import rules
from battles.engine import Event
from rulebooks.catalogue import Rulebook


def narrate(event: Event, state: rules.EliteState, book: Rulebook) -> Iterator[str]:
    names = state.seats
    match event:
        case rules.HeroJoined():
            yield f"{event.name} joins the squad."
        case rules.Equipped():
            ammo = "it needs no ammo" if event.basic else f"{event.tokens} tokens"
            yield f"{names[event.hero]} equips {event.name}: {ammo}."
        case rules.Activated():
            cost = " and spends a token" if event.spent else ""
            yield f"{names[event.hero]} fires {event.name}{cost}."
        case rules.Searched(refilled_to=None):
            yield f"{names[event.hero]} searches away from a crate, and reloads nothing."
        case rules.Searched():
            yield f"{names[event.hero]} reloads at a crate: {event.refilled_to} tokens a weapon."
        case rules.Discarded():
            yield f"{names[event.hero]} discards {event.name}."
        case rules.HandedOver():
            yield f"{names[event.hero]} hands {event.name} to {names[event.to]}."
        case rules.MissionEnded():
            yield f"The mission is {'won' if event.won else 'lost'}."
