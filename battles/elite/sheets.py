"""The sheet that the address asks for, and the cards that the gear sheet keeps and forgets."""

from typing import get_args

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from battles.access import Sitting, battle_to_play
from battles.elite import cards
from battles.elite.narration import PHASE_NAMES
from battles.elite.rules.state import ACTION_DICE, Slot

FOLDER = "battles/elite/sheets"
USUAL_CUTS = (5, 10, 15, 20, 30)


def sheet_for(sitting: Sitting, query: QueryDict) -> dict[str, object] | None:
    state = sitting.state
    if state.status != "playing" or not sitting.seats:
        return None
    if query.get("hero") in sitting.seats:
        return {
            "template": f"{FOLDER}/gear.html",
            "hero": state.hero(query["hero"]),
            "cards": cards.cards_of(sitting.user_id),
            "slots": range(1, ACTION_DICE + 1),
            "faces": get_args(Slot),
        }
    if query.get("dice") in sitting.seats and state.uses_dice:
        return {"template": f"{FOLDER}/dice.html", "hero": state.hero(query["dice"])}
    if "clock" in query:
        return {
            "template": f"{FOLDER}/clock.html",
            "phases": PHASE_NAMES,
            "next": state.round + 1,
            "cuts": USUAL_CUTS,
        }
    return None


@require_POST
def forget_card(request: HttpRequest, id: str, hero: str) -> HttpResponse:
    sitting = battle_to_play(request.user, id)
    cards.forget(sitting.user_id, request.POST.get("card", "").replace("\0", ""))
    return redirect(f"{sitting.battle.get_absolute_url()}?hero={hero}")
