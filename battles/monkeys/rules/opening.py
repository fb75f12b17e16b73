"""Starting a battle from its set-up, and bringing a troop to one that waits."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from battles.engine import Event, evolve
from battles.monkeys.rules.events.field import Scored
from battles.monkeys.rules.events.flow import ComputerSeated, RolledOff, ScoringSet
from battles.monkeys.rules.muster import Injuries
from battles.monkeys.rules.setting_up import USUAL_POINTS, PointCount, SetTable, deployment
from battles.monkeys.rules.state import SIDES, Battlefield, Level, MonkeysState, Scenario, Scoring
from battles.monkeys.rules.terrain import new_battlefield
from battles.setup import Library, Opening, Rulebooks, Setup
from core.errors import Malformed, Refusal, TooBig
from core.shapes import Reference
from roster.examples import ALL_EXAMPLES, LATEST_EXAMPLES
from roster.rules.moving import preview_move
from roster.rules.troop import Troop
from rulebooks.catalogue import Rulebook
from rulebooks.starter import LATEST, starter_id

MAX_COMPUTER_UNITS = 300
MAX_ROLL_OFFS = 20


class NewMonkeysBattle(Setup, tag="monkeys"):
    """`troops` are ids, or examples' keys such as `red-fangs`. With fewer than two it waits.

    With `rulebook`, the battle's copies of the troops are moved to that version. With `keep`, the
    maker takes the first side, so that the battle's code can't give it away. With `strict`, what
    the map would only warn of is refused.

    `computer` gives sides to the computer, and implies a map and `strict`. With `ready` false, it
    waits for the command `ready`. `battlefield` is the map's terrain: by default `any` against the
    computer, and otherwise `empty`.

    With `lesson` it is the guided battle, which brings its own troops and table.
    """

    troops: Annotated[list[Reference], Meta(max_length=2)] = []
    rulebook: Reference | None = None
    scenario: Scenario = "battle"
    points: PointCount = USUAL_POINTS
    map: bool = False
    keep: bool = False
    strict: bool = False
    computer: dict[Literal["a", "b"], Level] = {}
    battlefield: Battlefield | Literal["any", "empty"] | None = None
    ready: bool = True
    lesson: bool = False


def set_up(setup: NewMonkeysBattle, library: Library) -> Opening:
    if setup.computer and len(setup.troops) < 2:
        raise Malformed("A battle against the computer needs both troops.", path="/troops")
    has_map = setup.map or bool(setup.computer) or setup.battlefield not in (None, "empty")
    setting = SetTable(setup.scenario, setup.points, has_map, setup.strict or bool(setup.computer))
    opened = opening(_troops(setup, library), setting, library)
    state = evolve(MonkeysState(), opened.events)
    if (kind := setup.battlefield or ("any" if setup.computer else "empty")) != "empty":
        opened.events.append(new_battlefield(state, None if kind == "any" else kind, library.die))
    for side, level in setup.computer.items():
        require_fit_for_computer(state)
        opened.events.append(
            ComputerSeated(side, level, not setup.ready and len(setup.computer) < 2)
        )
    opened.makers_seat = "a" if setup.keep and "a" not in setup.computer else None
    return opened


def require_fit_for_computer(state: MonkeysState) -> None:
    if state.map is None:
        raise Refusal("no-map", "The computer needs a map, to see where everyone stands.")
    for side in SIDES:
        if sum(len(p.units) for p in state.platoons if p.side == side) > MAX_COMPUTER_UNITS:
            most = f"{MAX_COMPUTER_UNITS} primates and vehicles"
            raise TooBig(f"The computer plays battles of up to {most} a side.")


def _troops(setup: NewMonkeysBattle, library: Library) -> list[Troop]:
    """An example comes on the rulebook of the troop that it faces. Of two, the newer one's."""
    own = {id: library.troop(id, setup.rulebook) for id in setup.troops if id not in ALL_EXAMPLES}
    version = setup.rulebook or next((troop.rulebook for troop in own.values()), None)
    version = version or (LATEST if any(id in LATEST_EXAMPLES for id in setup.troops) else None)
    return [own.get(id) or library.troop(id, version) for id in setup.troops]


def opening(
    troops: Sequence[Troop], setting: SetTable, library: Library, injuries: Injuries | None = None
) -> Opening:
    version = troops[0].rulebook if troops else starter_id()
    require_one_rulebook(troops, [troop.rulebook for troop in troops], library.rulebook)
    book, empty = library.rulebook(version), MonkeysState()
    events = setting.laid_out(empty, book)
    for side, troop in zip(SIDES, troops, strict=False):
        events += _arrival(evolve(empty, events), side, troop, book, library, injuries)
    return Opening(events, version)


def bring_troop(
    state: MonkeysState, side: str, troop: Troop, version: str, library: Library
) -> Opening:
    """The first troop to come settles the rulebook."""
    version = version if state.platoons else troop.rulebook
    require_one_rulebook([troop], [version], library.rulebook)
    return Opening(_arrival(state, side, troop, library.rulebook(version), library), version)


def _arrival(
    state: MonkeysState,
    side: str,
    troop: Troop,
    book: Rulebook,
    library: Library,
    injuries: Injuries | None = None,
) -> list[Event]:
    """With the second troop the battle begins, and its rulebook's options take hold."""
    events, rules = deployment(state, side, troop, book, injuries), book.options
    if len(state.seats_without_troops) == 1:
        scoring = Scoring(
            rules.points_need_holders, rules.points_count_after, rules.round_limit, rules.keep_score
        )
        if scoring != state.scoring:
            events.append(ScoringSet(scoring))
        first = state.first
        if rules.roll_off:
            events.append(roll_off := _roll_off(library.die))
            first = roll_off.winner
        if rules.keep_score and (points := rules.head_start):
            events.append(Scored(state.other_side(first), points, points, head_start=True))
    return events


def _roll_off(die: Callable[[], int]) -> RolledOff:
    """A tie is rolled again, though not for ever: a script's die may have one face."""
    for _ in range(MAX_ROLL_OFFS):
        first, second = die(), die()
        if first != second:
            break
    return RolledOff({"a": first, "b": second}, "a" if first >= second else "b")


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
