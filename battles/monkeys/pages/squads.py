"""A squad as a card: who stands, and what it can do now."""

from collections import Counter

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
from battles.monkeys.rules.state import MonkeysState, SquadState, UnitState, WeaponState
from battles.monkeys.rules.talents import SpecialOrder
from battles.monkeys.wording import CONDITIONS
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
            only_smokes=only_smokes(effects),
            spares=list(Counter(weapon.spares).items()),
            standard=None if needs_spare(kind, book) else kind.standard,
        )


class Orders(Struct):
    """What its player can tap."""

    on_map: bool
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
) -> Part:
    units = squad.units
    is_acting = may_act(state, squad)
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
        orders=_orders(squad, state, book, offered) if offered.to(squad, Move) else None,
    )
    return Part(f"squad-{squad.id}", "monkeys/parts/squad.html", card)


def has_tracer(unit: UnitState, state: MonkeysState) -> bool:
    return any(victims_in(state, state.pieces[target]) for target in state.marked_by(unit))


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


def _orders(squad: SquadState, state: MonkeysState, book: Rulebook, offered: Offered) -> Orders:
    attacks = offered.to(squad, Fire)
    return Orders(
        on_map=state.map is not None,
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
