"""Starting a battle from its set-up, and bringing a troop to one that waits."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from battles.engine import evolve
from battles.monkeys.rules.muster import Injuries
from battles.monkeys.rules.setting_up import USUAL_POINTS, PointCount, SetTable, deployment
from battles.monkeys.rules.state import SIDES, MonkeysState, Scenario
from battles.setup import Library, Opening, Rulebooks, Setup
from core.errors import Refusal
from core.shapes import Reference
from roster.rules.moving import preview_move
from roster.rules.troop import Troop
from rulebooks.starter import starter_id


class NewMonkeysBattle(Setup, tag="monkeys"):
    """`troops` are ids, or `red-fangs` or `canopy-guard`. With fewer than two it waits.

    With `rulebook`, the battle's copies of the troops are moved to that version. With `keep`, the
    maker takes the first side, so that the battle's code can't give it away. With `strict`, what
    the map would only warn of is refused.
    """

    troops: Annotated[list[Reference], Meta(max_length=2)] = []
    rulebook: Reference | None = None
    scenario: Scenario = "battle"
    points: PointCount = USUAL_POINTS
    map: bool = False
    keep: bool = False
    strict: bool = False


def set_up(setup: NewMonkeysBattle, library: Library) -> Opening:
    troops = [library.troop(id, setup.rulebook) for id in setup.troops]
    setting = SetTable(setup.scenario, setup.points, setup.map, setup.strict)
    opened = opening(troops, setting, library.rulebook)
    opened.makers_seat = "a" if setup.keep else None
    return opened


def opening(
    troops: Sequence[Troop],
    setting: SetTable,
    rulebooks: Rulebooks,
    injuries: Injuries | None = None,
) -> Opening:
    version = troops[0].rulebook if troops else starter_id()
    require_one_rulebook(troops, [troop.rulebook for troop in troops], rulebooks)
    book, empty = rulebooks(version), MonkeysState()
    events = setting.laid_out(empty, book)
    for side, troop in zip(SIDES, troops, strict=False):
        events += deployment(evolve(empty, events), side, troop, book, injuries)
    return Opening(events, version)


def bring_troop(
    state: MonkeysState, side: str, troop: Troop, version: str, rulebooks: Rulebooks
) -> Opening:
    """The first troop to come settles the rulebook."""
    version = version if state.platoons else troop.rulebook
    require_one_rulebook([troop], [version], rulebooks)
    return Opening(deployment(state, side, troop, rulebooks(version)), version)


def require_one_rulebook(
    troops: Sequence[Troop], versions: Sequence[str], rulebooks: Rulebooks
) -> None:
    """Refuses with the moves that would bring the troops onto one of `versions`."""
    moves = [
        preview_move(troop, rulebooks(troop.rulebook), rulebooks(version), version)
        for version in versions
        for troop in troops
        if troop.rulebook != version
    ]
    if moves:
        move = moves[0]
        message = (
            f"A battle is fought on one rulebook, and {move.troop} is on {move.before.name} where "
            f"its opponent is on {move.after.name}."
        )
        raise Refusal("rulebook-mismatch", message, moves=moves)
