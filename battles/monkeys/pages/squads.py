"""A squad as a card: who stands, and what it can do now."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from ammo.descriptions import look
from ammo.rules import needs_spare, only_smokes
from battles.live.parts import Part, Viewer
from battles.monkeys.rules.actions import actions_left
from battles.monkeys.rules.aim import victims_in
from battles.monkeys.rules.choices import Fire, Move
from battles.monkeys.rules.conditions import condition_of
from battles.monkeys.rules.escape import Escape
from battles.monkeys.rules.options import Offered, may_act
from battles.monkeys.rules.plan import weapon_effects
from battles.monkeys.rules.reloading import Reload, ReloadSquad, plain_reloads
from battles.monkeys.rules.state import (
    MonkeysState,
    PrimateState,
    SquadState,
    UnitState,
    VehicleState,
    WeaponState,
)
from battles.monkeys.rules.talents import SpecialOrder
from battles.monkeys.rules.terrain import reach_of
from battles.monkeys.wording import CONDITIONS
from rulebooks.catalogue import Rulebook


class Gun(Struct):
    id: str
    unit: str
    holder: str
    key: str
    name: str
    range: int | None
    ammo: str | None
    load: str
    """The first word of its ammo's name."""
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
            unit=weapon.unit,
            holder=state.holder(weapon).name,
            key=weapon.weapon,
            name=kind.name,
            range=reach_of(kind.range, book),
            ammo=weapon.ammo,
            load=book.ammo[weapon.ammo].label.partition(" ")[0] if weapon.ammo else "",
            icon=look(book.ammo[weapon.ammo]) if weapon.ammo else "target",
            empty=weapon.empty,
            only_smokes=only_smokes(effects),
            spares=list(Counter(weapon.spares).items()),
            standard=None if needs_spare(kind, book) else kind.standard,
        )


class Orders(Struct):
    """What its player can tap."""

    volley: bool
    specials: list[Gun]
    reloads: list[tuple[Reload, Gun]]
    reloaded_together: int
    special_order: bool
    escape: bool


class SquadCard(Struct):
    id: str
    name: str
    platoon: str
    is_linked: bool
    is_next: bool
    face: str
    standing: int
    marks: list[str]
    badges: list[tuple[str, str]]
    pips: list[bool]
    orders: Orders | None

    @property
    def actions_left(self) -> int:
        return sum(self.pips)


def squad_card(
    squad: SquadState,
    platoon: str,
    state: MonkeysState,
    book: Rulebook,
    viewer: Viewer,
    offered: Offered,
    is_next: bool,
) -> Part:
    units = squad.units
    is_acting = may_act(state, squad)
    left = actions_left(squad, book)
    has_buttons = state.map is None and offered.to(squad, Move)
    card = SquadCard(
        id=squad.id,
        name=squad.name,
        platoon=platoon,
        is_linked=not viewer.is_display,
        is_next=is_next,
        face=face_of(squad.standing or units) if units else "",
        standing=sum(unit.is_standing for unit in units),
        marks=[f"{condition_of(unit)}{' hull' * (unit in squad.vehicles)}" for unit in units],
        badges=badges(squad, state),
        pips=[pip < left for pip in range(max(left, book.battle.actions) * is_acting)],
        orders=orders_of(squad, state, book, offered) if has_buttons else None,
    )
    return Part(f"squad-{squad.id}", "monkeys/parts/squad.html", card)


def face_of(units: Sequence[UnitState]) -> str:
    """The commonest species among them, or else a vehicle."""
    species = Counter(unit.species for unit in units if isinstance(unit, PrimateState))
    vehicles = (unit.vehicle for unit in units if isinstance(unit, VehicleState))
    return species.most_common(1)[0][0] if species else next(vehicles)


def has_tracer(unit: UnitState, state: MonkeysState) -> bool:
    return any(victims_in(state, state.pieces[target]) for target in state.marked_by(unit))


def badges(squad: SquadState, state: MonkeysState) -> list[tuple[str, str]]:
    standing = [unit for unit in squad.units if unit.is_standing]
    counts = {
        ("pinned", CONDITIONS["pinned"].lower()): sum(unit.pinned for unit in standing),
        ("stunned", CONDITIONS["stunned"].lower()): sum(unit.stunned for unit in standing),
        ("reload", "empty"): sum(weapon.empty for unit in standing for weapon in unit.weapons),
        ("vehicle", "aboard"): sum(bool(unit.aboard) for unit in standing),
        ("tracer", "with +1"): sum(has_tracer(unit, state) for unit in standing),
    }
    found = [(icon, f"{count} {word}") for (icon, word), count in counts.items() if count]
    if standing and state.clouds_over(squad):
        found.append(("smoke", "In smoke"))
    return found + [("warn", "Must test morale")] * squad.morale_due


def orders_of(squad: SquadState, state: MonkeysState, book: Rulebook, offered: Offered) -> Orders:
    attacks = offered.to(squad, Fire)
    return Orders(
        volley=any(attack.is_volley for attack in attacks),
        specials=[Gun.of(a.weapons[0], state, book) for a in attacks if not a.is_volley],
        reloads=[
            (reload, Gun.of(reload.chosen(state), state, book))
            for reload in offered.to(squad, Reload)
        ],
        reloaded_together=len(plain_reloads(squad, book)) if offered.to(squad, ReloadSquad) else 0,
        special_order=bool(offered.to(squad, SpecialOrder)),
        escape=bool(offered.to(squad, Escape)),
    )
