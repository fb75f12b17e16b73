"""The sheet that the address asks for."""

from typing import get_args

from django.http import QueryDict

from battles.access import Sitting
from battles.elite import cards
from battles.elite.narration import PHASE_NAMES
from battles.elite.rules.rounds import is_after_action
from battles.elite.rules.state import ACTION_DICE, EliteState, Slot

FOLDER = "elite/sheets"
USUAL_CUTS = (5, 10, 15, 20, 30)


def sheet_for(sitting: Sitting, state: EliteState, query: QueryDict) -> dict[str, object] | None:
    if state.status != "playing" or not sitting.seats:
        return None
    if (hero := query.get("hero", "")) in sitting.seats:
        return {
            "template": f"{FOLDER}/gear.html",
            "hero": state.hero(hero),
            "cards": cards.cards_of(sitting.user_id),
            "slots": range(1, ACTION_DICE + 1),
            "faces": get_args(Slot),
        }
    if (hero := query.get("dice", "")) in sitting.seats and state.uses_dice:
        return {"template": f"{FOLDER}/dice.html", "hero": state.hero(hero)}
    if "end" in query:
        return {"template": f"{FOLDER}/end.html"}
    if "clock" in query:
        return {
            "template": f"{FOLDER}/clock.html",
            "phases": PHASE_NAMES,
            "next": state.round + 1,
            "cuts": USUAL_CUTS,
            "is_after_action": is_after_action(state),
        }
    return None
