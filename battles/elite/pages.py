"""A Project: ELITE game as the parts of its screen."""

from battles.elite.rules import EliteState
from battles.parts import Part, Viewer
from rulebooks.catalogue import Rulebook


def frame(state: EliteState) -> object:
    return None


def parts(state: EliteState, book: Rulebook, viewer: Viewer) -> dict[str, Part]:
    heroes = [
        Part(
            f"hero-{hero.id}",
            "battles/elite/parts.html#hero",
            {"hero": hero, "is_own": hero.id in viewer.seats and state.status == "playing"},
        )
        for hero in state.heroes
    ]
    return {"heroes": Part("heroes", "battles/elite/parts.html#heroes", heroes)}
