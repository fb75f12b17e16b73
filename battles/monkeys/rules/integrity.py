"""What is true of any state that the rules can reach. A log from outside is held to it."""

from collections.abc import Container, Iterable

from battles.engine import Event
from battles.monkeys.rules.events.fighting import Attacked, SmokeMade
from battles.monkeys.rules.events.harm import ConditionChanged
from battles.monkeys.rules.opening import require_fit_for_computer
from battles.monkeys.rules.state import SIDES, MonkeysState, SquadState, UnitState, WeaponState
from battles.monkeys.rules.terrain import LETTERS
from core.errors import Malformed
from core.words import shortened
from rulebooks.catalogue import Rulebook


def check(state: MonkeysState, book: Rulebook) -> None:
    platoons = [platoon.id for platoon in state.platoons]
    squads, units = state.squads, state.units
    weapons = [weapon for unit in units for weapon in unit.weapons]
    primates = [primate for squad in squads for primate in squad.primates]
    vehicles = {vehicle.id: vehicle for squad in squads for vehicle in squad.vehicles}
    targets = {*vehicles, *(squad.id for squad in squads)}
    sides = [
        state.winner,
        state.first,
        *state.computers,
        *state.score,
        state.lead.side if state.lead else None,
        *(p.holder for p in state.points),
    ]
    _known("side", [*sides, *(platoon.side for platoon in state.platoons)], SIDES)
    _known("platoon", [state.active, *state.order, *(c.platoon for c in state.smoke)], platoons)
    _known("squad", (id for cloud in state.smoke for id in cloud.squads), targets)
    _known("target", (tracer.target for unit in units for tracer in unit.tracers), targets)
    _known("vehicle", (primate.aboard for primate in primates), vehicles)
    _known("vehicle", (vehicle.vehicle for vehicle in vehicles.values()), book.vehicles)
    _known("species", (primate.species for primate in primates), book.species)
    _known("armor", (key for primate in primates for key in primate.armor), book.armor)
    _known("talent", (key for primate in primates for key in primate.talents), book.talents)
    _known("injury", (key for primate in primates for key in primate.injuries or []), book.injuries)
    _known("injury", (key for primate in primates for key in primate.old_injuries), book.injuries)
    _known("weapon", (weapon.weapon for weapon in weapons), book.weapons)
    _known("ammo", (key for weapon in weapons for key in (weapon.ammo, *weapon.spares)), book.ammo)
    _known("ammo", (key for side in state.sides for key in side.ammo_scrap), book.ammo)
    _holds(
        "Its pieces are not each in one place.",
        len(state.pieces) == len(platoons) + len(squads) + len(units) + len(weapons),
        all(squad.platoon == platoon.id for platoon in state.platoons for squad in platoon.squads),
        all(unit.squad == squad.id for squad in squads for unit in squad.units),
        all(weapon.unit == unit.id for unit in units for weapon in unit.weapons),
        all(
            side.deployed == any(p.side == side.id for p in state.platoons) for side in state.sides
        ),
    )
    _holds(
        "Its turns are out of order.",
        state.round > 0 and state.started == state.order[: len(state.started)],
        state.round == 1 or len(state.order) == len(platoons),
        state.active is not None or len(state.started) < len(platoons) or not state.started,
        all(abs(squad.extra_actions) <= len(squad.actions) + 100 for squad in squads),
    )
    if state.computers:
        require_fit_for_computer(state)
    if grid := state.map:
        grid.require_made_of("".join(LETTERS.values()))
        origins = [
            at for squad in squads for action in squad.actions for at in action.origins.values()
        ]
        squares = [*(unit.at for unit in units), *origins]
        _holds("Someone is not on its map.", all(at and at in grid for at in squares))


def check_event(event: Event, state: MonkeysState, book: Rulebook) -> None:
    """For the ammo and the pieces that an event only tells of, and that never reach the state."""
    match event:
        case Attacked():
            fired = [weapon.ammo for weapon in event.weapons] + [shot.ammo for shot in event.shots]
            _known("ammo", [*fired, *event.dealt], book.ammo)
            _known("target", [event.target, *(shot.primate for shot in event.shots)], state.pieces)
            state.get(SquadState, event.squad)
            for each in event.weapons:
                state.get(WeaponState, each.weapon)
        case SmokeMade(unit=str(unit)):
            _known("ammo", [event.ammo], book.ammo)
            state.get(UnitState, unit)
        case SmokeMade() | ConditionChanged():
            _known("ammo", [event.ammo], book.ammo)


def _known(what: str, keys: Iterable[str | None], known: Container[str]) -> None:
    for key in keys:
        if key is not None and key not in known:
            raise Malformed(f"There is no {what} “{shortened(key)}”.")


def _holds(message: str, *conditions: bool) -> None:
    if not all(conditions):
        raise Malformed(message)
