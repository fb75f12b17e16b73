"""The computer player. It is a client of the rules: it reads a state and gives commands, so it
breaks no rule and sees no die before it is rolled."""

import logging

from msgspec.structs import replace

from battles.monkeys.computer.player import Player
from battles.monkeys.computer.recruit import Recruit
from battles.monkeys.computer.titles import title_of
from battles.monkeys.computer.veteran import Veteran
from battles.monkeys.rules.opening import require_fit_for_computer
from battles.monkeys.rules.scenario import EndBattle, verdict
from battles.monkeys.rules.state import Level, MonkeysState
from battles.options import Decision
from rulebooks.catalogue import Rulebook

LEVELS: dict[Level, type[Player]] = {"recruit": Recruit, "veteran": Veteran}
LAST_ROUND = 15
"""Against itself it calls a draw after this round, since a rulebook may set no limit."""

logger = logging.getLogger("django.computer")


def decide(state: MonkeysState, side: str, book: Rulebook) -> Decision | None:
    """For a player's side, it is the veteran's hint."""
    if side not in state.computers:
        require_fit_for_computer(state)
    is_endless = len(state.computers) == 2 and state.round > LAST_ROUND and not verdict(state)
    if is_endless and state.status == "playing":
        return Decision(EndBattle(), "Neither side can finish the other.", "Call it a draw")
    try:
        decision = LEVELS[state.computers.get(side, "veteran")](side, book).decide(state)
    except Exception:
        # A position that it can't judge must cost it a turn, and not stall the battle.
        logger.exception("The computer failed to decide.")
        decision = Player(side, book).decide(state)
    return decision and replace(decision, title=title_of(decision.command, state, book))
