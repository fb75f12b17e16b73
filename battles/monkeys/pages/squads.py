"""A squad as a card: who stands, and what it can do now."""

from collections import Counter

from msgspec import Struct

from ammo.descriptions import look
from ammo.rules import makes_smoke, needs_spare
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.aim import is_ready, is_special, victims_in
from battles.monkeys.rules.conditions import condition_of
from battles.monkeys.rules.plan import weapon_effects
from battles.monkeys.rules.reloading import plain_reloads
from battles.monkeys.rules.scenario import DEFENDER
from battles.monkeys.rules.state import MonkeysState, SquadState, UnitState, WeaponState
from battles.monkeys.rules.talents import orderer
from battles.monkeys.wording import CONDITIONS
from battles.parts import Part, Viewer
from rulebooks.catalogue import Rulebook


class Gun(Struct):
    id: str
    holder: str
    name: str
    ammo: str | None
    icon: str
    empty: bool
    only_smokes: bool
    spares: list[tuple[str, int]]
    standard: str | None
    """What it reloads with if it needs no spare."""

    @classmethod
    def of(cls, weapon: WeaponState, state: MonkeysState, book: Rulebook) -> "Gun":
        kind, effects = book.weapons[weapon.weapon], weapon_effects(weapon, book)
        return cls(
            id=weapon.id,
            holder=state.holder(weapon).name,
            name=kind.name,
            ammo=weapon.ammo,
            icon=look(book.ammo[weapon.ammo]) if weapon.ammo else "target",
            empty=weapon.empty,
            only_smokes=makes_smoke(effects) and "non-lethal" in effects,
            spares=list(Counter(weapon.spares).items()),
            standard=None if needs_spare(kind, book) else kind.standard,
        )


class Orders(Struct):
    """What its player can tap."""

    on_map: bool
    volley: bool
    specials: list[Gun]
    reloads: list[Gun]
    reloaded_together: int
    special_order: bool
    escape: bool


class SquadCard(Struct):
    id: str
    name: str
    platoon: str
    is_linked: bool
    standing: int
    marks: list[str]
    badges: list[tuple[str, str]]
    pips: list[bool]
    orders: Orders | None

    @property
    def actions_left(self) -> int:
        return sum(self.pips)


def squad_card(
    squad: SquadState, platoon: str, state: MonkeysState, book: Rulebook, viewer: Viewer
) -> Part:
    units = squad.units
    is_acting = may_act(squad, state)
    left = actions_left(squad, book)
    card = SquadCard(
        id=squad.id,
        name=squad.name,
        platoon=platoon,
        is_linked=not viewer.is_display,
        standing=sum(unit.is_standing for unit in units),
        marks=[f"{condition_of(unit)}{' hull' * (unit in squad.vehicles)}" for unit in units],
        badges=_badges(squad, state),
        pips=[pip < left for pip in range(max(left, book.battle.actions) * is_acting)],
        orders=_orders(squad, state, book) if may_order(squad, state, viewer) else None,
    )
    return Part(f"squad-{squad.id}", "battles/monkeys/parts/squad.html", card)


def may_act(squad: SquadState, state: MonkeysState) -> bool:
    is_up = state.status == "playing" and squad.platoon == state.active
    return is_up and any(unit.can_act for unit in squad.units)


def may_order(squad: SquadState, state: MonkeysState, viewer: Viewer) -> bool:
    return may_act(squad, state) and state.side_of(squad) in viewer.seats


def can_fire(squad: SquadState, state: MonkeysState, book: Rulebook) -> list[WeaponState]:
    """With those that a player could overrule, so that the attack can say why not."""
    weapons = (weapon for unit in squad.units for weapon in unit.weapons)
    return [weapon for weapon in weapons if is_ready(state, weapon, book, overrule=True)]


def has_tracer(unit: UnitState, state: MonkeysState) -> bool:
    marked = (tracer.target for tracer in unit.tracers if tracer.round == state.round)
    return any(victims_in(state, state.pieces[target]) for target in marked)


def _badges(squad: SquadState, state: MonkeysState) -> list[tuple[str, str]]:
    standing = [unit for unit in squad.units if unit.is_standing]
    counts = {
        ("pinned", CONDITIONS["pinned"].lower()): sum(unit.pinned for unit in standing),
        ("stunned", CONDITIONS["stunned"].lower()): sum(unit.stunned for unit in standing),
        ("reload", "empty"): sum(weapon.empty for unit in standing for weapon in unit.weapons),
        ("vehicle", "aboard"): sum(bool(unit.aboard) for unit in standing),
        ("tracer", "with +1"): sum(has_tracer(unit, state) for unit in standing),
    }
    badges = [(icon, f"{count} {word}") for (icon, word), count in counts.items() if count]
    if standing and state.clouds_over(squad):
        badges.append(("smoke", "In smoke"))
    return badges + [("warn", "Must test morale")] * squad.morale_due


def _orders(squad: SquadState, state: MonkeysState, book: Rulebook) -> Orders:
    ready, plain = can_fire(squad, state, book), plain_reloads(squad, book)
    together = plain if len(plain) > 1 else []
    empty = (w for unit in squad.units if unit.can_act for w in unit.weapons if w.empty)
    reloads = (Gun.of(weapon, state, book) for weapon in empty if weapon not in together)
    officer = orderer(state, squad)
    return Orders(
        on_map=state.map is not None,
        volley=any(not is_special(weapon, book) for weapon in ready),
        specials=[Gun.of(weapon, state, book) for weapon in ready if is_special(weapon, book)],
        reloads=[gun for gun in reloads if gun.standard or gun.spares],
        reloaded_together=len(together),
        special_order=bool(
            officer and officer.can_act and actions_left(state.squad_of(officer), book) > 0
        ),
        escape=state.scenario == "ambush" and state.side_of(squad) == DEFENDER,
    )
